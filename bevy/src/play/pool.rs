//! One pool: a player, and the entity of each of its plays.

use super::player::{Play, Player};
use crate::asset::Source;
use crate::events::Reporter;
use crate::{EffectAsset, EffectParameters, ReportEvents};
use bevy::camera::visibility::RenderLayers;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use motes::emit::Pose;
use motes::file::{EffectFile, FileError, Spawner};
use motes::{EffectPool, Gpu};

/// An empty pool is kept for so many seconds, because an effect such as an impact is soon played again.
const KEPT_SECONDS: f32 = 10.0;

/// What entities must have in common to share a pool.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct PoolKey {
    pub asset: AssetId<EffectAsset>,
    pub layers: RenderLayers,
    pub wants_gpu: bool,
    pub events: Option<ReportEvents>,
    /// An `Unpooled` entity has a key of its own.
    pub alone: Option<Entity>,
}

pub(crate) struct Pool {
    pub key: PoolKey,
    pub player: Player,
    /// A play that drains has no entity.
    pub(super) entities: HashMap<Play, Option<Entity>>,
    /// Where its latest play started. It is sorted by this until it has bounds.
    pub position: Vec3,
    /// Those of its plays that are hidden.
    pub(super) hidden: Vec<Play>,
    empty_seconds: f32,
}

impl Pool {
    pub(super) fn new(key: PoolKey, player: Player) -> Self {
        Self { key, player, entities: HashMap::new(), position: Vec3::ZERO, hidden: Vec::new(), empty_seconds: 0.0 }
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
        self.hidden.retain(|hidden| *hidden != play);
        self.hidden.extend((!is_visible).then_some(play));
    }

    /// Returns the entity that the play had.
    pub(super) fn forget(&mut self, play: Play) -> Option<Entity> {
        self.hidden.retain(|hidden| *hidden != play);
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
        finished.into_iter().filter_map(|play| self.forget(play)).collect()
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
    pub(super) fn build_pool(
        &self,
        asset: &mut EffectAsset,
        gpu: Option<&Gpu>,
        plays: usize,
    ) -> Result<Player, String> {
        let built = match &mut asset.0 {
            Source::File(file) => match gpu {
                Some(gpu) => self.spawner(file).pool_on(gpu, plays),
                None => self.spawner(file).pool(plays),
            }
            .map(|pool| Player::FilePool(pool.into()))
            .map_err(|error| error.to_string()),
            Source::Composed(effect) => (self.events.iter())
                .try_for_each(|events| effect.listen(events.kinds.iter().copied(), events.limit))
                .and_then(|()| EffectPool::new(effect, plays))
                .map(|pool| Player::Pool(pool.into()))
                .map_err(|error| error.to_string()),
        };
        built.or_else(|error| if plays > 1 { self.build_pool(asset, gpu, plays / 2) } else { Err(error) })
    }

    /// An instance prewarms at once, so it needs its pose and its parameters now.
    pub(super) fn build_instance(
        &self,
        file: &EffectFile,
        gpu: Option<&Gpu>,
        (pose, parameters): (Pose, &EffectParameters),
    ) -> Result<Player, FileError> {
        let spawn = |spawner: Spawner<'_>| match gpu {
            Some(gpu) => spawner.at(pose).spawn_on(gpu),
            None => spawner.at(pose).spawn(),
        };
        let tuned = parameters.0.iter().fold(self.spawner(file), |spawner, (name, value)| spawner.set(name, *value));
        // A parameter that is refused must not stop the effect. It is logged when it is set again.
        spawn(tuned).or_else(|_| spawn(self.spawner(file))).map(|instance| Player::Instance(instance.into()))
    }

    fn spawner<'a>(&self, file: &'a EffectFile) -> Spawner<'a> {
        self.events.iter().fold(file.spawner(), |spawner, it| spawner.listen(it.kinds.iter().copied(), it.limit))
    }
}
