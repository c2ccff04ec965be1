//! Multiplying the colour of packed instances by the tint of their owner, and marking those of a hidden owner.

use super::format::{Attribute, Format};
use super::pack::pack_color;
use crate::emit::group::DrawnTint;
use crate::lanes::ops::WIDTH;
use crate::lanes::simd::{Simd, SimdLanes};
use crate::lanes::{Float, Float4, Uint};
use crate::parts::{Color, Color8, Owner, WideColor8};
use crate::render::Blend;
use crate::render::material::style::Style;
use crate::{Batch, Lanes, Particle, inline_lanes};
use glam::Vec4;
use half::f16;

/// The size of an instance that is not drawn. `motes_vertex_output` in vertex.wgsl looks for it.
pub(crate) const HIDDEN_SIZE: f32 = f32::MIN;

#[inline]
pub(crate) fn is_hidden(tints: &[DrawnTint], owner: u32) -> bool {
    tints.get(owner as usize).is_some_and(|tint| tint.is_hidden)
}

/// What the colours of `style` are multiplied by for this `Owner`.
#[inline]
pub(crate) fn factor(tints: &[DrawnTint], owner: u32, style: &Style) -> Vec4 {
    let tint = tints.get(owner as usize).unwrap_or(&DrawnTint::WHITE);
    if style.columns.color8 || matches!(style.blend, Blend::Encoded { .. }) { tint.encoded } else { tint.linear }
}

/// Replaces the colours in `instances`, which were packed from `p`, with tinted ones.
#[inline_lanes]
pub(super) fn tint_batch<P: Particle, S: Simd>(
    p: &Batch<P, SimdLanes<'_, S>>,
    tints: &[DrawnTint],
    style: &Style,
    instances: &mut [Attribute],
) {
    let lanes = p.lanes;
    let owners = lanes.words(p.get_or_default::<Owner>());
    let factors = owners.map(|owner| factor(tints, owner, style));
    let channel = |index: usize| Float::from_bits(lanes.load(factors.map(|factor| factor[index].to_bits())));
    let factor = Float4::new(channel(0), channel(1), channel(2), channel(3));
    let [low, high] = tinted_color(p, factor, style);
    let (low, high, stride) = (lanes.words(low), lanes.words(high), style.format().attribute_count());
    for row in 0..WIDTH {
        instances[row * stride + Format::APPEARANCE][..2].copy_from_slice(&[low[row], high[row]]);
        if is_hidden(tints, owners[row]) {
            instances[row * stride + Format::POSITION][3] = HIDDEN_SIZE.to_bits();
        }
    }
}

/// The first two words of the appearance attribute, with the colour multiplied by a [`factor`].
#[inline_lanes]
pub(crate) fn tinted_color<P: Particle, L: Lanes>(p: &Batch<P, L>, factor: Float4<L>, style: &Style) -> [Uint<L>; 2] {
    if style.columns.color8 {
        [WideColor8::pack(p.get_or_default::<Color8>().unpack() * factor).0; 2]
    } else {
        pack_color(p.get_or_default::<Color>() * factor)
    }
}

/// Multiplies the colours of the points of a band by a [`factor`].
#[inline]
pub(crate) fn tint_points(points: &mut [Attribute], factor: Vec4, style: &Style) {
    if factor != Vec4::ONE {
        let each = points.chunks_exact_mut(style.format().attribute_count());
        each.for_each(|point| tint_words(&mut point[Format::APPEARANCE], factor, style));
    }
}

/// Multiplies the packed colour at the start of `color` by a [`factor`].
pub(crate) fn tint_words(color: &mut [u32], factor: Vec4, style: &Style) {
    if style.columns.color8 {
        let bytes = Vec4::from(color[0].to_le_bytes().map(f32::from)) * factor;
        color[0] = u32::from_le_bytes(bytes.to_array().map(|byte| (byte + 0.5) as u8));
    } else {
        for (half, factor) in bytemuck::cast_slice_mut::<_, u16>(color).iter_mut().zip(factor.to_array()) {
            let tinted = f16::from_bits(*half).to_f32() * factor;
            *half = f16::from_f32(tinted.min(f16::MAX.to_f32())).to_bits();
        }
    }
}
