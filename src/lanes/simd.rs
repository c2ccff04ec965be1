//! The CPU's lanes: eight particles at a time, in SIMD registers.

#[cfg(target_arch = "x86_64")]
use super::avx2::{not_less, permute, rounded_product};
use super::context::Context;
use super::memory::BatchMemory;
use super::ops::{Lanes, Ops, PICK, WIDTH};
use super::{Mask, Uint};
use crate::inline_lanes;
use fearless_simd::{f32x8, i32x8, mask32x8, prelude::*, u8x32, u16x16, u32x8};
use std::marker::PhantomData;

pub use fearless_simd::Simd;

/// The back end that steps particles with SIMD on the caller's thread.
#[derive(Clone, Copy, Debug)]
pub enum Cpu {}

/// The lifetime belongs to the ray query that the game passes to a step.
#[derive(Clone, Copy)]
pub(crate) struct SimdLanes<'a, S>(pub(super) S, pub(super) PhantomData<&'a ()>);

#[inline_lanes]
impl<S: Simd> SimdLanes<'_, S> {
    pub fn load(self, words: [u32; WIDTH]) -> Uint<Self> {
        Uint(self, self.fill(words))
    }

    pub fn words(self, value: Uint<Self>) -> [u32; WIDTH] {
        self.spill(value.1)
    }

    /// The numbers from `first` up, one in each lane.
    pub fn counting_from(self, first: u32) -> Uint<Self> {
        self.load([0, 1, 2, 3, 4, 5, 6, 7]) + first
    }

    /// Transposes a square matrix. `row` gives each row, and the result holds the columns.
    pub fn transpose(self, row: impl Fn(usize) -> [u32; WIDTH]) -> [[u32; WIDTH]; WIDTH] {
        let shuffle = |[a, b, c, d, e, f, g, h]: [u32x8<S>; WIDTH]| {
            let (ae, bf, cg, dh) = (a.interleave(e), b.interleave(f), c.interleave(g), d.interleave(h));
            [ae.0, ae.1, bf.0, bf.1, cg.0, cg.1, dh.0, dh.1]
        };
        let row = |index: usize| self.fill(row(index));
        let columns = shuffle(shuffle(shuffle([row(0), row(1), row(2), row(3), row(4), row(5), row(6), row(7)])));
        let column = |index: usize| self.spill(columns[index]);
        [column(0), column(1), column(2), column(3), column(4), column(5), column(6), column(7)]
    }

    pub fn unpack_mask(self, bits: u8) -> Mask<Self> {
        let lane_bits = self.fill([1, 2, 4, 8, 16, 32, 64, 128]);
        Mask(self, (self.uint(bits.into()) & lane_bits).simd_eq(lane_bits))
    }

    pub fn pack_mask(self, mask: Mask<Self>) -> u8 {
        mask.1.to_bitmask() as u8
    }

    /// `value`, or NaN where `mask` is set. This takes one instruction, and a select takes more.
    pub fn nan_where(self, value: f32x8<S>, mask: Mask<Self>) -> f32x8<S> {
        (value.bitcast::<i32x8<S>>() | mask.1.to_vector()).bitcast()
    }
}

impl<S: Simd> Lanes for SimdLanes<'_, S> {
    type On = Cpu;
}

/// The x86 minimum and maximum instructions behave as [`Ops`] specifies. Other targets differ on NaN and signed zero.
const NATIVE_MIN: bool = cfg!(target_arch = "x86_64");

/// A byte shuffle that copies the middle two bytes of each word into both halves of that word. The indices are relative
/// to each group of sixteen bytes.
const MIDDLE_TWICE: [u32; WIDTH] =
    [0x0201_0201, 0x0605_0605, 0x0a09_0a09, 0x0e0d_0e0d, 0x0201_0201, 0x0605_0605, 0x0a09_0a09, 0x0e0d_0e0d];

