//! The rows that the dead leave, as one bit a row, and their filling.

use super::block::BLOCK;
use super::strip::Strip;
use crate::lanes::simd::{Job, Registers, Simd};
use crate::{Particle, inline_lanes};

#[inline(always)]
pub(super) fn is_set(bits: &[u8], row: usize) -> bool {
    bits[row / 8] >> (row % 8) & 1 != 0
}

#[inline(always)]
pub(super) fn flip(bits: &mut [u8], row: usize) {
    bits[row / 8] ^= 1 << (row % 8);
}

/// The 64 bits from byte `index * 8` on, with zeros past the end.
#[inline(always)]
fn word(bits: &[u8], index: usize) -> u64 {
    let rest = &bits[index * 8..];
    match rest.first_chunk() {
        Some(bytes) => u64::from_le_bytes(*bytes),
        None => rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

/// The first row from `from` on whose bit is set.
#[inline]
pub(super) fn next_set(bits: &[u8], from: usize) -> Option<usize> {
    let mut skipped = from % 64;
    (from / 64..bits.len().div_ceil(8)).find_map(|index| {
        let word = word(bits, index) & (!0 << std::mem::take(&mut skipped));
        (word != 0).then(|| index * 64 + word.trailing_zeros() as usize)
    })
}

/// Moves the last living rows into the holes, and returns how many rows are alive.
pub(super) fn compact<P: Particle>(strip: Strip<'_, P>) -> usize {
    let Strip { mut rows, dead, count: mut end } = strip;
    let mut from = 0;
    while let Some(hole) = next_set(dead, from).filter(|&hole| hole < end) {
        while end > hole && is_set(dead, end - 1) {
            end -= 1;
        }
        if end > hole {
            end -= 1;
            rows.copy_within(hole, end);
        }
        from = hole + 1;
    }
    end
}

/// Moves living newborns into the holes of one block, and marks the rows that they leave.
pub(super) struct Refill<'a, P> {
    pub block: Strip<'a, P>,
    pub newborns: Strip<'a, P>,
    pub holes: &'a mut [u16; BLOCK + 2],
}

#[inline_lanes]
impl<P: Particle> Job<()> for Refill<'_, P> {
    type Output = ();

    fn run<S: Simd>(self, _: Registers<'_, S>, _: &()) {
        let Self { mut block, newborns, holes } = self;
        let mut found = 0;
        for index in 0..block.dead.len().div_ceil(8) {
            // Few words hold over two holes, so two are taken without a branch, whether they are there or not.
            let mut bits = word(block.dead, index);
            let total = found + bits.count_ones() as usize;
            let mut take = |at: usize| {
                holes[at] = (index * 64) as u16 + bits.trailing_zeros() as u16;
                bits &= bits.wrapping_sub(1);
            };
            take(found);
            take(found + 1);
            (found + 2..total).for_each(take);
            found = total;
        }
        // Columns that the update never touched are not in cache. Stores would fetch them one by one.
        holes[..found.min(newborns.count)].iter().for_each(|&hole| block.rows.prefetch(hole.into()));
        let mut holes = holes[..found].iter();
        for newborn in (0..newborns.count).rev() {
            if !is_set(newborns.dead, newborn) {
                let Some(&hole) = holes.next() else { break };
                block.rows.copy_from(hole.into(), &newborns.rows, newborn);
                flip(block.dead, hole.into());
                flip(newborns.dead, newborn);
            }
        }
    }
}
