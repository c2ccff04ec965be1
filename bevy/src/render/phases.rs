//! Putting particles among Bevy's own transparent things, in 2D and in 3D.

use super::frame::{Frame, Item};
use super::prepare::Renderers;
use bevy::core_pipeline::core_2d::Transparent2d;
use bevy::core_pipeline::core_3d::{Transparent3d, TransparentSortingInfo3d};
use bevy::math::FloatOrd;
use bevy::prelude::*;
use bevy::render::render_phase::{
    Draw, DrawError, DrawFunctionId, DrawFunctions, PhaseItem, PhaseItemExtraIndex, SortedPhaseItem, TrackedRenderPass,
    ViewSortedRenderPhases,
};
use bevy::render::render_resource::CachedRenderPipelineId;
use bevy::render::view::RetainedViewEntity;

/// The item of a transparent phase. The renderer sets its own pipelines, so the item names none.
pub(super) trait Transparent: SortedPhaseItem {
    fn new(item: &Item, draw_function: DrawFunctionId) -> Self;
}

impl Transparent for Transparent2d {
    fn new(item: &Item, draw_function: DrawFunctionId) -> Self {
        Self {
            sort_key: FloatOrd(item.center.map_or(f32::NEG_INFINITY, |center| center.z)),
            entity: (Entity::PLACEHOLDER, item.id.into()),
            pipeline: CachedRenderPipelineId::INVALID,
            draw_function,
            batch_range: 0..1,
            extracted_index: usize::MAX,
            extra_index: PhaseItemExtraIndex::None,
            indexed: false,
        }
    }
}

impl Transparent for Transparent3d {
    fn new(item: &Item, draw_function: DrawFunctionId) -> Self {
        Self {
            sorting_info: TransparentSortingInfo3d::Sorted {
                mesh_center: item.center.unwrap_or_default(),
                depth_bias: item.center.map_or(f32::NEG_INFINITY, |_| 0.0),
            },
            distance: 0.0,
            pipeline: CachedRenderPipelineId::INVALID,
            entity: (Entity::PLACEHOLDER, item.id.into()),
            draw_function,
            batch_range: 0..1,
            extra_index: PhaseItemExtraIndex::None,
            indexed: false,
        }
    }
}

pub(super) fn queue<P: Transparent>(
    frame: Res<Frame>,
    functions: Res<DrawFunctions<P>>,
    mut phases: ResMut<ViewSortedRenderPhases<P>>,
) {
    let draw_function = functions.read().id::<DrawParticles>();
    for (&camera, view) in &frame.views {
        if let Some(phase) = phases.get_mut(&RetainedViewEntity::new(camera.into(), None, 0)) {
            view.items.iter().for_each(|item| phase.add_transient(P::new(item, draw_function)));
        }
    }
}

pub(super) struct DrawParticles;

impl<P: PhaseItem> Draw<P> for DrawParticles {
    fn draw<'w>(
        &mut self,
        world: &'w World,
        pass: &mut TrackedRenderPass<'w>,
        view: Entity,
        item: &P,
    ) -> Result<(), DrawError> {
        let own = world.resource::<Renderers>().views.get(&view).ok_or(DrawError::ViewEntityNotFound)?;
        let indices = own.items.get(&*item.main_entity()).cloned().unwrap_or_default();
        indices.for_each(|index| own.renderer.render_one(index, pass.wgpu_pass()));
        Ok(())
    }
}
