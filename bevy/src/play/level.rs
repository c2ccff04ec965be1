//! The systems that give the world and the cameras to all effects.

use super::composed::ComposedState;
use super::pools::Pools;
use crate::log::ErrorLog;
use crate::render::Cameras;
use crate::{ComposedEffect, ParticleScaler, ParticleWorld};
use bevy::prelude::*;
use motes::scaling::{Scalable, Viewpoint};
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
    mut composed: Query<&mut ComposedEffect>,
    mut log: Local<ErrorLog>,
) {
    let views = Vec::from_iter(cameras.active().map(|(_, view, _)| Viewpoint::from(&view)));
    if views.is_empty() {
        return;
    }
    let mut effects = Vec::from_iter(pools.list.values_mut().map(|pool| pool.player.scalable()));
    effects.extend(composed.iter_mut().map(|effect| &mut effect.into_inner().0 as &mut dyn Scalable));
    if let Some(summary) = log.ok("Effects were not scaled", scaler.update(&views, &mut effects)) {
        scaler.summary = summary;
    }
}
