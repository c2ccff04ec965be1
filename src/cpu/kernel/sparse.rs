//! Running a kernel on some of a tile's rows, which are gathered into full batches.
//!
//! In place, one such row would send its whole batch down a costly path. See the fields in `benches/level.rs`.

use super::gathered::{Gathered, MAX_ROWS, Selection};
use super::tile::Tile;
use crate::affect::kernel::SparseKernel;
use crate::cpu::bits::{lowest_bits, set_bits, words};
use crate::lanes::ops::{MAX_WIDTH, Ops};
use crate::lanes::registers::Registers;
use crate::lanes::simd::SimdLanes;
use crate::layout::particle::table;
use crate::layout::table::Table;
use crate::{Particle, inline_lanes};

/// If this many of [`MAX_ROWS`] neighbours are selected, it is quicker to copy them all.
const DENSE: u32 = 52;

/// Runs `kernel` on the rows whose bits are set in `selected`.
#[inline_lanes]
pub(super) fn run_on_selected<P: Particle, K: SparseKernel<P>, S: Registers<N>, const N: usize>(
    lanes: SimdLanes<'_, S, N>,
    mut tile: Tile<'_, P>,
    selected: &[u8],
    kernel: &K,
) {
    if words(selected).all(|bits| bits == 0) {
        return;
    }
    let state = tile.state;
    change_selected(&mut tile, selected, table::<K::Used>(), &mut |rows: &mut Gathered| {
        lanes.out_of_line(|| rows.run(lanes, state, kernel));
    });
}

/// Copies the selected rows out some at a time, calls `run` on each copy, and copies its changes back.
fn change_selected<P: Particle>(
    tile: &mut Tile<'_, P>,
    selected: &[u8],
    used: &Table,
    run: &mut dyn FnMut(&mut Gathered),
) {
    let mut gathered = Gathered::new(tile, used);
    let mut change = |tile: &mut Tile<'_, P>, rows: Selection<'_>, selected: u64| {
        gathered.read(tile, rows, selected);
        run(&mut gathered);
        gathered.write(tile, rows);
    };
    let (mut waiting, mut count) = ([0; MAX_ROWS], 0);
    for (first, bits) in (0..tile.count).step_by(MAX_ROWS).zip(words(selected)) {
        let present = (tile.count - first).min(MAX_ROWS);
        if present == MAX_ROWS && bits.count_ones() >= DENSE {
            change(tile, Selection::From(first), bits);
            continue;
        }
        for row in set_bits(bits & lowest_bits(present)) {
            waiting[count] = (first + row) as u16;
            count += 1;
            if count == MAX_ROWS {
                change(tile, Selection::Listed(waiting.as_chunks().0), lowest_bits(count));
                count = 0;
            }
        }
    }
    if count > 0 {
        // Copies of the last row fill the last batch. They take the same branches, and get the same result.
        let (last, padded) = (waiting[count - 1], count.next_multiple_of(MAX_WIDTH));
        waiting[count..padded].fill(last);
        change(tile, Selection::Listed(waiting[..padded].as_chunks().0), lowest_bits(padded));
    }
}
