//! The loop over the batches of a tile. Nearly all lane code that changes particles on the CPU runs inside it.

use super::lookahead::{self, prefetch_after};
use super::step_columns::{DT, StepColumns};
use crate::cpu::bits::{batch_bits, set_batch_bits};
use crate::cpu::sizes::{takes_blocks, update_tile};
use crate::lanes::Float;
use crate::lanes::context::{Context, RayQuery};
use crate::lanes::isa::is_fallback;
use crate::lanes::ops::WIDTH;
use crate::lanes::registers::Registers;
use crate::lanes::simd::{Simd, SimdLanes};
use crate::layout::batch::PolicyState;
use crate::layout::column_set::ColumnSet;
use crate::layout::columns::{Batches, LINE, Rows};
use crate::layout::particle::is_dynamic;
use crate::layout::slots::Slots;
use crate::layout::step_values::{Dt, RandomKey};
use crate::layout::{Layout, Value};
use crate::{Affector, Batch, Part, Particle, inline_lanes};

/// Up to [`update_tile`] rows, and everything that a policy needs to run on them.
///
/// An update may be offered more rows, which saves calls if it is one loop. It lowers `count` to the rows that it took.
pub(crate) struct Tile<'a, P: Particle> {
    /// Whole batches. The first `count` rows are particles, and the rest are padding.
    pub rows: Rows<'a>,
    /// That of the rows, or another map of the same columns.
    pub layout: Layout<P>,
    pub count: usize,
    /// One bit for each row.
    pub dying: &'a mut [u8],
    pub step_columns: &'a mut StepColumns,
    pub state: PolicyState,
    /// The `RandomKey` of the first row. The other rows count up from it.
    pub first_key: u32,
    pub rays: Option<&'a RayQuery<'a>>,
    /// The columns that held anything but their default before this step.
    pub dirty: ColumnSet,
    /// Whether the last loop of an update prefetches later rows.
    pub prefetches: bool,
}

impl<P: Particle> Tile<'_, P> {
    #[inline(always)]
    pub(super) fn reborrow(&mut self) -> Tile<'_, P> {
        Tile { rows: self.rows.range(0..self.rows.len()), dying: self.dying, step_columns: self.step_columns, ..*self }
    }

    /// Leaves out the rows after the first tile, so that those stay in the cache from one loop to the next.
    #[inline(always)]
    pub(super) fn keep_one_tile(&mut self) {
        self.count = self.count.min(update_tile::<P>());
    }

    /// Whether any row may have a `T` that is not the default.
    #[inline(always)]
    pub(super) fn may_have_set<T: Part>(&self) -> bool {
        let changed = self.dirty.union(self.step_columns.stored);
        self.layout.column_of::<T>().is_some_and(|first| changed.touches(first, T::Value::COLUMNS))
    }

    /// Whether the affector's parameters allow its fast path, and all the rows have the same `dt`.
    ///
    /// Padding is marked by writing NaN to `Dt`, so a tile whose `Dt` was not written has no padding either.
    #[inline(always)]
    pub(super) fn allows_fast_path(&self, affector: &impl Affector<P>) -> bool {
        affector.allows_fast_path() && !self.step_columns.was_written::<Dt>()
    }
}

/// Whether the loop of `A` is compiled a second time, with only its fast path.
///
/// The optimiser leaves branches on parameters inside a loop, and the `throughput` example shows their cost.
/// Builds with debug assertions have no second copy, because they must compile quickly.
pub(super) const fn has_fast_loop<P: Particle, A: Affector<P>, S: Simd>() -> bool {
    A::HAS_FAST_PATH && !cfg!(debug_assertions) && !is_fallback::<S>()
}

/// A tile, and the instruction set to loop over it with.
pub(super) struct TileLoop<'a, P: Particle, S, const N: usize = WIDTH> {
    pub lanes: SimdLanes<'a, S, N>,
    pub tile: Tile<'a, P>,
}

