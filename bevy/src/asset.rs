//! An effect that many entities can play.

use bevy::prelude::*;
use motes::Effect;
use motes::file::EffectFile;
use std::sync::atomic::{AtomicU64, Ordering};

/// An effect that [`ParticleEffect`](crate::ParticleEffect) entities play. They share its systems and its draws.
///
/// Load one from an effect file, or convert an [`Effect`] whose systems all have the [`Owner`](motes::parts::Owner) part.
#[derive(Asset, TypePath, Debug)]
pub struct EffectAsset(pub(crate) Source);

#[derive(Debug)]
pub(crate) enum Source {
    File(Box<EffectFile>),
    Composed(Box<Composed>),
}

#[derive(Debug)]
pub(crate) struct Composed {
    pub effect: Effect,
    /// It tells an effect that has been changed from one that has replaced it.
    pub number: u64,
    pub prewarm: f32,
}

impl EffectAsset {
    /// Like converting `effect`, but each entity starts as if it had played for `seconds`, as with a file's `prewarm`.
    pub fn prewarmed(effect: Effect, seconds: f32) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let number = NEXT.fetch_add(1, Ordering::Relaxed);
        Self(Source::Composed(Composed { effect, number, prewarm: seconds }.into()))
    }

    /// Its file, if it has one. That lists the parameters.
    pub fn file(&self) -> Option<&EffectFile> {
        match &self.0 {
            Source::File(file) => Some(file),
            Source::Composed(_) => None,
        }
    }

    /// Its effect, unless it is a file. Its entities go on with the changed affectors, materials and emitters' throttles.
    ///
    /// To change anything else, replace the asset. Its entities then start again.
    pub fn effect_mut(&mut self) -> Option<&mut Effect> {
        match &mut self.0 {
            Source::File(_) => None,
            Source::Composed(composed) => Some(&mut composed.effect),
        }
    }

    /// A file can be on either back end, and returns `None`.
    pub(crate) fn is_on_gpu(&self) -> Option<bool> {
        match &self.0 {
            Source::File(_) => None,
            Source::Composed(composed) => Some(composed.effect.is_on_gpu()),
        }
    }
}

impl From<EffectFile> for EffectAsset {
    fn from(file: EffectFile) -> Self {
        Self(Source::File(file.into()))
    }
}

impl From<Effect> for EffectAsset {
    fn from(effect: Effect) -> Self {
        Self::prewarmed(effect, 0.0)
    }
}
