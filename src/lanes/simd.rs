//! The CPU's lanes: eight or sixteen particles at a time, in SIMD registers.

use super::context::Context;
use super::load::from_array;
use super::memory::BatchMemory;
use super::ops::{Lanes, MAX_WIDTH, Ops, PICK, WIDTH, gather_each};
use super::registers::Registers;
use super::{Mask, Uint};
use crate::inline_lanes;
use fearless_simd::{prelude::*, u32x8};
use std::marker::PhantomData;
use std::sync::Arc;

pub use fearless_simd::Simd;

/// The back end that steps particles with SIMD on the caller's thread.
#[derive(Clone, Copy, Debug)]
pub enum Cpu {}

/// The lifetime belongs to the ray query that the game passes to a step.
#[derive(Clone, Copy)]
pub(crate) struct SimdLanes<'a, S, const N: usize = WIDTH>(pub(crate) S, pub(super) PhantomData<&'a ()>);

/// A constant with one word for each of the `N` lanes.
macro_rules! lane_table {
    (|$lane:ident| $word:expr) => {
        const {
            let mut words = [0; N];
            let mut $lane = 0;
            while $lane < N as u32 {
                words[$lane as usize] = $word;
                $lane += 1;
            }
            words
        }
    };
}

/// Puts the body of each method in [`Ops::inline_late`].
macro_rules! inlined_late {
    ($(fn $name:ident($lanes:ident $(, $argument:ident: $type:ty)*) $(-> $output:ty)? $body:block)*) => {$(
        #[inline_lanes]
        fn $name($lanes $(, $argument: $type)*) $(-> $output)? {
            $lanes.inline_late(|| $body)
        }
    )*};
}

#[inline_lanes]
impl<S: Registers<N>, const N: usize> SimdLanes<'_, S, N> {
    pub fn load(self, words: [u32; N]) -> Uint<Self> {
        self.inline_late(|| Uint(self, from_array(self.0, words)))
    }

    pub fn words(self, value: Uint<Self>) -> [u32; N] {
        value.1.to_array()
    }

    /// The numbers from `first` up, one in each lane.
    pub fn counting_from(self, first: u32) -> Uint<Self> {
        self.load(lane_table!(|lane| lane)) + first
    }

    pub fn unpack_mask(self, bits: u16) -> Mask<Self> {
        Mask(self, S::Flags::from_bitmask(self.0, bits.into()))
    }

    pub fn pack_mask(self, mask: Mask<Self>) -> u16 {
        mask.1.to_bitmask() as u16
    }

    /// `value`, or NaN where `mask` is set. This takes one instruction, and a select takes more.
    pub fn nan_where(self, value: S::Floats, mask: Mask<Self>) -> S::Floats {
        (value.bitcast::<S::Signed>() | mask.1.to_vector()).bitcast()
    }
}

#[inline_lanes]
impl<S: Simd> SimdLanes<'_, S> {
    /// Transposes a square matrix. `row` gives each row, and the result holds the columns.
    pub fn transpose(self, row: impl Fn(usize) -> [u32; WIDTH]) -> [[u32; WIDTH]; WIDTH] {
        let shuffle = |[a, b, c, d, e, f, g, h]: [u32x8<S>; WIDTH]| {
            let (ae, bf, cg, dh) = (a.interleave(e), b.interleave(f), c.interleave(g), d.interleave(h));
            [ae.0, ae.1, bf.0, bf.1, cg.0, cg.1, dh.0, dh.1]
        };
        let row = |index: usize| self.load(row(index)).1;
        let columns = shuffle(shuffle(shuffle([row(0), row(1), row(2), row(3), row(4), row(5), row(6), row(7)])));
        let column = |index: usize| columns[index].to_array();
        [column(0), column(1), column(2), column(3), column(4), column(5), column(6), column(7)]
    }
}

impl<S: Registers<N>, const N: usize> Lanes for SimdLanes<'_, S, N> {
    type On = Cpu;
}

/// The x86 minimum and maximum instructions behave as [`Ops`] specifies. Other targets differ on NaN and signed zero.
const NATIVE_MIN: bool = cfg!(target_arch = "x86_64");

#[inline_lanes]
#[rustfmt::skip]
impl<'a, S: Registers<N>, const N: usize> Ops for SimdLanes<'a, S, N> {
    type F = S::Floats;
    type U = S::Words;
    type M = S::Flags;
    type Context = Context<'a>;
    type Memory = BatchMemory<'a, N>;
    const BRANCHES: bool = true;

    inlined_late! {
        fn read_column(self, memory: &Self::Memory, column: usize) -> Self::U { from_array(self.0, memory.load(column)) }
        fn write_column(self, memory: &mut Self::Memory, column: usize, word: Self::U) { memory.store(column, word.to_array()) }

        fn float(self, value: f32) -> Self::F { S::Floats::splat(self.0, value) }
        fn uint(self, value: u32) -> Self::U { S::Words::splat(self.0, value) }
        fn mask(self, value: bool) -> Self::M { S::Flags::splat(self.0, value) }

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

        // The masks' own operators go through arrays, which has the cost that `load.rs` describes.
        fn and(self, a: Self::M, b: Self::M) -> Self::M { S::Flags::from_vector(a.to_vector() & b.to_vector()) }
        fn or(self, a: Self::M, b: Self::M) -> Self::M { S::Flags::from_vector(a.to_vector() | b.to_vector()) }
        fn not(self, a: Self::M) -> Self::M { S::Flags::from_vector(!a.to_vector()) }

        fn float_bits(self, a: Self::F) -> Self::U { a.bitcast() }
        fn bits_float(self, a: Self::U) -> Self::F { a.bitcast() }
        fn truncate(self, a: Self::F) -> Self::U { a.to_int::<S::Signed>().bitcast() }
        fn convert(self, a: Self::U) -> Self::F { a.bitcast::<S::Signed>().to_float() }
    }

