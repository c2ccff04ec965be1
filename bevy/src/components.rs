//! The components that play an effect, and those that say how.

use crate::EffectAsset;
use crate::play::{ComposedState, PlayState};
use bevy::prelude::*;
use motes::parts::Pos;
use motes::render::Material;
use motes::{Backend, Effect, Has, System};

/// Plays an effect at the entity's transform, as soon as it has loaded. Insert it again to play it again.
///
/// The entities of one asset share a pool, so they are stepped and drawn together.
#[derive(Component, Clone, Debug, Default, Deref, DerefMut, PartialEq, Eq, Reflect)]
#[reflect(Component, Default)]
#[require(Transform, Visibility, Playback, PlayState)]
pub struct ParticleEffect(pub Handle<EffectAsset>);

/// An effect that the entity owns. The plugin moves, steps and draws it.
///
/// Query it to tune its affectors, queue bursts or read its particles. Its systems can be on either back end.
/// To play another effect, insert a new component. An effect that is assigned in place is not told the entity's settings.
#[derive(Component, Debug, Default, Deref, DerefMut)]
#[require(Transform, Visibility, Playback, ComposedState)]
pub struct ComposedEffect(pub Effect);

impl ComposedEffect {
    /// An effect of one system. To keep the system's key, build the [`Effect`] yourself.
    pub fn new<P: Has<Pos>, On: Backend>(system: System<P, On>, material: Material<P>) -> Self {
        let mut effect = Effect::new();
        effect.add_drawn(system, material);
        Self(effect)
    }
}

/// The controls of an entity's effect.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Default)]
pub struct Playback {
    /// Turn it off to stop births, so that the effect finishes when its particles have died. Turn it on to start again.
    pub active: bool,
    /// Stops the effect's time. It is still drawn.
    pub paused: bool,
    /// Multiplies the effect's time, on top of Bevy's virtual time.
    pub time_scale: f32,
    /// Multiplies the rate of each emitter.
    pub throttle: f32,
    /// Multiplies the colour of all its particles.
    pub tint: LinearRgba,
}

impl Default for Playback {
    fn default() -> Self {
        Self { active: true, paused: false, time_scale: 1.0, throttle: 1.0, tint: LinearRgba::WHITE }
    }
}

/// Steps the effect of a file in compute shaders. If the device or the file cannot do that, the CPU does, with a warning.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
pub struct SimulateOnGpu;

/// Gives a [`ParticleEffect`] systems of its own, so that it is culled and sorted by itself. It then takes its own draws.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
pub struct Unpooled;

/// Draws the entity's effect at each of these transforms in the world, while it is simulated only once.
///
/// Leave the entity itself at the origin. It is not drawn there. It is never culled or thinned by scaling.
#[derive(Component, Clone, Debug, Default, Deref, DerefMut, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[require(Unpooled)]
pub struct DrawnAt(pub Vec<Transform>);

/// Makes this frame's change of transform a jump, so that nothing is born along the way. The plugin then removes it.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
#[component(storage = "SparseSet")]
pub struct Teleport;

/// Despawns the entity after its [`EffectFinished`](crate::EffectFinished).
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
pub struct DespawnWhenFinished;

/// Lets the living particles die by themselves when the entity, or its effect, is removed. Otherwise they vanish with it.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
pub struct DrainOnDespawn;
