//! The pass for materials that distort. It comes after all of Bevy's own, and reads a copy of what those have drawn.

use super::prepare::Renderers;
use bevy::camera::{MainPassResolutionOverride, Viewport};
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::view::{ViewDepthStencilTexture, ViewTarget};
use motes::wgpu::{self, TextureUsages};

type Attachments = (&'static ViewTarget, &'static ViewDepthStencilTexture);

/// A texture for the copy of `target`, which is `old` if that still fits. A target that cannot be copied has none.
pub(super) fn scene_color(
    device: &wgpu::Device,
    target: &ViewTarget,
    old: Option<wgpu::TextureView>,
) -> Option<wgpu::TextureView> {
    let main = Some(target.main_texture()).filter(|main| main.usage().contains(TextureUsages::COPY_SRC))?;
    let (size, format) = (main.size(), target.main_texture_view().texture().format());
    let descriptor = wgpu::TextureDescriptor {
        label: Some("motes scene colour"),
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::COPY_DST | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    let old = old.filter(|old| old.texture().size() == size && old.texture().format() == format);
    Some(old.unwrap_or_else(|| device.create_texture(&descriptor).create_view(&default())))
}

pub(super) fn draw(
    view: ViewQuery<(&ExtractedCamera, Attachments, Option<&MainPassResolutionOverride>)>,
    renderers: Res<Renderers>,
    mut context: RenderContext,
) {
    let Some(own) = renderers.views.get(&view.entity()) else { return };
    let Some(copy) = own.scene_color.as_ref().map(wgpu::TextureView::texture) else { return };
    let (camera, (target, depth), resolution) = view.into_inner();
    context.command_encoder().copy_texture_to_texture(
        target.main_texture().as_image_copy(),
        copy.as_image_copy(),
        copy.size(),
    );
    let mut pass = context.begin_tracked_render_pass(wgpu::RenderPassDescriptor {
        label: Some("motes distortion"),
        color_attachments: &[Some(target.get_color_attachment())],
        depth_stencil_attachment: Some(depth.get_attachment(wgpu::StoreOp::Store)),
        ..default()
    });
    if let Some(viewport) = Viewport::from_viewport_and_override(camera.viewport.as_ref(), resolution) {
        pass.set_camera_viewport(&viewport);
    }
    own.distortions.clone().for_each(|index| own.renderer.render_one(index, pass.wgpu_pass()));
}
