//! The systems for `ComposedEffect` entities.

use super::controls::Controls;
use super::player::Player;
use super::pool::{Pool, PoolKey};
use super::pools::Pools;
use super::state::{Applied, Followed};
use crate::events::Reporter;
use crate::log::ErrorLog;
use crate::{ComposedEffect, DrainOnDespawn, ListenFor};
use bevy::prelude::*;

#[derive(Component, Default)]
pub(crate) struct ComposedState {
    applied: Applied,
    /// Whether it was stopped before it had played. The library takes that for a finish, which is not reported.
    never_played: bool,
    /// Whether it has been given the `ParticleWorld`.
    pub(super) has_world: bool,
}

pub(super) fn follow(
    mut entities: Query<(Followed, &mut ComposedEffect, &mut ComposedState)>,
    mut log: Local<ErrorLog>,
) {
    for (entity, mut effect, mut state) in &mut entities {
        let is_new = state.applied.transform.is_none();
        if let Some(events) = entity.events.as_ref().filter(|events| is_new || events.is_changed()) {
            log.ok(entity.name(), effect.listen(events.kinds.iter().copied(), events.limit));
        }
        if !state.applied.is_current(&entity) {
            state.applied.follow(&entity, Controls::Effect(&mut effect), |_| None, &mut log);
            state.never_played = (is_new || state.never_played) && !entity.playback().active;
        }
    }
}

pub(super) fn step(
    mut entities: Query<(Entity, &mut ComposedEffect, &mut ComposedState, Option<&ListenFor>)>,
    time: Res<Time>,
    mut reporter: Reporter,
    mut log: Local<ErrorLog>,
) {
    for (entity, mut effect, mut state, wanted) in &mut entities {
        log.ok("An effect was not stepped", effect.step(time.delta_secs()));
        if let Some(wanted) = wanted {
            effect.event_summaries().for_each(|event| reporter.report(entity, event, wanted));
        }
        if effect.just_finished() && !std::mem::take(&mut state.never_played) {
            reporter.finish(entity);
        }
    }
}

/// Runs when the component is removed or replaced. An effect that drains moves to a pool of its own.
pub(super) fn stop(
    removal: On<Discard<ComposedEffect>>,
    mut entities: Query<(Followed, &mut ComposedEffect, &mut ComposedState, Has<DrainOnDespawn>)>,
    mut pools: ResMut<Pools>,
) {
    let Ok((entity, mut effect, mut state, drains)) = entities.get_mut(removal.entity) else { return };
    let Applied { playback, transform, .. } = std::mem::take(&mut *state).applied;
    if drains && transform.is_some() && entity.is_visible() {
        let key = PoolKey { layers: entity.layers().clone(), on_gpu: effect.is_on_gpu(), ..default() };
        let mut pool = Pool::new(key, Player::Effect(std::mem::take(&mut effect.0).into()));
        pool.drain(None, &playback);
        pool.position = entity.transform.translation();
        pools.add(pool);
    }
}
