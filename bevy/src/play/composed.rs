//! The systems for `ComposedEffect` entities.

use super::controls::Controls;
use super::player::Player;
use super::pool::{Pool, PoolKey};
use super::pools::Pools;
use super::state::{Followed, PlayState, Stage};
use crate::events::Reporter;
use crate::log::ErrorLog;
use crate::{ComposedEffect, DrainOnDespawn, ReportEvents};
use bevy::prelude::*;

pub(super) fn follow(mut entities: Query<(Followed, &mut ComposedEffect, &mut PlayState)>, mut log: Local<ErrorLog>) {
    for (entity, mut effect, mut state) in &mut entities {
        let is_new = state.transform.is_none();
        if let Some(events) = entity.events.as_ref().filter(|events| is_new || events.is_changed()) {
            log.ok(entity.name(), effect.listen(events.kinds.iter().copied(), events.limit));
        }
        if !state.is_current(&entity) {
            state.follow(&entity, Controls::Effect(&mut effect), |_| None, &mut log);
        }
        if is_new && !state.playback.emitting {
            // It has never played, so the end of this step is not a finish to report.
            state.stage = Stage::Finished;
        }
    }
}

pub(super) fn step(
    mut entities: Query<(Entity, &mut ComposedEffect, &mut PlayState, Option<&ReportEvents>)>,
    time: Res<Time>,
    mut reporter: Reporter,
    mut log: Local<ErrorLog>,
) {
    for (entity, mut effect, mut state, wanted) in &mut entities {
        log.ok("An effect was not stepped", effect.step(time.delta_secs()));
        if let Some(wanted) = wanted {
            effect.event_summaries().for_each(|event| reporter.report(entity, event, wanted));
        }
        if effect.just_finished() && state.stage != Stage::Finished {
            reporter.finish(entity);
        }
        if time.delta_secs() > 0.0 {
            state.stage = Stage::Waiting;
        }
    }
}

/// Runs when the component is removed or replaced. An effect that drains moves to a pool of its own.
pub(super) fn stop(
    removal: On<Discard<ComposedEffect>>,
    mut entities: Query<(Followed, &mut ComposedEffect, &mut PlayState, Has<DrainOnDespawn>)>,
    mut pools: ResMut<Pools>,
) {
    let Ok((entity, mut effect, mut state, drains)) = entities.get_mut(removal.entity) else { return };
    let PlayState { playback, transform, .. } = std::mem::take(&mut *state);
    if drains && transform.is_some() && entity.is_visible() {
        let mut player = Player::Effect(std::mem::take(&mut effect.0).into());
        player.controls(None).drain(&playback);
        let mut pool = Pool::new(PoolKey { layers: entity.layers().clone(), ..default() }, player);
        pool.entities.insert(None, None);
        pool.position = entity.transform.translation();
        pools.add(pool);
    }
}
