//! Packing particles into instances: one piece of lane code, which the CPU runs as SIMD and the GPU as a shader.

use super::format::Format;
use crate::lanes::{Float, Uint, Wide};
use crate::parts::{Color, Color8, Frame, Orientation, Rotation, Scale, Size, Vel};
use crate::sim::clock::Lag;
use crate::{Batch, Lanes, Particle, inline_lanes};
use std::ops::Range;

/// Calls `put(index, words)` for each block of a style's `format`, given the style's `parts`. `column` loads one of the
/// batch's columns by number.
#[inline_lanes]
pub(crate) fn instance<P: Particle, L: Lanes>(
    p: &Batch<P, L>,
    lag: Lag,
    (format, parts): (Format, &[Range<usize>]),
    column: impl Fn(usize) -> Uint<L>,
    mut put: impl FnMut(usize, [Uint<L>; 4]),
) {
    let zero = Uint::constant(p.lanes, 0);
    let [first, second] = match (p.try_get::<Color>(), p.try_get::<Color8>()) {
        (None, Some(bytes)) => [bytes.0, zero],
        _ => {
            let color = p.get_or_default::<Color>();
            [half(color.x) | half(color.y) << 16, half(color.z) | half(color.w) << 16]
        }
    };
    put(Format::PLACE, p.drawn_pos(lag).extend(p.get_or_default::<Size>()).to_words());
    put(
        Format::PAINT,
        [first, second, p.get_or_default::<Rotation>().to_bits(), p.get_or_default::<Frame>().to_bits()],
    );
    if format.motion {
        put(Format::MOTION, p.get_or_default::<Vel>().to_words());
    }
    if format.scale {
        put(format.scale_block(), p.get_or_default::<Scale>().to_words());
    }
    if format.orientation {
        put(format.orientation_block(), p.get_or_default::<Orientation>().to_words());
    }
    for (columns, block) in parts.iter().zip(format.first_part_block()..) {
        let word = |index: usize| if index < columns.len() { column(columns.start + index) } else { zero };
        put(block, [word(0), word(1), word(2), word(3)]);
    }
}

/// The bits of the nearest half float from 0 to 65,504, give or take 2⁻¹⁵. NaN gives 0.
#[inline(always)]
fn half<L: Lanes>(value: Float<L>) -> Uint<L> {
    const SMALLEST: f32 = 1.0 / 32_768.0;
    let bits = value.clamp(value.literal(SMALLEST), value.literal(65_504.0)).to_bits();
    (bits - bits.literal(SMALLEST.to_bits() - (1 << 12))) >> 13
}
