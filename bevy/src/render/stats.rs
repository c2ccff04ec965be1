//! The counts of a frame.

use crate::ComposedEffect;
use crate::play::Pools;
use bevy::prelude::*;

/// What the plugin did in the last frame. Draws and dispatches are summed over the cameras.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParticleStats {
    /// The living particles. The count of those on the GPU is a few frames old.
    pub alive: usize,
    /// The pools that the `ParticleEffect` entities share.
    pub pools: usize,
    /// The draw calls.
    pub draw_calls: usize,
    /// The compute dispatches for the effects that are drawn.
    pub dispatches: usize,
}

/// Packing then adds its own counts.
pub(super) fn count(mut stats: ResMut<ParticleStats>, pools: Res<Pools>, effects: Query<&ComposedEffect>) {
    let in_pools = pools.iter().map(|pool| pool.player.alive());
    let alive = in_pools.chain(effects.iter().map(|effect| effect.counters().alive)).sum();
    *stats = ParticleStats { alive, pools: pools.iter().count(), ..default() };
}
