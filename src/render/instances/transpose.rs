//! Turning the words of a batch, which has one vector for each word, into instances.
//!
//! A shuffle is cheap only within each half of a vector. So the front halves become the first four instances, and the
//! back halves the last four. The unsorted rows of `benches/frame.rs` show the gain.

use super::format::{Attribute, Format, Out};
use crate::inline_lanes;
use crate::lanes::Uint;
use crate::lanes::ops::WIDTH;
use crate::lanes::simd::{Simd, SimdLanes};
use fearless_simd::{mask32x8, prelude::*, u32x8};

/// The four words of one attribute, for each particle of a batch.
pub(super) type Words<'a, S> = [Uint<SimdLanes<'a, S>>; 4];

/// The attribute of each particle.
#[inline_lanes]
pub(super) fn transpose<S: Simd>(words: Words<'_, S>) -> [Attribute; WIDTH] {
    let [a, b, c, d] = interleave_four(words);
    let (a, b, c, d) = (a.split(), b.split(), c.split(), d.split());
    [*a.0, *b.0, *c.0, *d.0, *a.1, *b.1, *c.1, *d.1]
}

/// Writes the first `stride` bytes of each instance that has only these two attributes.
#[inline_lanes]
pub(super) fn write_plain<S: Simd>([position, appearance]: [Words<'_, S>; 2], stride: usize, out: Out<'_>) {
    let ([x, y, z, size], [color_low, color_high, ..]) = (position, appearance);
    match stride {
        Format::TRIMMED_COLOR8_BYTES => write_halves(interleave_five([x.1, y.1, z.1, size.1, color_low.1]), out),
        Format::TRIMMED_BYTES => {
            let (xy, z_size, color) = (zip(x.1, y.1), zip(z.1, size.1), zip(color_low.1, color_high.1));
            let [a, b, c] = interleave_three_pairs(xy.0, z_size.0, color.0);
            let [d, e, f] = interleave_three_pairs(xy.1, z_size.1, color.1);
            write_halves([a, b, c, d, e, f], out);
        }
        _ => {
            let ([a, c, e, g], [b, d, f, h]) = (interleave_four(position), interleave_four(appearance));
            write_halves([a, b, c, d, e, f, g, h], out);
        }
    }
}

/// Writes the front half of each vector, and then the back half of each.
#[inline_lanes]
fn write_halves<S: Simd, const N: usize>(vectors: [u32x8<S>; N], mut out: Out<'_>) {
    let half = |index: usize| if index < N { vectors[index].split().0 } else { vectors[index - N].split().1 };
    for index in 0..N {
        let words = *half(2 * index).combine(half(2 * index + 1));
        out.slice(index * size_of_val(&words)..(index + 1) * size_of_val(&words))
            .copy_from_slice(bytemuck::bytes_of(&words));
    }
}

#[inline_lanes]
fn interleave_four<S: Simd>([x, y, z, w]: Words<'_, S>) -> [u32x8<S>; 4] {
    let (xy, zw) = (zip(x.1, y.1), zip(z.1, w.1));
    let ([a, b], [c, d]) = (interleave_two_pairs(xy.0, zw.0), interleave_two_pairs(xy.1, zw.1));
    [a, b, c, d]
}

#[inline_lanes]
fn interleave_five<S: Simd>([a, b, c, d, e]: [u32x8<S>; 5]) -> [u32x8<S>; 5] {
    // This moves each word to the lane that it ends in.
    let (b, c, d) = (b.slide_within_blocks::<3>(b), c.slide_within_blocks::<2>(c), d.slide_within_blocks::<1>(d));
    [blend([a, b, c, d]), blend([e, a, b, c]), blend([d, e, a, b]), blend([c, d, e, a]), blend([b, c, d, e])]
}

/// Each argument holds a pair of words for each of two particles.
#[inline_lanes]
fn interleave_two_pairs<S: Simd>(a: u32x8<S>, b: u32x8<S>) -> [u32x8<S>; 2] {
    let middle = a.slide_within_blocks::<2>(b);
    [blend([a, a, middle, middle]), blend([middle, middle, b, b])]
}

/// Each argument holds a pair of words for each of two particles.
#[inline_lanes]
fn interleave_three_pairs<S: Simd>(a: u32x8<S>, b: u32x8<S>, c: u32x8<S>) -> [u32x8<S>; 3] {
    let b = b.slide_within_blocks::<2>(b);
    [blend([a, a, b, b]), blend([c, c, a, a]), blend([b, b, c, c])]
}

/// Takes the first lane of each half from `a`, the second from `b`, and so on.
#[inline_lanes]
fn blend<S: Simd>([a, b, c, d]: [u32x8<S>; 4]) -> u32x8<S> {
    let lanes = |bits| mask32x8::from_bitmask(a.simd, bits);
    lanes(0x33).select(lanes(0x55).select(a, b), lanes(0x55).select(c, d))
}

/// Takes words from `a` and `b` in turn.
#[inline_lanes]
fn zip<S: Simd>(a: u32x8<S>, b: u32x8<S>) -> (u32x8<S>, u32x8<S>) {
    let (a, b) = (a.split(), b.split());
    let (front, back) = (a.0.interleave(b.0), a.1.interleave(b.1));
    (front.0.combine(back.0), front.1.combine(back.1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::isa::{Isa, Job};

    /// Gives the instances of a stride, and then the positions. Each word is ten times its row, plus its own index.
    struct Numbered;

    #[inline_lanes]
    impl Job<usize> for Numbered {
        type Output = (Vec<u32>, [Attribute; WIDTH]);

        fn run<S: Simd>(self, lanes: SimdLanes<'_, S>, &stride: &usize) -> Self::Output {
            let word = |index: u32| lanes.counting_from(0) * 10 + index;
            let words = [[0, 1, 2, 3].map(word), [4, 5, 6, 7].map(word)];
            let mut instances = vec![0; WIDTH * stride / 4];
            write_plain(words, stride, bytemuck::cast_slice_mut::<u32, u8>(&mut instances).into());
            (instances, transpose(words[0]))
        }
    }

    #[test]
    fn each_word_reaches_its_place() {
        let expected = |words| Vec::from_iter((0..8).flat_map(|row| (0..words).map(move |index| row * 10 + index)));
        for isa in Isa::available() {
            for stride in [Format::TRIMMED_COLOR8_BYTES, Format::TRIMMED_BYTES, Format::PLAIN_BYTES] {
                let (instances, positions) = isa.run(&stride, Numbered);
                assert_eq!(instances, expected(stride as u32 / 4));
                assert_eq!(positions.as_flattened(), expected(4));
            }
        }
    }
}
