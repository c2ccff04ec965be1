//! Which mipmaps the cells of a flipbook or an atlas can use, without showing their neighbours.

use glam::{UVec2, Vec2};

/// Where a cell's edge cuts through texels, a margin of 1.5 texels hides them. With this many texels on a side, that
/// margin is an eighth of the cell.
const MIN_UNALIGNED_TEXELS: f32 = 12.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MipLimits {
    /// The highest level at which the edges of every cell are also edges of texels.
    pub aligned: f32,
    /// The highest level that may be sampled.
    pub max: f32,
}

impl MipLimits {
    /// `region` is two corners in texture coordinates, and `grid` divides it into cells.
    pub fn new(texture_size: UVec2, region: (Vec2, Vec2), grid: UVec2) -> Self {
        let size = texture_size.as_vec2();
        let cell = (region.1 - region.0).abs() * size / grid.as_vec2();
        let is_aligned = |level: &u32| {
            let in_texels = |length: Vec2| length / (1 << level) as f32;
            [size, region.0 * size, cell].map(in_texels).iter().all(|texels| texels.abs_diff_eq(texels.round(), 1e-3))
                && in_texels(cell).min_element() > 0.5
        };
        let aligned = (1..16).take_while(is_aligned).count() as f32;
        Self { aligned, max: (cell.min_element() / MIN_UNALIGNED_TEXELS).log2().floor().max(aligned) }
    }
}
