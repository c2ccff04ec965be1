//! A colour in one column.

use crate::lanes::borrowed::{WideColor8, lend};
use crate::lanes::{Float, Float4, Mask, Operand, Uint, Wide, operand};
use crate::layout::key::{X1, X2};
use crate::layout::{Interpolate, Value, own_part};
use crate::{Lanes, Sealed, inline_lanes};
use bytemuck::{Pod, Zeroable};
use glam::Vec4;

/// A colour in four bytes: sRGB red, green and blue, and straight alpha. It is a quarter of the size of
/// [`Color`](super::Color).
///
/// Curves blend the sRGB bytes directly, as a paint program does. The default is opaque white.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Color8(pub [u8; 4]);

impl Color8 {
    /// Opaque white.
    pub const WHITE: Self = Self([255; 4]);

    /// Converts a linear colour to the nearest packed colour.
    pub fn from_linear(color: impl Into<Vec4>) -> Self {
        Self(encode_srgb(color.into()).to_array().map(|channel| (channel * 255.0).round() as u8))
    }

    /// The linear colour, as [`Color`](super::Color) holds it.
    pub fn to_linear(self) -> Vec4 {
        decode_srgb(Vec4::from(self.0.map(f32::from)) / 255.0)
    }
}

pub(crate) fn encode_srgb(linear: Vec4) -> Vec4 {
    let encode = |c: f32| if c <= 0.003_130_8 { c * 12.92 } else { 1.055 * power(c, 1.0 / 2.4) - 0.055 };
    linear.truncate().map(encode).extend(linear.w)
}

pub(crate) fn decode_srgb(encoded: Vec4) -> Vec4 {
    let decode = |c: f32| if c <= 0.040_45 { c / 12.92 } else { power((c + 0.055) / 1.055, 2.4) };
    encoded.truncate().map(decode).extend(encoded.w)
}

/// `powf` differs between platforms. This is computed with more digits, so that it gives the nearest float.
fn power(base: f32, exponent: f32) -> f32 {
    libm::pow(base.into(), exponent.into()) as f32
}

#[inline_lanes]
impl<L: Lanes> WideColor8<L> {
    /// The bytes as floats in `0.0..=1.0`, still in sRGB.
    pub fn unpack(self) -> Float4<L> {
        let channel = |shift| ((self.0 >> shift) & self.0.literal(255)).to_float();
        Float4::new(channel(0), channel(8), channel(16), channel(24)) * Float::constant(self.0.0, 1.0 / 255.0)
    }

    /// Converts sRGB floats to the nearest bytes.
    pub fn pack(color: Float4<L>) -> Self {
        let byte = |c: Float<L>| (c.saturate() * c.literal(255.0) + c.literal(0.5)).to_int_bits();
        Self(byte(color.x) | byte(color.y) << 8 | byte(color.z) << 16 | byte(color.w) << 24)
    }
}

own_part!(Color8, (X2, X1), 2, Color8::WHITE);
operand!(WideColor8, Color8, |color, lanes| WideColor8(u32::from_le_bytes(color.0).widen(lanes)));

#[inline_lanes]
impl<L: Lanes> Wide<L> for WideColor8<L> {
    fn to_words(self) -> [Uint<L>; 4] {
        self.0.to_words()
    }

    fn from_words([word, ..]: [Uint<L>; 4]) -> Self {
        Self(word)
    }

    fn choose(mask: Mask<L>, a: Self, b: Self) -> Self {
        Self(mask.select(a.0, b.0))
    }
}

impl Sealed for Color8 {}

#[inline_lanes]
impl Value for Color8 {
    const COLUMNS: usize = 1;
    const NEUTRAL: Self = Self::WHITE;
    const FLOATS: bool = false;
    type Wide<L: Lanes> = WideColor8<L>;
    type Columns<'a> = &'a [Self];
    type ColumnsMut<'a> = &'a mut [Self];

    lend!(WideColor8);

    fn to_words(self) -> [u32; 4] {
        u32::from_le_bytes(self.0).to_words()
    }

    fn from_words([word, ..]: [u32; 4]) -> Self {
        Self(word.to_le_bytes())
    }

    fn splat<L: Lanes>(self, lanes: L) -> WideColor8<L> {
        self.widen(lanes)
    }

    fn columns<'a>(columns: impl Iterator<Item = &'a [u32]>) -> &'a [Self] {
        bytemuck::cast_slice(u32::columns(columns))
    }

    fn columns_mut<'a>(columns: impl Iterator<Item = &'a mut [u32]>) -> &'a mut [Self] {
        bytemuck::cast_slice_mut(u32::columns_mut(columns))
    }
}

#[inline_lanes]
impl Interpolate for Color8 {
    fn lerp<L: Lanes>(a: WideColor8<L>, b: WideColor8<L>, t: Float<L>) -> WideColor8<L> {
        WideColor8(Uint(t.0, t.0.blend_bytes(a.0.1, b.0.1, t.1)))
    }

    fn scale<L: Lanes>(a: WideColor8<L>, b: WideColor8<L>) -> WideColor8<L> {
        WideColor8::pack(a.unpack() * b.unpack())
    }
}
