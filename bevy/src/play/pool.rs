//! One pool: a player, and the entity of each of its plays.

use super::player::{Play, Player};
use crate::asset::Source;
use crate::events::Reporter;
use crate::{EffectAsset, EffectParameters, ListenFor, Playback};
use bevy::camera::visibility::RenderLayers;
use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use motes::affect::Solids;
use motes::emit::Pose;
use motes::file::{EffectFile, FileError, Spawner};
use motes::{Effect, EffectPool, Gpu};

/// An empty pool is kept for so many seconds, because an effect such as an impact is soon played again.
const KEPT_SECONDS: f32 = 10.0;

/// Removing a play is a pass over its pool. When a level is unloaded, the rest are hidden and wait for later frames.
const REMOVALS_A_FRAME: usize = 16;

/// Each frame copies room for the limit of events from the GPU, so the plays of a pool do not multiply it past this.
const MAX_POOL_EVENTS: usize = 1 << 16;

/// What entities must have in common to share a pool.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct PoolKey {
    pub asset: AssetId<EffectAsset>,
    pub layers: RenderLayers,
    /// Whether it is meant to be on the GPU. A file may have fallen back to the CPU.
    pub on_gpu: bool,
    pub events: Option<ListenFor>,
    /// An `Unpooled` entity has a key of its own.
    pub alone: Option<Entity>,
}

pub(crate) struct Pool {
    pub key: PoolKey,
    pub player: Player,
    /// A play that drains, or waits to be removed, has no entity.
    pub(super) entities: HashMap<Play, Option<Entity>>,
    /// Where its latest play started. It is sorted by this until it has bounds.
    pub position: Vec3,
    /// Whether it has been given the `ParticleWorld`.
    pub(super) has_world: bool,
    /// Those of its plays that are hidden.
    hidden: HashSet<Play>,
    to_remove: Vec<Play>,
    removed_in_frame: usize,
    empty_seconds: f32,
}

impl Pool {
    pub(super) fn new(key: PoolKey, player: Player) -> Self {
        Self {
            key,
            player,
            entities: HashMap::new(),
            position: Vec3::ZERO,
            has_world: false,
            hidden: HashSet::new(),
            to_remove: Vec::new(),
            removed_in_frame: 0,
            empty_seconds: 0.0,
        }
    }

    pub(super) fn has_room(&self) -> bool {
        self.player.capacity().is_some_and(|capacity| self.entities.len() < capacity)
    }

    /// An empty pool counts as visible, because trails outlast their plays.
    pub fn is_visible(&self) -> bool {
        self.hidden.is_empty() || self.hidden.len() < self.entities.len()
    }

    pub(super) fn set_visible(&mut self, play: Play, is_visible: bool) {
        self.player.controls(play).set_visible(is_visible);
        if is_visible {
            self.hidden.remove(&play)
        } else {
            self.hidden.insert(play)
        };
    }

    /// Takes a play from its entity, and lets its particles die.
    pub(super) fn drain(&mut self, play: Play, playback: &Playback) {
        self.player.controls(play).drain(playback);
        self.entities.insert(play, None);
    }

    /// Takes a play from its entity, with its particles.
    pub(super) fn remove(&mut self, play: Play) {
        if self.removed_in_frame < REMOVALS_A_FRAME {
            self.removed_in_frame += 1;
            self.player.remove(play);
            self.forget(play);
        } else {
            self.set_visible(play, false);
            self.entities.insert(play, None);
            self.to_remove.push(play);
        }
    }

    /// Goes on with the removals that are waiting. Returns `false` if nothing else is left, so that it can be dropped.
    pub(super) fn remove_waiting(&mut self) -> bool {
        if !self.to_remove.is_empty() && self.to_remove.len() >= self.entities.len() {
            return false;
        }
        while self.removed_in_frame < REMOVALS_A_FRAME
            && let Some(play) = self.to_remove.pop()
        {
            self.remove(play);
        }
        self.removed_in_frame = 0;
        true
    }

