//! Running lane code on one particle that is not in a pool.

use super::step_columns::COLUMNS as STEP_COLUMNS;
use crate::lanes::Uint;
use crate::lanes::context::Context;
use crate::lanes::memory::BatchMemory;
use crate::lanes::ops::WIDTH;
use crate::lanes::simd::{Simd, SimdLanes};
use crate::layout::Layout;
use crate::layout::batch::PolicyState;
use crate::layout::column_map::MAX_DYNAMIC_COLUMNS;
use crate::layout::particle::is_dynamic;
use crate::layout::slots::Slots;
use crate::{Batch, Particle, inline_lanes};

/// The columns that a batch of one particle reads and writes.
#[derive(Default)]
pub(crate) struct SingleMemory {
    /// A static layout needs none.
    parts: Option<[[u32; WIDTH]; MAX_DYNAMIC_COLUMNS]>,
    step_values: [[u32; WIDTH]; STEP_COLUMNS],
}

/// A batch in which every lane is the particle with the words of `row`.
#[inline_lanes]
pub(crate) fn single_batch<'a, P: Particle, S: Simd>(
    lanes: SimdLanes<'a, S>,
    layout: Layout<P>,
    row: &[u32],
    memory: &'a mut SingleMemory,
) -> Batch<P, SimdLanes<'a, S>> {
    let parts = if const { is_dynamic::<P>() } {
        let columns = memory.parts.insert([[0; WIDTH]; _]);
        columns.iter_mut().zip(&row[..layout.columns()]).for_each(|(column, &word)| *column = [word; WIDTH]);
        Slots::over(lanes, layout.column_map(), &BatchMemory::over(columns), 0)
    } else {
        Slots::load(0, &|column| Uint::constant(lanes, row[column]))
    };
    Batch::load(lanes, parts, BatchMemory::over(&mut memory.step_values), PolicyState::default(), Context::default())
}
