//! The scene's depth, which particles can collide with.

use super::compute::device::{Device, count_built};
use super::compute::program::depth_layout;
use super::records::Scene;
use crate::Error;
use crate::device::bind;
use crate::device::errors::catch_invalid_input;
use crate::render::{Target, View};
use crate::sim::space::OwnSpace;
use glam::{Mat4, UVec2, Vec4};

#[derive(Clone, Debug)]
pub(crate) struct DepthBuffer {
    texture: wgpu::TextureView,
    pub bind_group: wgpu::BindGroup,
    view: Mat4,
    projection: Mat4,
    eye: Vec4,
}

impl DepthBuffer {
    /// A depth buffer with no surface in it.
    pub fn empty(device: &Device) -> Result<Self, Error> {
        let (format, usage) = (wgpu::TextureFormat::R32Float, wgpu::TextureUsages::TEXTURE_BINDING);
        let texture =
            device.wgpu.create_texture(&bind::texture_descriptor("motes: no depth", UVec2::ONE, format, usage));
        let texture = texture.create_view(&Default::default());
        let bind_group = bind_group(device, &texture)?;
        Ok(Self { texture, bind_group, view: Mat4::IDENTITY, projection: Mat4::IDENTITY, eye: Vec4::Z })
    }

    /// Returns `None` if the view has no depth. It keeps the bind group of `old` if the texture is the same.
    pub fn of_view(device: &Device, view: &View, target: &Target, old: Option<&Self>) -> Result<Option<Self>, Error> {
        let Some(texture) = view.scene_depth.clone() else { return Ok(None) };
        view.frustum(target.depth_compare)?;
        let kept = old.filter(|old| old.texture == texture).map(|old| old.bind_group.clone());
        let bind_group = kept.map_or_else(|| bind_group(device, &texture), Ok)?;
        let eye = view.uniform(target.depth_compare).eye;
        Ok(Some(Self { texture, bind_group, view: view.view, projection: view.projection, eye }))
    }

    pub fn is_multisampled(&self) -> bool {
        self.texture.texture().sample_count() > 1
    }

    /// The camera, as particles in `space` see it. A space that is flattened sees nothing.
    pub fn seen_from(&self, space: Option<OwnSpace>) -> Scene {
        let world_from_own = space.map_or(Mat4::IDENTITY, OwnSpace::world_from_own);
        let own_from_world = world_from_own.inverse();
        let clip_from_own = (self.projection * self.view * world_from_own).to_cols_array();
        // Inverting the product would lose the depth's precision far from the origin.
        let own_from_clip = (own_from_world * self.view.inverse() * self.projection.inverse()).to_cols_array();
        let eye = (own_from_world * self.eye).to_array();
        let is_finite = own_from_clip.iter().chain(&eye).all(|number| number.is_finite());
        if is_finite { Scene { clip_from_own, own_from_clip, eye } } else { Scene::default() }
    }
}

fn bind_group(device: &Device, texture: &wgpu::TextureView) -> Result<wgpu::BindGroup, Error> {
    count_built(1);
    catch_invalid_input(&device.wgpu, "the scene's depth", || {
        let layout = depth_layout(&device.wgpu, texture.texture().sample_count() > 1);
        bind::group(&device.wgpu, "motes scene depth", &layout, [wgpu::BindingResource::TextureView(texture)])
    })
}
