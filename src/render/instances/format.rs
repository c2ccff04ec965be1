//! The layout of one packed instance, which both back ends write and the vertex shader reads.

use crate::layout::prefetch::prefetch_later_stores;
use glam::Vec4;
use wgpu::{VertexAttribute, VertexFormat};

/// Four words of an instance.
pub(crate) type Attribute = [u32; 4];

/// The destination of packed instances. It may be mapped memory, which must not be read and is best written in order.
pub(crate) type Out<'a> = wgpu::WriteOnly<'a, [u8]>;

pub(crate) fn as_out(attributes: &mut [Attribute]) -> Out<'_> {
    bytemuck::cast_slice_mut::<Attribute, u8>(attributes).into()
}

/// Removes up to `bytes` from the front of `out`, and returns them to be written. It prefetches later bytes of `out`.
#[inline(always)]
pub(crate) fn take_front<'a>(out: &mut Out<'a>, bytes: usize) -> Out<'a> {
    prefetch_later_stores(out.as_raw_element_ptr().as_ptr(), bytes);
    out.split_off(..bytes.min(out.len())).expect("the length was just limited")
}

pub(crate) fn to_floats(attribute: Attribute) -> Vec4 {
    Vec4::from(attribute.map(f32::from_bits))
}

pub(crate) fn to_attribute(floats: Vec4) -> Attribute {
    floats.to_array().map(f32::to_bits)
}

/// Which attributes an instance has. They come in this order:
///
/// | Attribute | Words | Present |
/// |---|---|---|
/// | position | x, y, z, size | always |
/// | appearance | colour (four halves, or four bytes and a gap), rotation, frame | always |
/// | motion | velocity, a band's tangent and how far along it is, or a beam's end and age | if `motion` |
/// | scale | x, y, z | if `scale` |
/// | orientation | a quaternion | if `orientation` |
/// | parts | the columns of one part that the user's shader reads | `shader_parts` times |
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Format {
    pub color8: bool,
    pub motion: bool,
    /// Whether it is a beam, which has a number of its own in place of its rotation.
    pub beam: bool,
    pub scale: bool,
    /// Whether the size is multiplied by the x of `Scale`. A band has no attribute to spare for the scale.
    pub scaled_width: bool,
    pub orientation: bool,
    pub shader_parts: usize,
}

impl Format {
    pub const POSITION: usize = 0;
    pub const APPEARANCE: usize = 1;
    pub const MOTION: usize = 2;
    /// The size of an instance with only the first two attributes.
    pub const PLAIN_BYTES: usize = 2 * size_of::<Attribute>();
    /// The size of such an instance without its rotation and frame. See `Style::stride`.
    pub const TRIMMED_BYTES: usize = 24;
    pub const TRIMMED_COLOR8_BYTES: usize = 20;
    pub const MAX_PARTS: usize = 4;
    pub const MAX_ATTRIBUTES: usize = 5 + Self::MAX_PARTS;

    #[inline(always)]
    pub fn scale_index(self) -> usize {
        Self::MOTION + usize::from(self.motion)
    }

    #[inline(always)]
    pub fn orientation_index(self) -> usize {
        self.scale_index() + usize::from(self.scale)
    }

    #[inline(always)]
    pub fn first_part_index(self) -> usize {
        self.orientation_index() + usize::from(self.orientation)
    }

    #[inline(always)]
    pub fn attribute_count(self) -> usize {
        self.first_part_index() + self.shader_parts
    }

    pub fn bytes(self) -> u64 {
        (self.attribute_count() * size_of::<Attribute>()) as u64
    }

    /// The layout of `motes_Instance` in vertex.wgsl, starting at shader location `first`.
    ///
    /// An absent attribute points at the first one, and the shader ignores it. So one struct works for every format.
    /// A band has no attribute to spare for the distance of its next point. If it `is_measured`, the last part is
    /// its appearance, which holds that.
    pub fn vertex_attributes(self, first: u32, stride: usize, is_measured: bool) -> Vec<VertexAttribute> {
        use VertexFormat::{Float16x4, Float32x2, Float32x4, Uint32x4, Unorm8x4};
        let offset = |present: bool, index: usize| if present { (index * size_of::<Attribute>()) as u64 } else { 0 };
        let appearance = offset(true, Self::APPEARANCE);
        let first_three = [
            (Float32x4, offset(true, Self::POSITION)),
            (if self.color8 { Unorm8x4 } else { Float16x4 }, appearance),
            (Float32x4, offset(self.motion, Self::MOTION)),
        ];
        let last = [
            (Float32x2, if stride < Self::PLAIN_BYTES { 0 } else { appearance + 8 }),
            (Float32x4, offset(self.scale, self.scale_index())),
            (Float32x4, offset(self.orientation, self.orientation_index())),
        ];
        let parts = (0..Self::MAX_PARTS).map(|part| match is_measured && part == Self::MAX_PARTS - 1 {
            true => (Uint32x4, appearance),
            false => (Uint32x4, offset(part < self.shader_parts, self.first_part_index() + part)),
        });
        let all = first_three.into_iter().chain(parts).chain(last).zip(first..);
        all.map(|((format, offset), shader_location)| VertexAttribute { format, offset, shader_location }).collect()
    }
}
