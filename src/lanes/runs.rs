//! Loading a run of neighbouring floats for each lane.
//!
//! One load takes a lane's whole run, and shuffles then sort the floats into vectors. See the `level` benchmark.

use super::load::from_array;
use super::ops::{Ops, gather_each};
use super::registers::Registers;
use super::simd::SimdLanes;
use crate::inline_lanes;
use fearless_simd::prelude::*;
use std::sync::Arc;

/// The lanes of a block. Shuffles are cheapest within one.
const BLOCK: usize = 4;

#[inline_lanes]
impl<S: Registers<N>, const N: usize> SimdLanes<'_, S, N> {
    /// [`Ops::gather_run`].
    pub(super) fn load_runs<const LEN: usize>(self, shared: &Arc<[f32]>, firsts: S::Words) -> [S::Floats; LEN] {
        const { assert!(LEN == 2 || LEN == BLOCK) };
        let last = shared.len().saturating_sub(LEN).min(u32::MAX as usize) as u32;
        let passes_end = self.any(self.uint_lt(self.uint(last), firsts));
        let Some(table) = shared.get(..last as usize + LEN).filter(|_| !passes_end) else {
            return self.load_past_end(shared, firsts);
        };

        // Block `b` of all the vectors, taken in order, holds the runs of the lanes of that block.
        let mut floats = [[0.0; N]; LEN];
        for (lane, first) in firsts.to_array().into_iter().enumerate() {
            let place = lane % BLOCK * LEN;
            // The clamp changes nothing, but it is vectorised and removes the bounds check of each lane.
            let run = &table[last.min(first) as usize..][..LEN];
            floats[place / BLOCK][lane / BLOCK * BLOCK + place % BLOCK..][..LEN].copy_from_slice(run);
        }
        let mut vectors = [self.float(0.0); LEN];
        for (vector, floats) in vectors.iter_mut().zip(floats) {
            *vector = from_array(self.0, floats);
        }
        for _ in 0..LEN.ilog2() {
            let mixed = vectors;
            for pair in 0..LEN / 2 {
                (vectors[pair], vectors[pair + LEN / 2]) = self.unzip_blocks(mixed[2 * pair], mixed[2 * pair + 1]);
            }
        }
        vectors
    }

    /// [`Registers::unzip_blocks`], on any instruction set.
    fn unzip_blocks(self, a: S::Floats, b: S::Floats) -> (S::Floats, S::Floats) {
        if let Some(vectors) = self.0.unzip_blocks(a, b) {
            return vectors;
        }
        let (a, b) = (a.to_array(), b.to_array());
        let (mut even, mut odd) = (a, b);
        for lane in 0..N {
            let source = if lane % BLOCK < 2 { &a } else { &b };
            let first = lane / BLOCK * BLOCK + lane % 2 * 2;
            (even[lane], odd[lane]) = (source[first], source[first + 1]);
        }
        (from_array(self.0, even), from_array(self.0, odd))
    }
}

impl<S: Registers<N>, const N: usize> SimdLanes<'_, S, N> {
    /// Only the last cell of a grid needs this.
    ///
    /// [`Ops::out_of_line`] is not cold, and using it here slows the rain of `benches/level.rs`.
    #[cold]
    #[inline(never)]
    fn load_past_end<const LEN: usize>(self, table: &Arc<[f32]>, firsts: S::Words) -> [S::Floats; LEN] {
        self.0.vectorize(
            #[inline(always)]
            || gather_each(self, table, firsts),
        )
    }
}
