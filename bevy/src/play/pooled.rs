//! The systems for `ParticleEffect` entities.

use super::pool::{Pool, PoolKey};
use super::pools::{NewPlay, Pools};
use super::state::{Followed, FollowedItem, PlayState, Stage};
use crate::events::Reporter;
use crate::log::ErrorLog;
use crate::{DrainOnDespawn, EffectAsset, ParticleEffect, ParticleGpu, SimulateOnGpu, Unpooled};
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::{Allow, QueryData};
use bevy::prelude::*;

/// The components that choose a pool, besides those that are followed.
#[derive(QueryData)]
pub(super) struct Choices {
    effect: Ref<'static, ParticleEffect>,
    wants_gpu: Has<SimulateOnGpu>,
    is_unpooled: Has<Unpooled>,
    drains: Has<DrainOnDespawn>,
}

impl ChoicesItem<'_, '_> {
    fn key(&self, entity: &FollowedItem) -> PoolKey {
        PoolKey {
            asset: self.effect.id(),
            layers: entity.layers().clone(),
            wants_gpu: self.wants_gpu,
            events: entity.events.as_deref().cloned(),
            alone: self.is_unpooled.then_some(entity.entity),
        }
    }

    /// Like comparing with [`key`](Self::key), but it allocates nothing. The asset has been checked already.
    fn fit(&self, entity: &FollowedItem, key: &PoolKey) -> bool {
        (self.wants_gpu, self.is_unpooled) == (key.wants_gpu, key.alone.is_some())
            && *entity.layers() == key.layers
            && entity.events.as_deref() == key.events.as_ref()
    }
}

/// Gives a changed file to its pools. One that cannot take it is dropped, and its entities start again.
pub(super) fn reload(
    mut changes: MessageReader<AssetEvent<EffectAsset>>,
    assets: Res<Assets<EffectAsset>>,
    mut pools: ResMut<Pools>,
    mut entities: Query<(&ParticleEffect, &mut PlayState), Allow<Disabled>>,
) {
    for change in changes.read() {
        let AssetEvent::Modified { id } = *change else { continue };
        let file = assets.get(id).and_then(EffectAsset::file);
        let reloads = |pool: &mut Pool| matches!(file.and_then(|file| pool.player.reload(file)), Some(Ok(())));
        pools.list.retain(|_, pool| pool.key.asset != id || reloads(pool));
        for (_, mut state) in entities.iter_mut().filter(|(effect, _)| effect.id() == id) {
            // The new file may take a parameter that the old one refused.
            state.parameters = default();
            if state.stage == Stage::Failed {
                state.stage = Stage::Waiting;
            }
        }
    }
}

/// Starts the entities that are ready, and those that need another pool.
pub(super) fn start(
    mut entities: Query<(Followed, Choices, &mut PlayState)>,
    mut assets: ResMut<Assets<EffectAsset>>,
    mut pools: ResMut<Pools>,
    gpu: Option<Res<ParticleGpu>>,
    mut log: Local<ErrorLog>,
) {
    let mut ready: Vec<(PoolKey, Vec<Entity>)> = Vec::new();
    for (entity, choices, mut state) in &mut entities {
        let starts_again = match state.stage {
            Stage::Playing(pool, _) => pools.list.get(&pool).is_none_or(|pool| !choices.fit(&entity, &pool.key)),
            Stage::Finished => !entity.playback().emitting,
            Stage::Waiting | Stage::Failed => false,
        };
        if starts_again || choices.effect.is_changed() {
            end_play(&mut state, &mut pools, choices.drains);
        }
        if state.stage == Stage::Waiting && entity.playback().emitting && assets.contains(choices.effect.id()) {
            let key = choices.key(&entity);
            match ready.iter_mut().filter(|_| key.alone.is_none()).find(|(known, _)| *known == key) {
                Some((_, others)) => others.push(entity.entity),
                None => ready.push((key, vec![entity.entity])),
            }
        }
    }
    for (key, ready) in ready {
        let asset = assets.get_mut_untracked(key.asset).expect("it has loaded");
        for (waiting, &id) in (1..=ready.len()).rev().zip(&ready) {
            let (entity, _, mut state) = entities.get_mut(id).expect("it was just found");
            let new = NewPlay { entity: id, pose: entity.pose(), parameters: entity.parameters(), waiting };
            let started = log.ok(entity.name(), pools.play(&key, asset, gpu.as_deref().map(|gpu| &**gpu), &new));
            state.stage = started.map_or(Stage::Failed, |(pool, play)| Stage::Playing(pool, play));
        }
    }
}

pub(super) fn follow(
    mut entities: Query<(Followed, &mut PlayState), With<ParticleEffect>>,
    assets: Res<Assets<EffectAsset>>,
    mut pools: ResMut<Pools>,
    mut log: Local<ErrorLog>,
) {
    for (entity, mut state) in &mut entities {
        let Stage::Playing(pool, play) = state.stage else { continue };
        let toggles = state.is_hidden == entity.is_visible();
        if !toggles && state.is_current(&entity) {
            continue;
        }
        let Some(pool) = pools.list.get_mut(&pool) else { continue };
        if toggles {
            state.is_hidden = !entity.is_visible();
            pool.set_visible(play, entity.is_visible());
        }
        let default_of = |name: &str| {
            let parameters = assets.get(pool.key.asset)?.file()?.parameters();
            parameters.iter().find(|parameter| parameter.name == name).map(|parameter| parameter.default)
        };
        state.follow(&entity, pool.player.controls(play), default_of, &mut log);
    }
}

pub(super) fn step(
    mut pools: ResMut<Pools>,
    mut states: Query<&mut PlayState, Allow<Disabled>>,
    time: Res<Time>,
    mut reporter: Reporter,
    mut log: Local<ErrorLog>,
) {
    pools.list.retain(|_, pool| {
        log.ok("An effect was not stepped", pool.player.step(time.delta_secs()));
        for entity in pool.report(&mut reporter) {
            states.get_mut(entity).into_iter().for_each(|mut state| state.stage = Stage::Finished);
            reporter.finish(entity);
        }
        pool.is_needed(time.delta_secs())
    });
}

pub(super) fn stop(
    removal: On<Remove<ParticleEffect>>,
    mut entities: Query<(&mut PlayState, Has<DrainOnDespawn>), Allow<Disabled>>,
    mut pools: ResMut<Pools>,
) {
    if let Ok((mut state, drains)) = entities.get_mut(removal.entity) {
        end_play(&mut state, &mut pools, drains);
    }
}

/// Takes the entity's play from it, and leaves it waiting.
fn end_play(state: &mut PlayState, pools: &mut Pools, drains: bool) {
    let PlayState { stage, playback, .. } = std::mem::take(state);
    let Stage::Playing(pool, play) = stage else { return };
    let Some(pool) = pools.list.get_mut(&pool) else { return };
    if drains {
        pool.player.controls(play).drain(&playback);
        pool.entities.insert(play, None);
    } else {
        pool.player.remove(play);
        pool.forget(play);
    }
}