    fn const_float(self, value: f32) -> Self::F { self.float(value) }
    fn const_uint(self, value: u32) -> Self::U { self.uint(value) }
    fn const_mask(self, value: bool) -> Self::M { self.mask(value) }
    fn context<'c>(context: &'c Context<'a>) -> Context<'c> { *context }

    fn spill(self, a: Self::U) -> [u32; MAX_WIDTH] {
        let mut words = [0; MAX_WIDTH];
        a.store_slice(&mut words[..N]);
        words
    }

    fn fill(self, words: [u32; MAX_WIDTH]) -> Self::U { S::Words::from_slice(self.0, &words[..N]) }

    /// No instruction set has a remainder instruction, so this works on one lane at a time.
    fn rem(self, a: Self::F, b: Self::F) -> Self::F {
        let (a, b) = (a.to_array(), b.to_array());
        from_array(self.0, std::array::from_fn(|lane| a[lane] % b[lane]))
    }

    /// Its latency limits the loop of the `throughput` example, so it has as few dependent slow instructions as
    /// possible.
    fn blend_bytes(self, a: Self::U, b: Self::U, t: Self::F) -> Self::U {
        // Floats from 128 up are 2⁻¹⁶ apart, so the middle bytes of the sum hold the weight, rounded to 256ths.
        let weight = self.float_bits(self.max(t, self.float(0.0)) + (128.0 + 0.5 / 256.0)).min(129f32.to_bits());
        // This copies those two bytes into both halves of their word. The indices start again after sixteen bytes.
        let middle_twice: S::Bytes = self.load(lane_table!(|lane| 0x0201_0201 + lane % 4 * 0x0404_0404)).1.bitcast();
        let weight: S::Halves = weight.swizzle_dyn_within_blocks(middle_twice).bitcast();
        let (a, b): (S::Halves, S::Halves) = (a.bitcast(), b.bitcast());
        let change = |a: S::Halves, b: S::Halves| self.0.rounded_product((b - a) << 7, weight);
        if let (Some(low), Some(high)) = (change(a & 255, b & 255), change(a >> 8, b >> 8)) {
            return (a + low + (high << 8)).bitcast();
        }
        let blend = |a: S::Halves, b: S::Halves| (a << 8) + 128 + (b - a) * weight;
        (blend(a & 255, b & 255) >> 8 | blend(a >> 8, b >> 8) & 0xff00).bitcast()
    }

    fn not_lt(self, a: Self::F, b: Self::F) -> Self::M {
        match self.0.not_less(a, b) {
            Some(mask) => mask,
            None => self.not(a.simd_lt(b)),
        }
    }

    fn pick(self, table: &[u32; PICK], used: usize, index: Self::U) -> Self::U {
        self.inline_late(|| {
            if let Some(words) = self.0.permute(table, used, index) {
                return words;
            }
            let mut words = index.to_array();
            for word in &mut words {
                *word = table[*word as usize % PICK];
            }
            self.load(words).1
        })
    }

    fn gather(self, table: &[f32], index: Self::U) -> Self::F {
        let Some(last) = table.len().checked_sub(1) else { return self.float(0.0) };
        // With a limit of 32 bits, the clamp is vectorised and no lane needs a branch: see the `level` benchmark.
        let last = last.min(u32::MAX as usize) as u32;
        let table = &table[..last as usize + 1];
        let mut words = index.to_array();
        for word in &mut words {
            *word = table[last.min(*word) as usize].to_bits();
        }
        let is_past_end = self.uint_lt(self.uint(last), index);
        self.uint_select(is_past_end, self.uint(0), self.load(words).1).bitcast()
    }

    fn gather_run<const LEN: usize>(self, table: &Arc<[f32]>, first: Self::U) -> [Self::F; LEN] {
        // A dev build does not unroll the loops of `load_runs`, which then takes several times as long.
        if cfg!(debug_assertions) { gather_each(self, table, first) } else { self.load_runs(table, first) }
    }

    fn any(self, mask: Self::M) -> bool { mask.to_bitmask() != 0 }

    fn inline_late<R>(self, body: impl FnOnce() -> R) -> R { self.0.vectorize(body) }

    #[inline(never)]
    fn out_of_line<R>(self, body: impl FnOnce() -> R) -> R { self.0.vectorize(body) }

    fn repeat<const LEN: usize>(
        self,
        max: u32,
        mut state: [Self::F; LEN],
        mut body: impl FnMut([Self::F; LEN]) -> ([Self::F; LEN], Self::M),
    ) -> [Self::F; LEN] {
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
