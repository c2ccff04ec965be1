//! The four types that can hold the particles of a pool.

use super::controls::Controls;
use crate::asset::{EffectAsset, Source};
use motes::affect::Solids;
use motes::emit::{Pose, State};
use motes::file::{self, Instance};
use motes::render::Draw;
use motes::scaling::Scalable;
use motes::{Effect, EffectPool, Error, EventSummary, PlayId, wgpu};

/// The id of a play in a player. It is `None` in those that hold only one.
pub(super) type Play = Option<PlayId>;

pub(crate) enum Player {
    FilePool(Box<file::Pool>),
    /// With the number of the asset's effect.
    Pool(Box<EffectPool>, u64),
    /// For a file that cannot fill a pool.
    Instance(Box<Instance>),
    /// A `ComposedEffect` that drains after its entity has gone.
    Effect(Box<Effect>),
}

/// Evaluates `$body` with whichever it holds.
macro_rules! with {
    ($player:expr, |$inner:ident| $body:expr) => {
        match $player {
            Player::FilePool($inner) => $body,
            Player::Pool($inner, _) => $body,
            Player::Instance($inner) => $body,
            Player::Effect($inner) => $body,
        }
    };
}

impl Player {
    /// How many plays it can hold, or `None` if it is one effect, which cannot take another.
    pub(super) fn capacity(&self) -> Option<usize> {
        match self {
            Self::FilePool(pool) => Some(pool.capacity()),
            Self::Pool(pool, _) => Some(pool.capacity()),
            Self::Instance(_) | Self::Effect(_) => None,
        }
    }

    pub(super) fn plays_file(&self) -> bool {
        matches!(self, Self::FilePool(_) | Self::Instance(_))
    }

    /// Starts a play in a pool. One effect is already playing, with random numbers of its own.
    pub(super) fn play(&mut self, pose: Pose, seed: u64) -> Result<Play, Error> {
        match self {
            Self::FilePool(pool) => pool.play(pose).inspect(|&id| pool.play_mut(id).reseed(seed)).map(Some),
            Self::Pool(pool, _) => pool.play(pose).inspect(|&id| pool.play_mut(id).reseed(seed)).map(Some),
            Self::Instance(_) | Self::Effect(_) => Ok(None),
        }
    }

    /// A file sees to its own prewarm.
    pub(super) fn prewarm(&mut self, play: Play, asset: &EffectAsset, world: &Solids) -> Result<(), Error> {
        match (self, play, &asset.0) {
            (Self::Pool(pool, _), Some(id), Source::Composed(composed)) if composed.prewarm != 0.0 => {
                // With no `ParticleWorld`, the effect keeps its own solids.
                if !world.0.is_empty() {
                    pool.set_world(world)?;
                }
                pool.play_mut(id).prewarm(composed.prewarm)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn controls(&mut self, play: Play) -> Controls<'_> {
        let id = || play.expect("a pool gives each play an id");
        match self {
            Self::FilePool(pool) => Controls::FilePlay(pool.play_mut(id())),
            Self::Pool(pool, _) => Controls::Play(pool.play_mut(id())),
            Self::Instance(instance) => Controls::Instance(instance),
            Self::Effect(effect) => Controls::Effect(effect),
        }
    }

    /// Removes a play with its particles.
    pub(super) fn remove(&mut self, play: Play) {
        match self.controls(play) {
            Controls::FilePlay(play) => play.remove(),
            Controls::Play(play) => play.remove(),
            Controls::Instance(instance) => {
                instance.deactivate();
                instance.clear();
            }
            Controls::Effect(_) => unreachable!("a draining effect has no entity to remove or hide it"),
        }
    }

    pub(super) fn set_world(&mut self, solids: &Solids) -> Result<(), Error> {
        with!(self, |inner| inner.set_world(solids))
    }

    pub(super) fn scalable(&mut self) -> &mut dyn Scalable {
        with!(self, |inner| &mut **inner)
    }

    pub(super) fn step(&mut self, dt: f32) -> Result<(), Error> {
        with!(self, |inner| inner.step(dt))
    }

    /// Whether one effect has not been started, or has finished. It will then not report that it has finished.
    pub(super) fn is_at_rest(&self) -> bool {
        let state = match self {
            Self::Instance(instance) => instance.state(),
            Self::Effect(effect) => effect.state(),
            Self::FilePool(_) | Self::Pool(..) => return false,
        };
        matches!(state, State::Idle | State::Finished)
    }

    /// The plays that finished in the last step.
    pub(super) fn finished(&self) -> impl Iterator<Item = Play> {
        let (ids, only) = match self {
            Self::FilePool(pool) => (pool.finished(), false),
            Self::Pool(pool, _) => (pool.finished(), false),
            Self::Instance(instance) => (&[][..], instance.just_finished()),
            Self::Effect(effect) => (&[][..], effect.just_finished()),
        };
        ids.iter().copied().map(Some).chain(only.then_some(None))
    }

    pub(super) fn each_event(&self, f: impl FnMut(EventSummary)) {
        with!(self, |inner| inner.event_summaries().for_each(f));
    }

    /// Returns whether it could go on with the changed asset.
    pub(super) fn reload(&mut self, asset: &EffectAsset) -> bool {
        match (self, &asset.0) {
            (Self::FilePool(pool), Source::File(file)) => pool.reload(file).is_ok(),
            (Self::Instance(instance), Source::File(file)) => instance.reload(file).is_ok(),
            (Self::Pool(pool, old), Source::Composed(new)) => *old == new.number && pool.tune_like(&new.effect).is_ok(),
            _ => false,
        }
    }

    pub fn add_draws<'a>(&'a self, draws: &mut Vec<Draw<'a>>) {
        with!(self, |inner| draws.extend(inner.draws()));
    }

    pub fn encode(&self, encoder: &mut wgpu::CommandEncoder) -> Result<(), Error> {
        with!(self, |inner| inner.encode(encoder))
    }

    pub fn alive(&self) -> usize {
        with!(self, |inner| inner.counters().alive)
    }
}
