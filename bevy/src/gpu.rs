//! The compute back end, on Bevy's device.

use crate::play::Pools;
use bevy::prelude::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use motes::Gpu;

/// What to [build](motes::Builder::build_on) your own GPU systems on.
///
/// It is missing if there is no renderer, or if the device has no compute shaders.
/// When Bevy recovers from a lost device, this changes, and you must build those systems again.
#[derive(Resource, Clone, Debug, Deref)]
pub struct ParticleGpu(Gpu);

pub(crate) fn open_gpu(world: &mut World) {
    world.remove_resource::<ParticleGpu>();
    let handles = world.get_resource::<RenderDevice>().zip(world.get_resource::<RenderQueue>());
    if let Some(Ok(gpu)) = handles.map(|(device, queue)| Gpu::new(device.wgpu_device(), queue)) {
        world.insert_resource(ParticleGpu(gpu));
    }
}

/// Whether Bevy has replaced a lost device.
pub(crate) fn has_new_device(device: Option<Res<RenderDevice>>) -> bool {
    device.is_some_and(|device| device.is_changed() && !device.is_added())
}

/// The entities of those pools start again on the new device.
pub(crate) fn drop_gpu_pools(mut pools: ResMut<Pools>) {
    pools.remove_on_gpu();
}
