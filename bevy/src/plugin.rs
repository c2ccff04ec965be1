//! The plugin, and the order of its systems.

use crate::gpu::{drop_gpu_effects, has_new_device, open_gpu};
use crate::loader::EffectLoader;
use crate::{EffectAsset, EffectFinished, ParticleEvent, play, render};
use bevy::asset::AssetEventSystems;
use bevy::camera::CameraUpdateSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;
use motes::file::Loader;

/// Loads, steps and draws effects. Add it after Bevy's own plugins.
///
/// An app with no renderer, such as a server, still gets the simulation and its events.
#[derive(Debug, Default)]
pub struct MotesPlugin {
    /// How effect files are read. Give it a [`Registry`](motes::file::Registry) to let files use your own pieces.
    pub loader: Loader,
}

/// The plugin's systems, which run in this order in `PostUpdate`, after transforms and visibility have been propagated.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MotesSystems {
    /// Starts effects, and gives them the values of their entities' components.
    Follow,
    /// Scales them by the cameras, steps them by the virtual time, and sends their events.
    Step,
    /// Culls, sorts and uploads the particles for each camera.
    Pack,
}

impl Plugin for MotesPlugin {
    fn build(&self, app: &mut App) {
        let sets = (MotesSystems::Follow, MotesSystems::Step.after(CameraUpdateSystems), MotesSystems::Pack).chain();
        app.init_asset::<EffectAsset>()
            .register_asset_loader(EffectLoader(self.loader.clone()))
            .add_message::<ParticleEvent>()
            .add_message::<EffectFinished>()
            .configure_sets(
                PostUpdate,
                sets.after(TransformSystems::Propagate)
                    .after(VisibilitySystems::VisibilityPropagate)
                    .after(AssetEventSystems),
            )
            .add_systems(First, (open_gpu, drop_gpu_effects).run_if(has_new_device))
            .add_plugins((play::plugin, render::plugin));
    }

    fn finish(&self, app: &mut App) {
        open_gpu(app.world_mut());
    }
}
