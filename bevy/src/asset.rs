//! An effect that many entities can play.

use bevy::prelude::*;
use motes::Effect;
use motes::file::EffectFile;

/// An effect that [`ParticleEffect`](crate::ParticleEffect) entities play. They share its systems and its draws.
///
/// Load one from an effect file, or convert an [`Effect`] whose systems all have the [`Owner`](motes::parts::Owner) part.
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
