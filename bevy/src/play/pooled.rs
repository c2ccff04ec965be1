//! The systems for `ParticleEffect` entities.

use super::player::Play;
use super::pool::{Pool, PoolKey};
use super::pools::{NewPlay, PoolId, Pools, Refusal};
use super::state::{Applied, Followed, FollowedItem};
use crate::events::Reporter;
use crate::log::ErrorLog;
use crate::{DrainOnDespawn, EffectAsset, ParticleEffect, ParticleGpu, ParticleWorld, SimulateOnGpu, Unpooled};
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::{Allow, QueryData};
use bevy::prelude::*;
use motes::affect::{Solid, Solids};

#[derive(Component, Default)]
pub(crate) struct PlayState {
    stage: Stage,
    applied: Applied,
    is_hidden: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    /// It has not been asked to emit.
    #[default]
    Idle,
    /// It starts when its asset has loaded.
    Waiting,
    Playing(PoolId, Play),
    Finished,
    /// It is tried again when its asset changes, or when it is turned off and on.
    Failed,
}

/// The components that choose a pool, besides those that are followed.
#[derive(QueryData)]
pub(super) struct Choices {
    effect: Ref<'static, ParticleEffect>,
    wants_gpu: Has<SimulateOnGpu>,
    is_unpooled: Has<Unpooled>,
    drains: Has<DrainOnDespawn>,
}

impl ChoicesItem<'_, '_> {
    fn key(&self, entity: &FollowedItem, asset: &EffectAsset) -> PoolKey {
        PoolKey {
            asset: self.effect.id(),
            layers: entity.layers().clone(),
            on_gpu: asset.is_on_gpu().unwrap_or(self.wants_gpu),
            events: entity.events.as_deref().cloned(),
            alone: self.is_unpooled.then_some(entity.entity),
        }
    }

    /// Like comparing with [`key`](Self::key), but it allocates nothing. The asset has been checked already.
    fn fit(&self, entity: &FollowedItem, pool: &Pool) -> bool {
        let Pool { key, player, .. } = pool;
        (self.wants_gpu == key.on_gpu || !player.plays_file())
            && self.is_unpooled == key.alone.is_some()
            && *entity.layers() == key.layers
            && entity.events.as_deref() == key.events.as_ref()
    }
}

/// Gives a changed asset to its pools. One that cannot take it is dropped, and its entities start again.
pub(super) fn reload(
    mut changes: MessageReader<AssetEvent<EffectAsset>>,
    assets: Res<Assets<EffectAsset>>,
    mut pools: ResMut<Pools>,
    mut entities: Query<(&ParticleEffect, &mut PlayState), Allow<Disabled>>,
) {
    for change in changes.read() {
        let AssetEvent::Modified { id } = *change else { continue };
        let reloads = |pool: &mut Pool| assets.get(id).is_some_and(|asset| pool.player.reload(asset));
        pools.list.retain(|_, pool| pool.key.asset != id || reloads(pool));
        for (_, mut state) in entities.iter_mut().filter(|(effect, _)| effect.id() == id) {
            // The new file may take a parameter that the old one refused.
            state.applied.parameters = default();
            if state.stage == Stage::Failed {
                state.stage = Stage::Waiting;
            }
        }
    }
}

/// Starts the entities that are ready, and those that need another pool.
pub(super) fn start(
    mut entities: Query<(Followed, Choices, &mut PlayState)>,
    assets: Res<Assets<EffectAsset>>,
    mut pools: ResMut<Pools>,
    (gpu, world): (Option<Res<ParticleGpu>>, Option<Res<ParticleWorld>>),
    mut reporter: Reporter,
    mut log: Local<ErrorLog>,
) {
    let mut ready: Vec<(PoolKey, Vec<Entity>)> = Vec::new();
    for (entity, choices, mut state) in &mut entities {
        let is_active = entity.playback().active;
        let must_move = |pool| pools.list.get(&pool).is_none_or(|pool| !choices.fit(&entity, pool));
        if choices.effect.is_changed() {
            end_play(&mut state, &mut pools, choices.drains);
        } else if matches!(state.stage, Stage::Playing(pool, _) if must_move(pool)) {
            end_play(&mut state, &mut pools, choices.drains);
            state.stage = Stage::Waiting;
        }
        match (state.stage, is_active) {
            (Stage::Idle, true) => state.stage = Stage::Waiting,
            (Stage::Finished | Stage::Failed, false) => *state = default(),
            (Stage::Waiting, false) => {
                // It was stopped, and has no particles to wait for.
                state.stage = Stage::Idle;
                reporter.finish(entity.entity);
            }
            _ => {}
        }
        if state.stage == Stage::Waiting
            && let Some(asset) = assets.get(choices.effect.id())
        {
            let key = choices.key(&entity, asset);
            let known = key.alone.is_none().then(|| ready.iter_mut().find(|(known, _)| *known == key));
            match known.flatten() {
                Some((_, others)) => others.push(entity.entity),
                None => ready.push((key, vec![entity.entity])),
            }
        }
    }
    // Solids that are refused must not stop an effect from starting. They are logged when they are given again.
    let no_solids = Solids::default();
    let world = world.as_deref().map(|world| &world.0).filter(|world| ready.is_empty() || world.validate().is_ok());
    let world = world.unwrap_or(&no_solids);
    for (key, ready) in ready {
        let asset = assets.get(key.asset).expect("it has loaded");
        for (waiting, &id) in (1..=ready.len()).rev().zip(&ready) {
            let (entity, _, mut state) = entities.get_mut(id).expect("it was just found");
            let new = NewPlay { entity: id, pose: entity.pose(), parameters: entity.parameters(), world, waiting };
            match pools.play(&key, asset, gpu.as_deref().map(|gpu| &**gpu), &new) {
                Ok((pool, play)) => state.stage = Stage::Playing(pool, play),
                Err(Refusal::Pose(error)) => log.error(entity.name(), error),
                Err(Refusal::Effect(error)) => {
                    log.error(entity.name(), format_args!("{error} (in `{}`)", key.asset));
                    state.stage = Stage::Failed;
                }
            }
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
        if !toggles && state.applied.is_current(&entity) {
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
        state.applied.follow(&entity, pool.player.controls(play), default_of, &mut log);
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
        if !pool.remove_waiting() {
            return false;
        }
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

/// Takes the entity's play from it, and leaves it idle.
fn end_play(state: &mut PlayState, pools: &mut Pools, drains: bool) {
    let PlayState { stage, applied, .. } = std::mem::take(state);
    let Stage::Playing(pool, play) = stage else { return };
    let Some(pool) = pools.list.get_mut(&pool) else { return };
    if drains { pool.drain(play, &applied.playback) } else { pool.remove(play) }
}
