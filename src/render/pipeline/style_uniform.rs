//! The settings of a material, as its shaders read them.

use super::options_uniform::{CurveUniform, OptionsUniform};
use crate::render::Draw;
use crate::render::material::cells::MipLimits;
use crate::render::own_view::OwnViewUniform;
use glam::{Vec2, Vec3, Vec4};

/// The size of `motes_Style` in common.wgsl. A draw uploads only as much of it as its shaders read.
pub(crate) const BOUND_BYTES: usize =
    size_of::<StyleUniform>() + size_of::<OptionsUniform>() + 3 * size_of::<CurveUniform>();

/// The start of `motes_Style`, which every material has.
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
    mip_limits: MipLimits,
    own_view: OwnViewUniform,
}

impl StyleUniform {
    pub fn new(Draw { style, tint, .. }: Draw<'_>, own_view: OwnViewUniform) -> Self {
        let cells = style.options().atlas.as_ref().map_or(style.grid.as_vec2().element_product(), |it| it.len() as f32);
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
            frames: style.frames.map_or(cells, |frames| frames as f32),
            mip_limits: style.texture.as_ref().map(|texture| MipLimits::new(texture, style)).unwrap_or_default(),
            own_view,
        }
    }
}
