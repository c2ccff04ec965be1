//! The layout of one packed instance, which both back ends write and the vertex shader reads.

use glam::Vec4;
use wgpu::{VertexAttribute, VertexFormat};

/// Four words of an instance.
pub(crate) type Block = [u32; 4];

/// Where instances go. It may be mapped memory, which must not be read and is best written in order.
pub(crate) type Out<'a> = wgpu::WriteOnly<'a, [u8]>;

pub(crate) fn out(blocks: &mut [Block]) -> Out<'_> {
    bytemuck::cast_slice_mut::<Block, u8>(blocks).into()
}

pub(crate) fn floats(block: Block) -> Vec4 {
    Vec4::from(block.map(f32::from_bits))
}

pub(crate) fn block(floats: Vec4) -> Block {
    floats.to_array().map(f32::to_bits)
}

/// Which blocks an instance has. They come in this order:
///
/// | Block | Words | Present |
/// |---|---|---|
/// | place | x, y, z, size | always |
/// | paint | colour (four halves, or four bytes and a gap), rotation, frame | always |
/// | motion | velocity, or a strip's tangent and how far along it is | if `motion` |
/// | scale | x, y, z | if `scale` |
/// | orientation | a quaternion | if `orientation` |
/// | parts | the columns of one part that the user's shader reads | `parts` times |
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Format {
    pub color8: bool,
    pub motion: bool,
    pub scale: bool,
    pub orientation: bool,
    pub parts: usize,
}

impl Format {
    pub const PLACE: usize = 0;
    pub const PAINT: usize = 1;
    pub const MOTION: usize = 2;
    /// The size of an instance with only the first two blocks.
    pub const PLAIN_BYTES: usize = 2 * size_of::<Block>();
    pub const MAX_PARTS: usize = 4;
    pub const MAX_BLOCKS: usize = 5 + Self::MAX_PARTS;

    #[inline(always)]
    pub fn scale_block(self) -> usize {
        Self::MOTION + usize::from(self.motion)
    }

    #[inline(always)]
    pub fn orientation_block(self) -> usize {
        self.scale_block() + usize::from(self.scale)
    }

    #[inline(always)]
    pub fn first_part_block(self) -> usize {
        self.orientation_block() + usize::from(self.orientation)
    }

    #[inline(always)]
    pub fn blocks(self) -> usize {
        self.first_part_block() + self.parts
    }

    pub fn bytes(self) -> u64 {
        (self.blocks() * size_of::<Block>()) as u64
    }

    /// `motes_Instance` in vertex.wgsl, from shader location `first` on. An absent block points at the first one, and the
    /// shader ignores it, so that one struct serves every format.
    pub fn attributes(self, first: u32) -> Vec<VertexAttribute> {
        use VertexFormat::{Float16x4, Float32x2, Float32x4, Uint32x4, Unorm8x4};
        let offset = |present: bool, block: usize| if present { (block * size_of::<Block>()) as u64 } else { 0 };
        let paint = offset(true, Self::PAINT);
        let stock = [
            (Float32x4, offset(true, Self::PLACE)),
            (if self.color8 { Unorm8x4 } else { Float16x4 }, paint),
            (Float32x4, offset(self.motion, Self::MOTION)),
            (Float32x4, offset(self.scale, self.scale_block())),
            (Float32x2, paint + 8),
            (Float32x4, offset(self.orientation, self.orientation_block())),
        ];
        let parts =
            (0..Self::MAX_PARTS).map(|part| (Uint32x4, offset(part < self.parts, self.first_part_block() + part)));
        let all = stock.into_iter().chain(parts).zip(first..);
        all.map(|((format, offset), shader_location)| VertexAttribute { format, offset, shader_location }).collect()
    }
}
