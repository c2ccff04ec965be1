//! Cells of unequal size in one texture.

use super::texture::Texture;
use crate::{Error, check};
use glam::{UVec2, Vec2, Vec4};

#[derive(Debug)]
pub(crate) struct Atlas {
    /// The top left corner and the size of each cell, in texels.
    cells: Vec<[UVec2; 2]>,
    /// The size of the smallest texture that has all of them.
    extent: UVec2,
    pub shortest_side: u32,
    pub longest_side: u32,
    /// The largest power of two that every edge is a multiple of.
    pub pitch: u32,
}

impl Atlas {
    /// The length of `motes_atlas` in atlas.wgsl.
    pub const MAX_CELLS: usize = 256;

    pub fn new(cells: impl Iterator<Item = [u32; 4]>) -> Self {
        let cells = Vec::from_iter(cells.map(|[x, y, width, height]| [UVec2::new(x, y), UVec2::new(width, height)]));
        let all_bits = cells.iter().flatten().fold(1 << 16, |bits, pair| bits | pair.x | pair.y);
        Self {
            extent: cells.iter().map(|[corner, size]| corner.saturating_add(*size)).fold(UVec2::ZERO, UVec2::max),
            shortest_side: cells.iter().map(|[_, size]| size.min_element()).min().unwrap_or(0),
            longest_side: cells.iter().map(|[_, size]| size.max_element()).max().unwrap_or(0),
            pitch: 1 << all_bits.trailing_zeros(),
            cells,
        }
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn check(&self, texture: Option<&Texture>) -> Result<(), Error> {
        if self.cells.is_empty() {
            return Err(Error::Empty { name: "a material's list of cells" });
        }
        check::at_most("a material's number of cells", self.len(), Self::MAX_CELLS)?;
        check::positive("the shortest side of a material's cell", self.shortest_side as f32)?;
        let size = texture.ok_or(Error::Unsupported { name: "a list of cells", needs: "a texture" })?.size();
        if self.extent.cmple(size).all() {
            return Ok(());
        }
        let message = format!("is {} × {}, but its cells need {} × {}", size.x, size.y, self.extent.x, self.extent.y);
        Err(Error::WrongTexture { name: "a material's texture", message })
    }

    /// `motes_atlas` in atlas.wgsl, for a texture of this size.
    pub fn uniform(&self, texture_size: Vec2) -> [Vec4; Self::MAX_CELLS] {
        let in_texture = |cell: &[UVec2; 2]| cell.map(|pair| pair.as_vec2() / texture_size);
        std::array::from_fn(|index| self.cells.get(index).map(in_texture).unwrap_or_default())
            .map(|[a, b]| (a, b).into())
    }
}
