//! The loop over the batches of a tile. All lane code that changes particles on the CPU runs inside it.

use super::step_columns::{DT, StepColumns};
use crate::cpu::sizes::TILE;
use crate::lanes::Uint;
use crate::lanes::context::{Context, RayQuery};
use crate::lanes::ops::WIDTH;
use crate::lanes::simd::{Simd, SimdLanes};
use crate::layout::batch::PolicyState;
use crate::layout::column_set::ColumnSet;
use crate::layout::columns::Rows;
use crate::layout::particle::column_of;
use crate::layout::slots::Slots;
use crate::layout::step_values::{Dt, RandomKey, StepValues};
use crate::{Affector, Batch, Part, Particle, inline_lanes};

const RANDOM_KEY: usize = column_of::<StepValues, RandomKey>().unwrap();

/// Up to [`TILE`] rows, and everything that a policy needs to run on them.
pub(crate) struct Tile<'a, P> {
    /// Whole batches. The first `count` rows are particles, and the rest are padding.
    pub rows: Rows<'a, P>,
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
}

impl<P: Particle> Tile<'_, P> {
    #[inline(always)]
    pub(super) fn reborrow(&mut self) -> Tile<'_, P> {
        let Self { ref mut rows, count, ref mut dying, ref mut step_columns, state, first_key, rays, dirty } = *self;
        Tile { rows: rows.range(0..rows.len()), count, dying, step_columns, state, first_key, rays, dirty }
    }

    /// Whether any row may have a `T` that is not the default.
    #[inline(always)]
    pub(super) fn may_have_set<T: Part>(&self) -> bool {
        self.dirty.union(self.step_columns.stored).touches::<P, T>()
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
pub(super) const fn has_fast_loop<P: Particle, A: Affector<P>>() -> bool {
    A::HAS_FAST_PATH && !cfg!(debug_assertions)
}

/// A tile, and the instruction set to loop over it with.
pub(super) struct TileLoop<'a, P, S> {
    pub lanes: SimdLanes<'a, S>,
    pub tile: Tile<'a, P>,
}

#[inline_lanes]
impl<'a, P: Particle, S: Simd> TileLoop<'a, P, S> {
    /// Loads each batch, calls `body` with it and its index, and stores the columns that `body` wrote.
    pub fn each_batch(&mut self, mut body: impl FnMut(&mut Batch<P, SimdLanes<'a, S>>, usize)) {
        let lanes = self.lanes;
        let Tile { ref mut rows, count, ref mut dying, ref mut step_columns, state, first_key, rays, .. } = self.tile;
        // The optimiser knows that stores to the columns cannot change local variables.
        let mut rows = rows.range(0..rows.len());
        let dying = &mut **dying;
        let step_words = &mut step_columns.words;
        let first_dt = step_words[DT][0][0];

        let mut stream = state.stream;
        let mut written_step_columns = 0;
        let mut stored = ColumnSet::default();
        // The arithmetic wraps, because overflow checks in this loop make dev builds slow to compile.
        for index in 0..rows.batches().min(dying.len()).min(TILE / WIDTH) {
            let first_row = index.wrapping_mul(WIDTH);
            let mut rows = rows.batch(index);
            let step_value = |column: usize| {
                if column == RANDOM_KEY {
                    lanes.counting_from(first_key.wrapping_add(first_row as u32))
                } else if column == DT && state.fast_path {
                    // Work that depends only on `dt` and parameters, such as drag, can then move out of the loop.
                    Uint::constant(lanes, first_dt)
                } else {
                    lanes.load(step_words[column][index % (TILE / WIDTH)])
                }
            };
            let context = Context { occupied: count.wrapping_sub(first_row).min(WIDTH), rays };
            let mut batch = Batch::load(lanes, |column| lanes.load(rows.load(column)), step_value, state, context);
            batch.dying = lanes.unpack_mask(dying[index]);

            body(&mut batch, index);

            batch.parts.store(0, &mut |column, value| {
                rows.store(column, lanes.words(value));
                stored.insert(column);
            });
            batch.step_values.store(0, &mut |column: usize, value| {
                step_words[column][index % (TILE / WIDTH)] = lanes.words(value);
                written_step_columns |= 1 << column;
            });
            dying[index] = lanes.pack_mask(batch.dying);
            stream = batch.state.stream;
        }
        step_columns.mark_written(written_step_columns, count);
        step_columns.stored = step_columns.stored.union(stored);
        // The policy's next loop continues the same sequence of random numbers.
        self.tile.state.stream = stream;
    }
}
