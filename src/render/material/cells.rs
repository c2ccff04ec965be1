//! Which mipmaps the cells of a flipbook or an atlas can use, without showing their neighbours.

use super::style::Style;
use super::texture::Texture;
use glam::Vec2;

/// Where a cell's edge cuts through texels, a margin of 1.5 texels hides them. With this many texels on a side, that
/// margin is an eighth of the cell.
const MIN_UNALIGNED_TEXELS: f32 = 12.0;

#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct MipLimits {
    /// The highest level at which the edges of every cell are also edges of texels.
    pub aligned: f32,
    /// The highest level that may be sampled.
    pub max: f32,
}

impl MipLimits {
    /// For one of the textures of `style`.
    pub fn new(texture: &Texture, style: &Style) -> Self {
        if style.options().is_nearest {
            return Self::default();
        }
        let size = texture.size().as_vec2();
        // In texels: where the first cell starts, what the others are multiples of, and the least size of one.
        let (start, pitch, cell) = match style.options().atlas.as_ref().zip(style.texture.as_ref()) {
            Some((atlas, sprite)) => {
                let scale = size / sprite.size().as_vec2();
                (Vec2::ZERO, scale * atlas.pitch as f32, scale * atlas.shortest_side as f32)
            }
            None => {
                let cell = (style.region.1 - style.region.0).abs() * size / style.grid.as_vec2();
                (style.region.0 * size, cell, cell)
            }
        };
        let is_aligned = |level: &u32| {
            let in_texels = |length: Vec2| length / (1 << level) as f32;
            [size, start, pitch].map(in_texels).iter().all(|texels| texels.abs_diff_eq(texels.round(), 1e-3))
                && in_texels(pitch).min_element() > 0.5
        };
        let aligned = (1..16).take_while(is_aligned).count() as f32;
        Self { aligned, max: (cell.min_element() / MIN_UNALIGNED_TEXELS).log2().floor().max(aligned) }
    }
}
