//! The compute back end, on Bevy's device.

use crate::play::Pools;
use crate::{ComposedEffect, EffectAsset};
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::Allow;
use bevy::prelude::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use motes::Gpu;

/// What to [build](motes::Builder::build_on) your own GPU systems on.
///
/// It is missing if there is no renderer, or if the device has no compute shaders.
/// Its systems reach the device only through a `ComposedEffect` or an `EffectAsset`, or if you encode them yourself.
/// When Bevy recovers from a lost device, this changes. Those effects are then dropped, and you must build them again.
#[derive(Resource, Clone, Debug, Deref)]
pub struct ParticleGpu(Gpu);

pub(crate) fn open_gpu(world: &mut World) {
    world.remove_resource::<ParticleGpu>();
    let handles = world.get_resource::<RenderDevice>().zip(world.get_resource::<RenderQueue>());
    if let Some(Ok(gpu)) = handles.map(|(device, queue)| Gpu::new(device.wgpu_device(), queue)) {
        // wgpu fails if one thread submits while another configures a window's surface.
        gpu.set_auto_submit(false);
        world.insert_resource(ParticleGpu(gpu));
    }
}

/// Whether Bevy has replaced a lost device.
pub(crate) fn has_new_device(device: Option<Res<RenderDevice>>) -> bool {
    device.is_some_and(|device| device.is_changed() && !device.is_added())
}

/// Anything of the old device would spoil the frames of the new one. The entities of files start again by themselves.
pub(crate) fn drop_gpu_effects(
    mut pools: ResMut<Pools>,
    mut assets: ResMut<Assets<EffectAsset>>,
    mut effects: Query<&mut ComposedEffect, Allow<Disabled>>,
) {
    pools.remove_on_gpu();
    effects.iter_mut().filter(|effect| effect.is_on_gpu()).for_each(|mut effect| *effect = default());
    let on_gpu = Vec::from_iter(assets.iter().filter(|(_, asset)| asset.is_on_gpu() == Some(true)).map(|(id, _)| id));
    on_gpu.into_iter().for_each(|id| _ = assets.remove(id));
}
