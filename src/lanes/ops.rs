//! The primitive operations that a back end provides. Everything else is written once on top of them.

use super::context::Context;
use std::sync::Arc;

/// A back end's arithmetic. Lane code is generic over it, and never calls it directly.
///
/// This trait is sealed.
pub trait Lanes: Ops {
    /// Where the code runs: [`Cpu`](crate::Cpu), or the GPU.
    type On;
}

/// How many particles a CPU batch holds, except in an update loop for AVX-512.
pub const WIDTH: usize = 8;

/// The most particles that any batch holds.
pub const MAX_WIDTH: usize = if cfg!(all(feature = "avx512", target_arch = "x86_64")) { 16 } else { WIDTH };

/// The maximum number of entries in a table for [`Ops::pick`].
pub const PICK: usize = 16;

/// This trait cannot be named outside the crate, which seals [`Lanes`].
#[allow(missing_docs)]
pub trait Ops: Copy {
    type F: Copy;
    type U: Copy;
    type M: Copy;
    /// A [`Context`] on the CPU, and nothing on the GPU.
    type Context: Copy;
    /// Where the columns of one batch are.
    type Memory: Copy;

    /// Whether Rust code may branch on a parameter. It may not while a shader is traced, because the shader would then
    /// change with the value.
    const BRANCHES: bool;

    fn read_column(self, memory: &Self::Memory, column: usize) -> Self::U;
    fn write_column(self, memory: &mut Self::Memory, column: usize, word: Self::U);

    /// A value that may change between steps.
    fn float(self, value: f32) -> Self::F;
    fn uint(self, value: u32) -> Self::U;
    fn mask(self, value: bool) -> Self::M;
    /// A value that never changes, so that a shader can hold it as a literal.
    fn const_float(self, value: f32) -> Self::F;
    fn const_uint(self, value: u32) -> Self::U;
    fn const_mask(self, value: bool) -> Self::M;

    fn add(self, a: Self::F, b: Self::F) -> Self::F;
    fn sub(self, a: Self::F, b: Self::F) -> Self::F;
    fn mul(self, a: Self::F, b: Self::F) -> Self::F;
    fn div(self, a: Self::F, b: Self::F) -> Self::F;
    /// The remainder of `a / b`, where neither is negative.
    fn rem(self, a: Self::F, b: Self::F) -> Self::F;
    fn neg(self, a: Self::F) -> Self::F;
    fn abs(self, a: Self::F) -> Self::F;
    fn sqrt(self, a: Self::F) -> Self::F;
    fn floor(self, a: Self::F) -> Self::F;
    /// `if a < b { a } else { b }`, so a NaN or a tie gives `b`.
    fn min(self, a: Self::F, b: Self::F) -> Self::F;
    /// `if a > b { a } else { b }`.
    fn max(self, a: Self::F, b: Self::F) -> Self::F;
    fn lt(self, a: Self::F, b: Self::F) -> Self::M;
    /// `!(a < b)`. The optimiser does not turn that expression into one instruction.
    #[inline(always)]
    fn not_lt(self, a: Self::F, b: Self::F) -> Self::M {
        self.not(self.lt(a, b))
    }
    fn le(self, a: Self::F, b: Self::F) -> Self::M;
    fn eq(self, a: Self::F, b: Self::F) -> Self::M;
    fn select(self, mask: Self::M, a: Self::F, b: Self::F) -> Self::F;

    /// Integer arithmetic wraps, and shifts are by a constant below 32.
    fn uint_add(self, a: Self::U, b: Self::U) -> Self::U;
    fn uint_sub(self, a: Self::U, b: Self::U) -> Self::U;
    fn uint_mul(self, a: Self::U, b: Self::U) -> Self::U;
    fn uint_and(self, a: Self::U, b: Self::U) -> Self::U;
    fn uint_or(self, a: Self::U, b: Self::U) -> Self::U;
    fn uint_xor(self, a: Self::U, b: Self::U) -> Self::U;
    fn uint_shl(self, a: Self::U, bits: u32) -> Self::U;
    fn uint_shr(self, a: Self::U, bits: u32) -> Self::U;
    fn uint_lt(self, a: Self::U, b: Self::U) -> Self::M;
    fn uint_eq(self, a: Self::U, b: Self::U) -> Self::M;
    fn uint_select(self, mask: Self::M, a: Self::U, b: Self::U) -> Self::U;
    /// Blends each byte of `a` towards that of `b`. `t` is clamped to `0.0..=1.0` and rounded to 256ths. NaN gives `a`.
    fn blend_bytes(self, a: Self::U, b: Self::U, t: Self::F) -> Self::U;