#[inline_lanes]
#[rustfmt::skip]
impl<'a, S: Simd> Ops for SimdLanes<'a, S> {
    type F = f32x8<S>;
    type U = u32x8<S>;
    type M = mask32x8<S>;
    type Context = Context<'a>;
    type Memory = BatchMemory<'a>;
    const BRANCHES: bool = true;

    fn read_column(self, memory: &Self::Memory, column: usize) -> Self::U { self.fill(memory.load(column)) }
    fn write_column(self, memory: &mut Self::Memory, column: usize, word: Self::U) { memory.store(column, self.spill(word)) }
    fn prefetch_column(self, memory: &Self::Memory, column: usize) { memory.prefetch(column) }

    fn float(self, value: f32) -> Self::F { f32x8::splat(self.0, value) }
    fn uint(self, value: u32) -> Self::U { u32x8::splat(self.0, value) }
    fn mask(self, value: bool) -> Self::M { mask32x8::splat(self.0, value) }
    fn const_float(self, value: f32) -> Self::F { self.float(value) }
    fn const_uint(self, value: u32) -> Self::U { self.uint(value) }
    fn const_mask(self, value: bool) -> Self::M { self.mask(value) }

    fn add(self, a: Self::F, b: Self::F) -> Self::F { a + b }
    fn sub(self, a: Self::F, b: Self::F) -> Self::F { a - b }
    fn mul(self, a: Self::F, b: Self::F) -> Self::F { a * b }
    fn div(self, a: Self::F, b: Self::F) -> Self::F { a / b }
    fn neg(self, a: Self::F) -> Self::F { -a }
    fn abs(self, a: Self::F) -> Self::F { a.abs() }
    fn sqrt(self, a: Self::F) -> Self::F { a.sqrt() }
    fn floor(self, a: Self::F) -> Self::F { a.floor() }
    fn min(self, a: Self::F, b: Self::F) -> Self::F { if NATIVE_MIN { a.min(b) } else { a.simd_lt(b).select(a, b) } }
    fn max(self, a: Self::F, b: Self::F) -> Self::F { if NATIVE_MIN { a.max(b) } else { a.simd_gt(b).select(a, b) } }
    fn lt(self, a: Self::F, b: Self::F) -> Self::M { a.simd_lt(b) }
    fn le(self, a: Self::F, b: Self::F) -> Self::M { a.simd_le(b) }
    fn eq(self, a: Self::F, b: Self::F) -> Self::M { a.simd_eq(b) }
    fn select(self, mask: Self::M, a: Self::F, b: Self::F) -> Self::F { mask.select(a, b) }

    fn uint_add(self, a: Self::U, b: Self::U) -> Self::U { a + b }
    fn uint_sub(self, a: Self::U, b: Self::U) -> Self::U { a - b }
    fn uint_mul(self, a: Self::U, b: Self::U) -> Self::U { a * b }
    fn uint_and(self, a: Self::U, b: Self::U) -> Self::U { a & b }
    fn uint_or(self, a: Self::U, b: Self::U) -> Self::U { a | b }
    fn uint_xor(self, a: Self::U, b: Self::U) -> Self::U { a ^ b }
    fn uint_shl(self, a: Self::U, bits: u32) -> Self::U { a << bits }
    fn uint_shr(self, a: Self::U, bits: u32) -> Self::U { a >> bits }
    fn uint_lt(self, a: Self::U, b: Self::U) -> Self::M { a.simd_lt(b) }
    fn uint_eq(self, a: Self::U, b: Self::U) -> Self::M { a.simd_eq(b) }
    fn uint_select(self, mask: Self::M, a: Self::U, b: Self::U) -> Self::U { mask.select(a, b) }

    fn and(self, a: Self::M, b: Self::M) -> Self::M { a & b }
    fn or(self, a: Self::M, b: Self::M) -> Self::M { a | b }
    fn not(self, a: Self::M) -> Self::M { !a }

    fn float_bits(self, a: Self::F) -> Self::U { a.bitcast() }
    fn bits_float(self, a: Self::U) -> Self::F { a.bitcast() }
    fn truncate(self, a: Self::F) -> Self::U { a.to_int::<i32x8<S>>().bitcast() }
    fn convert(self, a: Self::U) -> Self::F { a.bitcast::<i32x8<S>>().to_float() }

