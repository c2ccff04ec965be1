//! What crosses from the main world to the render world in each frame.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::render::MainWorld;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use motes::render::{Fog, Light, Packed};
use motes::wgpu::CommandBuffer;
use std::ops::Range;

#[derive(Resource, Default)]
pub(super) struct Frame {
    /// The uploads and the compute work.
    pub commands: Option<CommandBuffer>,
    /// By the camera's entity in the main world.
    pub views: EntityHashMap<ViewFrame>,
}

pub(super) struct ViewFrame {
    pub packed: Packed,
    pub items: Vec<Item>,
    /// The draws that distort, which are in no item.
    pub distortions: Range<usize>,
    pub light: Light,
    pub fog: Option<Fog>,
}

/// Draws that Bevy sorts as one thing: all that are opaque, or the transparent ones of one pool or effect.
pub(super) struct Item {
    /// Bevy tells its items apart by entities. No living entity has this id, so no mesh is ever taken for the item.
    pub id: Entity,
    pub draws: Range<usize>,
    /// What it is sorted by. Opaque draws have none, and go first.
    pub center: Option<Vec3>,
}

/// The render thread has submitted the last frame by now, and the main thread has not begun the next step.
/// So this is the one moment at which the uploads can neither overwrite that frame nor be overtaken by that step.
pub(super) fn extract(
    mut main_world: ResMut<MainWorld>,
    mut frame: ResMut<Frame>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    *frame = std::mem::take(&mut *main_world.resource_mut::<Frame>());
    if device.is_changed() && !device.is_added() {
        // It was packed for a device that has been lost.
        *frame = Frame::default();
    }
    if let Some(commands) = frame.commands.take() {
        queue.submit([commands]);
    }
}
