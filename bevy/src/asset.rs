//! An effect that many entities can play.

use bevy::prelude::*;
use motes::Effect;
use motes::file::EffectFile;

/// An effect that [`ParticleEffect`](crate::ParticleEffect) entities play. They share its systems and its draws.
///
/// Load one from an effect file, or convert an [`Effect`] whose systems all have the [`Owner`](motes::parts::Owner) part.
/// Give those the [`Seed`](motes::parts::Seed) part too, or entities in different pools get the same random numbers.
#[derive(Asset, TypePath, Debug)]
pub struct EffectAsset(pub(crate) Source);

#[derive(Debug)]
pub(crate) enum Source {
    File(EffectFile),
    Composed(Effect),
}

impl EffectAsset {
    /// Its file, if it has one. That lists the parameters.
    pub fn file(&self) -> Option<&EffectFile> {
        match &self.0 {
            Source::File(file) => Some(file),
            Source::Composed(_) => None,
        }
    }

    /// A file can be on either back end, and returns `None`.
    pub(crate) fn is_on_gpu(&self) -> Option<bool> {
        match &self.0 {
            Source::File(_) => None,
            Source::Composed(effect) => Some(effect.is_on_gpu()),
        }
    }
}

impl From<EffectFile> for EffectAsset {
    fn from(file: EffectFile) -> Self {
        Self(Source::File(file))
    }
}

impl From<Effect> for EffectAsset {
    fn from(effect: Effect) -> Self {
        Self(Source::Composed(effect))
    }
}
