//! Prefetching the later rows of a large pool, during the last loop of its update.
//!
//! The processor does not keep up with so many columns. The `throughput` example shows the gain at a million particles.

use crate::lanes::isa::is_fallback;
use crate::lanes::simd::Simd;
use crate::layout::Layout;
use crate::layout::column_set::ColumnSet;
use crate::layout::columns::Batches;
use crate::layout::particle::is_dynamic;
use crate::parts::{Life, Pos, Size, Vel};
use crate::{Particle, inline_lanes};

/// A smaller pool can stay in the L3 cache through a whole frame, and prefetching then only costs time.
const MIN_POOL_BYTES: usize = 10 << 20;

const ROWS_AHEAD: usize = 256;

/// Whether to prefetch in a pool with so many particles, which uses these columns.
#[inline]
pub(crate) fn is_worthwhile(particles: usize, columns: ColumnSet) -> bool {
    particles * size_of::<u32>() * columns.len() >= MIN_POOL_BYTES
}

/// Whether a loop has the code for it. A dev build leaves it out, because it must compile quickly.
///
/// The loop of a dynamic layout has no registers to spare: see `benches/file.rs`.
pub(super) const fn is_compiled<P: Particle, S: Simd>() -> bool {
    cfg!(target_arch = "x86_64") && !cfg!(debug_assertions) && !is_fallback::<S>() && !is_dynamic::<P>()
}

/// Prefetches one cache line of each column that a loop uses. The loop is at `row`, and has written to `stored`.
#[inline_lanes]
pub(super) fn prefetch_after<P: Particle, const N: usize>(
    row: usize,
    batches: Batches<'_, N>,
    layout: Layout<P>,
    stored: ColumnSet,
) {
    cold_path();
    // A batch does not record what is read, but nearly every update reads these.
    let motion = layout.columns_of::<Pos>().union(layout.columns_of::<Vel>());
    let used = stored.union(motion).union(layout.columns_of::<Life>()).union(layout.columns_of::<Size>());
    for column in 0..layout.columns() {
        if used.touches(column, 1) {
            batches.prefetch(column, row.wrapping_add(ROWS_AHEAD));
        }
    }
}

/// Keeps the caller out of the straight path of its loop, which is all that a small pool runs.
#[cold]
#[inline(always)]
fn cold_path() {}
