//! Packing particles into instances: one piece of lane code, which the CPU runs as SIMD and the GPU as a shader.

use super::format::Format;
use crate::lanes::{Float, Float4, Uint, Wide};
use crate::layout::particle::may_have;
use crate::parts::{BeamEnd, Color, Color8, Frame, Id, Life, Orientation, Rotation, Scale, Size, Vel};
use crate::sim::clock::Lag;
use crate::{Batch, Lanes, Particle, inline_lanes};
use std::ops::Range;

/// Calls `put(index, words)` for each attribute of `format`.
///
/// `format` and `parts` come from one style. `column` loads one of the batch's columns by its index.
#[inline_lanes]
pub(crate) fn pack_batch<P: Particle, L: Lanes>(
    p: &Batch<P, L>,
    lag: Lag,
    (format, parts): (Format, &[Range<usize>]),
    column: impl Fn(usize) -> Uint<L>,
    mut put: impl FnMut(usize, [Uint<L>; 4]),
) {
    let zero = Uint::constant(p.lanes, 0);
    let [color_low, color_high] = match (p.try_get::<Color>(), p.try_get::<Color8>()) {
        (None, Some(bytes)) => [bytes.0, zero],
        _ => pack_color(p.get_or_default::<Color>()),
    };
    let size = p.get_or_default::<Size>();
    let size = if format.scaled_width { size * p.get_or_default::<Scale>().x } else { size };
    put(Format::POSITION, p.drawn_pos(lag).extend(size).to_words());
    let is_beam = const { may_have::<P, BeamEnd>() } && format.beam;
    // A float holds these bits of an `Id` exactly.
    let number = || (p.get_or_default::<Id>() & zero.literal(0xff_ffff)).to_float();
    let rotation = if is_beam { number() } else { p.get_or_default::<Rotation>() };
    put(Format::APPEARANCE, [color_low, color_high, rotation.to_bits(), p.get_or_default::<Frame>().to_bits()]);
    if is_beam {
        put(Format::MOTION, p.get_or_default::<BeamEnd>().extend(p.get_or_default::<Life>().age).to_words());
    } else if format.motion {
        put(Format::MOTION, p.get_or_default::<Vel>().to_words());
    }
    if format.scale {
        put(format.scale_index(), p.get_or_default::<Scale>().to_words());
    }
    if format.orientation {
        put(format.orientation_index(), p.get_or_default::<Orientation>().to_words());
    }
    for (columns, attribute) in parts.iter().zip(format.first_part_index()..) {
        let word = |index: usize| if index < columns.len() { column(columns.start + index) } else { zero };
        put(attribute, [word(0), word(1), word(2), word(3)]);
    }
}

/// A colour as four half floats.
#[inline(always)]
pub(super) fn pack_color<L: Lanes>(color: Float4<L>) -> [Uint<L>; 2] {
    [half_bits(color.x) | half_bits(color.y) << 16, half_bits(color.z) | half_bits(color.w) << 16]
}

/// The bits of the nearest half float from 0 to 65,504, with an extra error of up to 2⁻¹⁵. NaN gives 0.
#[inline(always)]
fn half_bits<L: Lanes>(value: Float<L>) -> Uint<L> {
    const MIN: f32 = 1.0 / 32_768.0;
    let bits = value.clamp(value.literal(MIN), value.literal(65_504.0)).to_bits();
    (bits - bits.literal(MIN.to_bits() - (1 << 12))) >> 13
}
