//! All the pools, and the choice of one for a new play.

use super::player::{Play, Player};
use super::pool::{Pool, PoolKey};
use crate::{EffectAsset, EffectParameters};
use bevy::prelude::*;
use motes::Gpu;
use motes::affect::Solids;
use motes::emit::Pose;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PoolId(u64);

#[derive(Resource, Default)]
pub(crate) struct Pools {
    /// In the order in which they were made, so that they are stepped and drawn in the same order in every run.
    pub(super) list: BTreeMap<PoolId, Pool>,
    next_id: u64,
    /// How many plays have been started. It is the seed of the next.
    started: u64,
}

/// An entity that is about to start.
pub(super) struct NewPlay<'a> {
    pub entity: Entity,
    pub pose: Pose,
    pub parameters: &'a EffectParameters,
    pub world: &'a Solids,
    /// How many entities with the same key start in this frame, from this one on.
    pub waiting: usize,
}

/// Why an entity did not start.
pub(super) enum Refusal {
    Effect(String),
    Pose(motes::Error),
}

impl Pools {
    pub fn iter(&self) -> impl Iterator<Item = &Pool> {
        self.list.values()
    }

    pub fn remove_on_gpu(&mut self) {
        self.list.retain(|_, pool| !pool.key.on_gpu);
    }

    pub(super) fn add(&mut self, pool: Pool) -> PoolId {
        self.next_id += 1;
        self.list.insert(PoolId(self.next_id), pool);
        PoolId(self.next_id)
    }

    pub(super) fn play(
        &mut self,
        key: &PoolKey,
        asset: &EffectAsset,
        gpu: Option<&Gpu>,
        new: &NewPlay<'_>,
    ) -> Result<(PoolId, Play), Refusal> {
        // The newest pool is the largest. While it is filled first, the small ones empty and are dropped.
        let with_room = self.shared_by(key).rfind(|(_, pool)| pool.has_room());
        let id = match with_room.map(|(id, _)| *id) {
            Some(id) => id,
            None => {
                let mut player = self.build(key, asset, gpu, new).map_err(Refusal::Effect)?;
                // Without the `Seed` part, the pools of one effect would otherwise give the same particles.
                if let Player::Pool(pool, _) = &mut player {
                    pool.mix_seed(self.next_id as u32);
                }
                self.add(Pool::new(key.clone(), player))
            }
        };
        let pool = self.list.get_mut(&id).expect("it was just found or added");
        let play = pool.player.play(new.pose, self.started).map_err(Refusal::Pose)?;
        if let Err(error) = pool.player.prewarm(play, asset, new.world) {
            pool.player.remove(play);
            return Err(Refusal::Effect(error.to_string()));
        }
        self.started += 1;
        pool.entities.insert(play, Some(new.entity));
        pool.position = new.pose.position;
        Ok((id, play))
    }

    /// The pools that an entity with this key can join.
    fn shared_by(&self, key: &PoolKey) -> impl DoubleEndedIterator<Item = (&PoolId, &Pool)> {
        let list = key.alone.is_none().then_some(&self.list);
        list.into_iter().flatten().filter(move |(_, pool)| pool.key == *key)
    }

    fn build(
        &self,
        key: &PoolKey,
        asset: &EffectAsset,
        gpu: Option<&Gpu>,
        new: &NewPlay<'_>,
    ) -> Result<Player, String> {
        let capacities = || self.shared_by(key).map(|(_, pool)| pool.player.capacity());
        let has_instances = capacities().any(|capacity| capacity.is_none());
        // A pool cannot grow. Each new one is as large as all the others together, so there are few.
        let plays = new.waiting.max(capacities().flatten().sum());
        let Some(file) = asset.file() else { return key.build_pool(asset, None, plays) };
        let build_on = |gpu| {
            let instance =
                || key.build_instance(file, gpu, (new.pose, new.parameters, new.world)).map_err(|it| it.to_string());
            if has_instances { instance() } else { key.build_pool(asset, gpu, plays).or_else(|_| instance()) }
        };
        if !key.on_gpu {
            return build_on(None);
        }
        let on_gpu = gpu.ok_or_else(|| "there is no device with compute shaders".to_owned());
        on_gpu.and_then(|gpu| build_on(Some(gpu))).or_else(|reason| {
            if capacities().next().is_none() {
                warn!("The effect of {} runs on the CPU: {reason}", new.entity);
            }
            build_on(None)
        })
    }
}
