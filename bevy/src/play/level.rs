//! The systems that give the world and the cameras to all effects.

use super::composed::ComposedState;
use super::pools::Pools;
use crate::log::ErrorLog;
use crate::render::Cameras;
use crate::{ComposedEffect, DrawnAt, ParticleScaler, ParticleWorld};
use bevy::prelude::*;
use motes::scaling::{Scalable, Scaler, Viewpoint};
use std::mem::replace;

pub(super) fn give_world(
    world: Res<ParticleWorld>,
    mut pools: ResMut<Pools>,
    mut composed: Query<(&mut ComposedEffect, &mut ComposedState)>,
    mut log: Local<ErrorLog>,
) {
    const FAILURE: &str = "The particles' world was not changed";
    for pool in pools.list.values_mut() {
        if !replace(&mut pool.has_world, true) || world.is_changed() {
            log.ok(FAILURE, pool.player.set_world(&world));
        }
    }
    for (mut effect, mut state) in &mut composed {
        if !replace(&mut state.has_world, true) || world.is_changed() {
            log.ok(FAILURE, effect.set_world(&world));
        }
    }
}

pub(super) fn scale(
    cameras: Cameras,
    mut scaler: ResMut<ParticleScaler>,
    mut pools: ResMut<Pools>,
    mut composed: Query<(Entity, &mut ComposedEffect)>,
    copied: Query<&GlobalTransform, With<DrawnAt>>,
    mut log: Local<ErrorLog>,
) {
    const NOT_SCALED: &str = "Effects were not scaled";
    let views = Vec::from_iter(cameras.active().map(|(_, view, _)| Viewpoint::from(&view)));
    if views.is_empty() {
        return;
    }
    let pools = pools.list.values_mut().map(|pool| (pool.key.alone, pool.player.scalable()));
    let composed = composed.iter_mut().map(|(entity, it)| (Some(entity), &mut it.into_inner().0 as &mut dyn Scalable));
    let mut effects = Vec::new();
    for (entity, effect) in pools.chain(composed) {
        match entity.and_then(|entity| copied.get(entity).ok()) {
            // It is seen elsewhere than it is simulated, so it is kept awake by a view of its own.
            Some(place) => {
                _ = log.ok(NOT_SCALED, Scaler::new().update(&[Viewpoint::at(place.translation())], &mut [effect]))
            }
            None => effects.push(effect),
        }
    }
    if let Some(summary) = log.ok(NOT_SCALED, scaler.update(&views, &mut effects)) {
        scaler.summary = summary;
    }
}