#[inline_lanes]
impl<P: Particle, S: Registers<N>, const N: usize> TileLoop<'_, P, S, N> {
    /// Loads each batch, calls `body` with it and its index, and stores the columns that `body` wrote.
    pub fn each_batch<'b>(&'b mut self, body: impl FnMut(&mut Batch<P, SimdLanes<'b, S, N>>, usize)) {
        self.batch_loop::<false>(body);
    }

    /// Like [`each_batch`](Self::each_batch). Only a loop that `ENDS_UPDATE` prefetches, or takes more than one tile.
    pub fn batch_loop<'b, const ENDS_UPDATE: bool>(
        &'b mut self,
        mut body: impl FnMut(&mut Batch<P, SimdLanes<'b, S, N>>, usize),
    ) {
        let lanes: SimdLanes<'b, S, N> = self.lanes;
        let Tile { ref mut rows, layout, count, ref mut dying, ref mut step_columns, state, first_key, rays, .. } =
            self.tile;
        // The optimiser knows that stores to the columns cannot change local variables.
        let batches = rows.of_layout(layout).into_batches();
        let dying = &mut **dying;
        let first_dt = step_columns.words[DT][0];
        let step_batches = Batches::over(&mut step_columns.words);

        let batches_in_tile = const { update_tile::<P>() / N };
        let mut stream = state.stream;
        let mut written_step_columns = 0;
        let mut stored = ColumnSet::default();
        // One test covers both `prefetches` and the start of a cache line.
        let mut next_prefetch = if self.tile.prefetches { 0 } else { usize::MAX };
        let passes_tile_end = const { ENDS_UPDATE && takes_blocks::<P>() };
        let offered = if passes_tile_end { count.div_ceil(N) } else { batches_in_tile };
        // The arithmetic wraps, because overflow checks in this loop make dev builds slow to compile.
        for index in 0..batches.len().min(dying.len() / (N / 8)).min(offered) {
            let first_row = index.wrapping_mul(N);
            // Each tile uses the same step columns, and they must start with their defaults.
            if passes_tile_end && written_step_columns != 0 && index % batches_in_tile == 0 {
                self.tile.count = first_row;
                break;
            }
            let mut memory = batches.get(index);
            let step_memory = step_batches.get(index % batches_in_tile);
            let context = Context { occupied: count.wrapping_sub(first_row).min(N), rays };
            let parts = Slots::over(lanes, layout.column_map(), &memory, 0);
            let mut batch = Batch::load(lanes, parts, step_memory, state, context);
            batch.step_values.held.replace::<RandomKey>(lanes.counting_from(first_key.wrapping_add(first_row as u32)));
            if state.fast_path {
                // Work that depends only on `dt` and parameters, such as drag, can then move out of the loop.
                batch.step_values.held.replace::<Dt>(Float::constant(lanes, f32::from_bits(first_dt)));
            }
            batch.dying = lanes.unpack_mask(batch_bits::<N>(dying, index));

            body(&mut batch, index);

            let stored_now = batch.parts.store_to(lanes, &mut memory, 0);
            stored = stored.union(stored_now);
            written_step_columns |= batch.step_values.store();
            if const { !is_dynamic::<P>() } || batch.changes_dying {
                set_batch_bits::<N>(dying, index, lanes.pack_mask(batch.dying));
            }
            stream = batch.state.stream;
            if const { ENDS_UPDATE && lookahead::is_compiled::<P, S>() } && index == next_prefetch {
                prefetch_after(first_row, batches, layout, stored_now);
                next_prefetch = index.wrapping_add(LINE / N);
            }
        }
        step_columns.written.add(written_step_columns, count.min(update_tile::<P>()));
        step_columns.stored = step_columns.stored.union(stored);
        // The policy's next loop continues the same sequence of random numbers.
        self.tile.state.stream = stream;
    }
}
