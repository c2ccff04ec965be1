//! Giving each view's packed particles to a renderer for its target, in the render world.

use super::distortion::scene_color;
use super::frame::{Frame, ViewFrame};
use super::pack::DEPTH_COMPARE;
use crate::log::ErrorLog;
use bevy::camera::{CompositingSpace, MainPassResolutionOverride};
use bevy::core_pipeline::prepass::ViewPrepassTextures;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy::render::camera::TemporalJitter;
use bevy::render::renderer::{PendingCommandBuffers, RenderDevice, RenderQueue};
use bevy::render::view::{ExtractedView, ResolvedCompositingSpace, ViewDepthStencilTexture, ViewTarget};
use motes::render::{Draw, Renderer, Target, View};
use motes::wgpu;
use std::ops::Range;

#[derive(Resource, Default)]
pub(super) struct Renderers {
    /// It keeps the pipelines and textures that the others share, while cameras come and go.
    first: Option<Renderer>,
    /// By the camera's entity in the render world.
    pub views: EntityHashMap<ViewRenderer>,
}

pub(super) struct ViewRenderer {
    target: Target,
    pub renderer: Renderer,
    /// For the id of each item, its indices in the renderer's list.
    pub items: EntityHashMap<Range<usize>>,
    pub distortions: Range<usize>,
    /// It has one only in a frame that has distortions.
    pub scene_color: Option<wgpu::TextureView>,
}

#[derive(QueryData)]
pub(super) struct CameraView {
    entity: Entity,
    view: &'static ExtractedView,
    color: &'static ViewTarget,
    depth: &'static ViewDepthStencilTexture,
    msaa: &'static Msaa,
    space: Option<&'static ResolvedCompositingSpace>,
    prepass: Option<&'static ViewPrepassTextures>,
    jitter: Option<&'static TemporalJitter>,
    resolution: Option<&'static MainPassResolutionOverride>,
}

impl CameraViewItem<'_, '_> {
    fn target(&self) -> Target {
        let mut target = Target::new(self.view.target_format)
            .depth(self.depth.texture().format(), DEPTH_COMPARE)
            .samples(self.msaa.samples());
        target.encode_srgb = ResolvedCompositingSpace::space(self.space) == Some(CompositingSpace::Srgb);
        target
    }

    fn view(&self, frame: &ViewFrame) -> View {
        let size = self.resolution.map_or(self.view.viewport.zw(), |resolution| resolution.0);
        let mut projection = self.view.clip_from_view;
        self.jitter.inspect(|jitter| jitter.jitter_projection(&mut projection, size.as_vec2()));
        let mut view = View::new(self.view.world_from_view.affine().inverse().into(), projection, size);
        view.scene_depth = self.prepass.and_then(ViewPrepassTextures::depth_only_view).map(|depth| (**depth).clone());
        view.light = frame.light;
        view.fog = frame.fog;
        view
    }
}

/// It runs at the start, and again when a lost device has been replaced.
pub(super) fn drop_renderers(mut renderers: ResMut<Renderers>) {
    *renderers = Renderers::default();
}

pub(super) fn prepare(
    cameras: Query<CameraView>,
    frame: Res<Frame>,
    mut renderers: ResMut<Renderers>,
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
    mut pending: ResMut<PendingCommandBuffers>,
    mut log: Local<ErrorLog>,
) {
    let Renderers { first, views } = &mut *renderers;
    views.retain(|camera, _| cameras.contains(*camera));
    let mut encoder = None;
    for camera in &cameras {
        let old_color = views.get_mut(&camera.entity).and_then(|own| own.scene_color.take());
        let Some(frame) = frame.views.get(&*camera.view.retained_view_entity.main_entity) else { continue };
        let target = camera.target();
        if views.get(&camera.entity).is_none_or(|known| known.target != target) {
            let first = first.get_or_insert_with(|| Renderer::new(device.wgpu_device(), &queue, target));
            let renderer = first.share(target);
            views.insert(
                camera.entity,
                ViewRenderer { target, renderer, items: default(), distortions: 0..0, scene_color: None },
            );
        }
        let descriptor = wgpu::CommandEncoderDescriptor { label: Some("motes") };
        let encoder = encoder.get_or_insert_with(|| device.create_command_encoder(&descriptor));
        let own = views.get_mut(&camera.entity).expect("it was just found or added");
        if !frame.distortions.is_empty() {
            own.scene_color = scene_color(device.wgpu_device(), camera.color, old_color);
        }
        let mut view = camera.view(frame);
        view.scene_color.clone_from(&own.scene_color);
        own.prepare(encoder, &view, frame, &mut log);
    }
    pending.push(encoder.map(wgpu::CommandEncoder::finish));
}

impl ViewRenderer {
    fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder, view: &View, frame: &ViewFrame, log: &mut ErrorLog) {
        self.items.clear();
        if self.renderer.prepare(encoder, view, frame.packed.draws()).is_ok() {
            self.distortions = frame.distortions.clone();
            return self.items.extend(frame.items.iter().map(|item| (item.id, item.draws.clone())));
        }
        // One bad shader must not hide the other effects.
        let (all, mut valid) = (Vec::from_iter(frame.packed.draws()), Vec::new());
        let mut keep_valid = |draws: Range<usize>| {
            let loads =
                |draw: &&Draw<'_>| log.ok("A material was not drawn", self.renderer.preload(view, [**draw])).is_some();
            let first = valid.len();
            valid.extend(all[draws].iter().filter(loads));
            first..valid.len()
        };
        self.items.extend(frame.items.iter().map(|item| (item.id, keep_valid(item.draws.clone()))));
        self.distortions = keep_valid(frame.distortions.clone());
        log.ok("Particles were not drawn", self.renderer.prepare(encoder, view, valid));
    }
}