    fn spill(self, a: Self::U) -> [u32; WIDTH] { a.to_array() }
    fn fill(self, words: [u32; WIDTH]) -> Self::U { u32x8::load_array(self.0, words) }
    fn context<'c>(context: &'c Context<'a>) -> Context<'c> { *context }

    /// No instruction set has a remainder instruction, so this works on one lane at a time.
    fn rem(self, a: Self::F, b: Self::F) -> Self::F {
        let (a, b) = (a.to_array(), b.to_array());
        f32x8::load_array(self.0, std::array::from_fn(|lane| a[lane] % b[lane]))
    }

    /// Its latency limits the loop of the `throughput` example, so it has as few dependent slow instructions as
    /// possible.
    fn blend_bytes(self, a: Self::U, b: Self::U, t: Self::F) -> Self::U {
        // Floats from 128 up are 2⁻¹⁶ apart, so the middle bytes of the sum hold the weight, rounded to 256ths.
        let weight = self.float_bits(self.max(t, self.float(0.0)) + (128.0 + 0.5 / 256.0)).min(129f32.to_bits());
        let middle_twice: u8x32<S> = self.fill(MIDDLE_TWICE).bitcast();
        let weight: u16x16<S> = weight.swizzle_dyn_within_blocks(middle_twice).bitcast();
        let (a, b): (u16x16<S>, u16x16<S>) = (a.bitcast(), b.bitcast());
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.0.level().as_avx2() {
            let change = |a: u16x16<S>, b: u16x16<S>| {
                u16x16::load_array(self.0, rounded_product(avx2, ((b - a) << 7).to_array(), weight.to_array()))
            };
            return (a + change(a & 255, b & 255) + (change(a >> 8, b >> 8) << 8)).bitcast();
        }
        let blend = |a: u16x16<S>, b: u16x16<S>| (a << 8) + 128 + (b - a) * weight;
        (blend(a & 255, b & 255) >> 8 | blend(a >> 8, b >> 8) & 0xff00).bitcast()
    }

    fn not_lt(self, a: Self::F, b: Self::F) -> Self::M {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.0.level().as_avx2() {
            return mask32x8::from_vector(i32x8::load_array(self.0, not_less(avx2, a.to_array(), b.to_array())));
        }
        !a.simd_lt(b)
    }

    fn pick(self, table: &[u32; PICK], used: usize, index: Self::U) -> Self::U {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.0.level().as_avx2() {
            let (halves, _) = table.as_chunks();
            let low = self.fill(permute(avx2, halves[0], index.to_array()));
            if used <= WIDTH {
                return low;
            }
            let high = self.fill(permute(avx2, halves[1], index.to_array()));
            return self.uint_eq(index >> 3, self.uint(0)).select(low, high);
        }
        debug_assert!(used <= PICK);
        let mut words = index.to_array();
        for word in &mut words {
            *word = table[*word as usize % PICK];
        }
        self.fill(words)
    }

    fn gather(self, table: &[f32], index: Self::U) -> Self::F {
        let mut words = index.to_array();
        for word in &mut words {
            *word = table.get(*word as usize).map_or(0, |value| value.to_bits());
        }
        self.fill(words).bitcast()
    }

    fn any(self, mask: Self::M) -> bool { mask.to_bitmask() != 0 }

    #[inline(never)]
    fn out_of_line<R>(self, body: impl FnOnce() -> R) -> R { self.0.vectorize(body) }

    fn repeat<const N: usize>(
        self,
        max: u32,
        mut state: [Self::F; N],
        mut body: impl FnMut([Self::F; N]) -> ([Self::F; N], Self::M),
    ) -> [Self::F; N] {
        for _ in 0..max {
            let again;
            (state, again) = body(state);
            if !self.any(again) {
                break;
            }
        }
        state
    }
}