    /// Returns the entity that the play had.
    fn forget(&mut self, play: Play) -> Option<Entity> {
        // The trails of a hidden instance would otherwise show while they fade. A pool sees to that itself.
        if self.hidden.remove(&play) && play.is_none() {
            self.player.remove(play);
        }
        self.entities.remove(&play).flatten()
    }

    /// Reports the events of the last step, and returns the entities whose plays finished in it.
    pub(super) fn report(&mut self, reporter: &mut Reporter) -> Vec<Entity> {
        if let Some(wanted) = &self.key.events {
            self.player.each_event(|event| {
                if let Some(&Some(entity)) = self.entities.get(&event.play) {
                    reporter.report(entity, event, wanted);
                }
            });
        }
        let mut finished = Vec::from_iter(self.player.finished());
        if self.player.is_at_rest() && self.entities.get(&None) == Some(&None) {
            finished.push(None);
        }
        let entities = finished.iter().filter_map(|&play| self.forget(play)).collect();
        if !finished.is_empty() {
            self.to_remove.retain(|play| self.entities.contains_key(play));
        }
        entities
    }

    /// Counts the time for which it has been empty, and says whether to keep it.
    pub(super) fn is_needed(&mut self, seconds: f32) -> bool {
        let is_empty = self.entities.is_empty() && {
            let mut draws = Vec::new();
            self.player.add_draws(&mut draws);
            draws.iter().all(|draw| draw.count() == 0)
        };
        self.empty_seconds = if is_empty { self.empty_seconds + seconds } else { 0.0 };
        let can_be_reused = self.key.alone.is_none() && self.player.capacity().is_some();
        !is_empty || (can_be_reused && self.empty_seconds < KEPT_SECONDS)
    }
}

impl PoolKey {
    /// A player for `plays` plays, or for fewer if the library or the device cannot hold so many.
    pub(super) fn build_pool(&self, asset: &EffectAsset, gpu: Option<&Gpu>, plays: usize) -> Result<Player, String> {
        let built = match &asset.0 {
            Source::File(file) => match gpu {
                Some(gpu) => self.spawner(file).pool_on(gpu, plays),
                None => self.spawner(file).pool(plays),
            }
            .map(|pool| Player::FilePool(pool.into()))
            .map_err(|error| error.to_string()),
            Source::Composed(composed) => self
                .share(&composed.effect, plays)
                .map(|pool| Player::Pool(pool.into(), composed.number))
                .map_err(|error| error.to_string()),
        };
        built.or_else(|error| if plays > 1 { self.build_pool(asset, gpu, plays / 2) } else { Err(error) })
    }

    fn share(&self, effect: &Effect, plays: usize) -> Result<EffectPool, motes::Error> {
        let mut pool = EffectPool::new(effect, plays)?;
        if let Some(ListenFor { kinds, limit }) = &self.events {
            pool.listen(kinds.iter().copied(), limit.saturating_mul(plays).min(MAX_POOL_EVENTS).max(*limit))?;
        }
        Ok(pool)
    }

    /// An instance prewarms at once, so it needs its pose, its parameters and the world now.
    pub(super) fn build_instance(
        &self,
        file: &EffectFile,
        gpu: Option<&Gpu>,
        (pose, parameters, world): (Pose, &EffectParameters, &Solids),
    ) -> Result<Player, FileError> {
        let spawn = |spawner: Spawner<'_>| match gpu {
            Some(gpu) => spawner.at(pose).world(world).spawn_on(gpu),
            None => spawner.at(pose).world(world).spawn(),
        };
        let tuned =
            parameters.0.iter().fold(self.spawner(file), |spawner, (name, value)| spawner.parameter(name, *value));
        // A parameter that is refused must not stop the effect. It is logged when it is set again.
        spawn(tuned).or_else(|_| spawn(self.spawner(file))).map(|instance| Player::Instance(instance.into()))
    }

    fn spawner<'a>(&self, file: &'a EffectFile) -> Spawner<'a> {
        self.events.iter().fold(file.spawner(), |spawner, it| spawner.listen(it.kinds.iter().copied(), it.limit))
    }
}