    fn and(self, a: Self::M, b: Self::M) -> Self::M;
    fn or(self, a: Self::M, b: Self::M) -> Self::M;
    fn not(self, a: Self::M) -> Self::M;

    fn float_bits(self, a: Self::F) -> Self::U;
    fn bits_float(self, a: Self::U) -> Self::F;
    /// Rounds towards zero to an `i32`'s bits. The caller keeps `a` in range.
    fn truncate(self, a: Self::F) -> Self::U;
    /// Converts `a`, read as an `i32`.
    fn convert(self, a: Self::U) -> Self::F;

    /// A fast look-up in a small table: `table[index]`. The caller keeps `index < used <= PICK`.
    fn pick(self, table: &[u32; PICK], used: usize, index: Self::U) -> Self::U;
    /// The general look-up: `table[index]`, or zero past its end.
    fn gather(self, table: &[f32], index: Self::U) -> Self::F;
    /// The same, in a table that cannot change.
    #[inline(always)]
    fn gather_shared(self, table: &Arc<[f32]>, index: Self::U) -> Self::F {
        self.gather(table, index)
    }

    /// The same for 2 or 4 indices in a row, from `first`.
    #[inline(always)]
    fn gather_run<const LEN: usize>(self, table: &Arc<[f32]>, first: Self::U) -> [Self::F; LEN] {
        gather_each(self, table, first)
    }

    /// Whether `mask` may be set in any lane. A shader is written for all particles, so on the GPU it always may.
    fn any(self, mask: Self::M) -> bool;

    /// Calls `body` up to `max` times, until the mask that it returns is clear.
    ///
    /// The CPU repeats it for all the lanes until it is clear in every one. So once `body` has cleared a lane's mask,
    /// it must leave that lane's `state` as it is. On the GPU `body` is called once, and becomes a WGSL loop.
    fn repeat<const N: usize>(
        self,
        max: u32,
        state: [Self::F; N],
        body: impl FnMut([Self::F; N]) -> ([Self::F; N], Self::M),
    ) -> [Self::F; N];

    /// Calls `body` with each index below `count`. Every call must do the same operations, with its own parameters.
    ///
    /// On the GPU it becomes one WGSL loop, whatever the count. A first call with `None` gives that its operations.
    #[inline(always)]
    fn loop_over<const N: usize>(
        self,
        count: usize,
        mut state: [Self::F; N],
        mut body: impl FnMut(Option<usize>, [Self::F; N]) -> [Self::F; N],
    ) -> [Self::F; N] {
        for index in 0..count {
            state = body(Some(index), state);
        }
        state
    }

    /// Calls `body`. On the CPU it is optimised once, by itself, and is then inlined wherever it is used.
    ///
    /// Forced inlining copies code before it is optimised, and `scripts/race-release build` shows what that costs.
    /// Keep `body` to a few instructions, or the optimiser will leave it as a call.
    #[inline(always)]
    fn inline_late<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    /// Calls `body`. On the CPU it becomes a function of its own, which all the loops that use it share.
    ///
    /// That costs a call, and saves compile time where `body` is long.
    #[inline(always)]
    fn out_of_line<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    /// Says that the affector `A` comes next, for a comment in the shader.
    #[inline(always)]
    fn note<A>(self) {}

    /// The point and the normal where a path first meets the scene's depth buffer, or a normal of zero.
    ///
    /// `reach` is the thickness of the surfaces, and how near counts as touching. Only code with a `GpuOnly` bound calls it.
    fn cast_on_depth(self, _start: [Self::F; 3], _stride: [Self::F; 3], _reach: [Self::F; 2]) -> [[Self::F; 3]; 2] {
        unreachable!("only the GPU can read a depth buffer")
    }

    /// The lanes as plain numbers, and then zeros. Only code with a `CpuOnly` bound calls this method and the two below.
    fn spill(self, _: Self::U) -> [u32; MAX_WIDTH] {
        unreachable!("only the CPU holds lane values")
    }
    fn fill(self, _: [u32; MAX_WIDTH]) -> Self::U {
        unreachable!("only the CPU holds lane values")
    }
    fn context(_: &Self::Context) -> Context<'_> {
        unreachable!("only the CPU runs plain Rust")
    }
}

/// [`Ops::gather_run`], with one look-up for each float.
#[inline(always)]
#[allow(clippy::needless_range_loop, reason = "a dev build unrolls only a loop over indices")]
pub(super) fn gather_each<L: Ops, const LEN: usize>(lanes: L, table: &Arc<[f32]>, first: L::U) -> [L::F; LEN] {
    let mut floats = [lanes.const_float(0.0); LEN];
    for offset in 0..LEN {
        floats[offset] = lanes.gather_shared(table, lanes.uint_add(first, lanes.const_uint(offset as u32)));
    }
    floats
}
