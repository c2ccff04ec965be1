//! Filling the rows that the dead leave.

use crate::cpu::bits::{fill, is_set, next_set, run_start, words};
use crate::cpu::row_range::RowRange;
use crate::cpu::shares::Shares;
use crate::cpu::sizes::BLOCK;
use crate::inline_lanes;
use crate::lanes::isa::Job;
use crate::lanes::simd::{Simd, SimdLanes};
use crate::layout::column_set::ColumnSet;

/// Memory for the rows of one block's dead.
pub(crate) type HoleList = [u16; BLOCK + 2];

/// After it finds a hole, `compact` lists those of so many rows. That takes fewer branches than finding each.
const LISTED_ROWS: usize = 512;

/// Moves the last living rows into the holes, and returns how many rows are alive.
pub(crate) fn compact(range: RowRange<'_>, holes: &mut HoleList) -> usize {
    let RowRange { mut rows, dead, count, .. } = range;
    // The row before `end`, if any, is always alive.
    let mut end = run_start(dead, count, true);
    let mut listed = 0..0;
    while let Some(next) = next_set(dead, listed.end).filter(|&hole| hole < end) {
        listed = next / 8 * 8..end.min(next + LISTED_ROWS).next_multiple_of(8);
        let found = list_set_bits(&dead[listed.start / 8..listed.end / 8], holes);
        for hole in holes[..found].iter().map(|&hole| listed.start + usize::from(hole)) {
            if hole >= end {
                return end;
            }
            end -= 1;
            rows.copy_within(hole, end);
            if is_set(dead, end - 1) {
                end = run_start(dead, end, true).max(hole + 1);
            }
        }
    }
    end
}

/// Moves living newborns into the holes of one block, and marks the rows that they leave as dead.
///
/// It first takes the dead of the block from `shares`, since it has just listed them.
pub(crate) struct FillHolesJob<'a> {
    pub block: RowRange<'a>,
    pub newborns: RowRange<'a>,
    /// The only columns in which a newborn can differ from the dead.
    pub dirty: ColumnSet,
    /// The columns that the update has just brought into cache.
    pub cached: ColumnSet,
    pub holes: &'a mut HoleList,
    /// As in `Step`.
    pub shares: Option<(&'a Shares, usize)>,
}

#[inline_lanes]
impl Job<()> for FillHolesJob<'_> {
    type Output = ();

    fn run<S: Simd>(self, _: SimdLanes<'_, S>, _: &()) {
        let Self { mut block, mut newborns, dirty, cached, holes, shares } = self;
        let found = list_set_bits(block.dead, holes);
        let mut holes = &holes[..found];
        if let Some((shares, column)) = shares {
            shares.count_dead(holes.iter().map(|&hole| hole.into()), block.rows.column(column));
        }
        let mut end = newborns.count;
        // Each iteration moves the newborns before `end`, back to the last dead one. Usually that is all of them.
        while end > 0 && !holes.is_empty() {
            let alive = (end - run_start(newborns.dead, end, false)).min(holes.len());
            let (filled, rest) = holes.split_at(alive);
            // Without a prefetch, the stores would wait for the cache lines one by one.
            for column in dirty.without(cached) {
                filled.iter().for_each(|&hole| block.rows.prefetch(column, hole.into()));
            }
            for column in dirty {
                let (to, from) = (block.rows.column(column), &newborns.rows.column(column)[end - alive..end]);
                filled.iter().zip(from.iter().rev()).for_each(|(&hole, &word)| to[usize::from(hole)] = word);
            }
            if let (Some(&first), Some(&last)) = (filled.first(), filled.last()) {
                fill(block.dead, first.into()..usize::from(last) + 1, false);
                fill(newborns.dead, end - alive..end, true);
            }
            end = (end - alive).saturating_sub(1);
            holes = rest;
        }
    }
}

/// Writes the rows whose bits are set into `rows`, and returns how many there are.
#[inline_lanes]
fn list_set_bits(bits: &[u8], rows: &mut HoleList) -> usize {
    let mut found = 0;
    let mut add = |first: usize, mut word: u64| {
        let total = found + word.count_ones() as usize;
        let mut take = |row: &mut u16| {
            *row = (first + word.trailing_zeros() as usize) as u16;
            word &= word.wrapping_sub(1);
        };
        // Few words have more than two bits set. So two are always taken, with no branch, and `rows` has room for that.
        rows[found..found + 2].iter_mut().for_each(&mut take);
        if total > found + 2 {
            rows[found + 2..total].iter_mut().for_each(take);
        }
        found = total;
    };
    // A loop over `words(bits)` tests for the last one each time: see the `throughput` example.
    let (whole, rest) = bits.as_chunks();
    for (index, &bytes) in whole.iter().enumerate() {
        add(64 * index, u64::from_le_bytes(bytes));
    }
    if let Some(word) = words(rest).next() {
        add(64 * whole.len(), word);
    }
    found
}
