//! The [motes] particle library as a Bevy plugin.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_motes::{MotesPlugin, ParticleEffect};
//!
//! fn main() {
//!     App::new().add_plugins((DefaultPlugins, MotesPlugin::default())).add_systems(Startup, set_up).run();
//! }
//!
//! fn set_up(mut commands: Commands, assets: Res<AssetServer>) {
//!     commands.spawn((Camera3d::default(), Transform::from_xyz(0.0, 1.0, 4.0)));
//!     commands.spawn((ParticleEffect(assets.load("campfire.ron")), Transform::default()));
//! }
//! ```
//!
//! A [`ParticleEffect`] plays an [`EffectAsset`], and a [`ComposedEffect`] owns systems with your own parts and
//! affectors. Other components on the same entity control either. `docs/bevy.md` is the manual.

mod asset;
mod components;
mod events;
mod gpu;
mod level;
mod loader;
mod log;
mod parameters;
mod play;
mod plugin;
mod render;

pub use asset::EffectAsset;
pub use components::{
    ComposedEffect, DespawnWhenFinished, DrainOnDespawn, DrawnAt, ParticleEffect, Playback, SimulateOnGpu, Teleport,
    Unpooled,
};
pub use events::{EffectFinished, ListenFor, ParticleEvent};
pub use gpu::ParticleGpu;
pub use level::{ParticleScaler, ParticleWorld};
pub use motes;
pub use parameters::EffectParameters;
pub use plugin::{MotesPlugin, MotesSystems};
pub use render::ParticleStats;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Manual;
