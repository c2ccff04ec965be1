//! The settings of a material, as its shaders read them.

use crate::render::material::cells::MipLimits;
use crate::render::material::style::Style;
use crate::render::own_view::OwnViewUniform;
use glam::{Vec2, Vec3, Vec4};

/// `motes_Style` in common.wgsl.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct StyleUniform {
    tint: Vec4,
    region_start: Vec2,
    region_size: Vec2,
    axis: Vec3,
    stretch: f32,
    grid: Vec2,
    size: f32,
    softness: f32,
    threshold: f32,
    frames: f32,
    aligned_mip: f32,
    max_mip: f32,
    own_view: OwnViewUniform,
}

impl StyleUniform {
    /// `tint` is linear, and multiplies that of the style.
    pub fn new(style: &Style, tint: Vec4, own_view: OwnViewUniform) -> Self {
        let mip_limits = style.texture.as_ref().map(|texture| MipLimits::new(texture.size(), style.region, style.grid));
        Self {
            tint: style.tint * style.factor_for(tint),
            region_start: style.region.0,
            region_size: style.region.1 - style.region.0,
            axis: style.axis().normalize(),
            stretch: style.stretch(),
            grid: style.grid.as_vec2(),
            size: style.size,
            softness: style.softness,
            threshold: style.threshold(),
            frames: style.frames.map_or(style.grid.as_vec2().element_product(), |frames| frames as f32),
            aligned_mip: mip_limits.unwrap_or_default().aligned,
            max_mip: mip_limits.unwrap_or_default().max,
            own_view,
        }
    }
}
