//! A range of the pool's rows, which can be split.

use crate::lanes::ops::WIDTH;
use crate::layout::columns::Rows;

/// Some rows, and one bit for each that says whether it is dead.
pub(crate) struct RowRange<'a> {
    /// Whole batches. The first `count` rows are particles, and the rest are padding.
    pub rows: Rows<'a>,
    pub dead: &'a mut [u8],
    pub count: usize,
    /// Where it starts in its columns.
    pub first_row: usize,
}

impl<'a> RowRange<'a> {
    pub fn new(mut rows: Rows<'a>, dead: &'a mut [u8], count: usize) -> Self {
        Self {
            rows: rows.take(count.next_multiple_of(WIDTH)),
            dead: &mut dead[..count.div_ceil(WIDTH)],
            count,
            first_row: 0,
        }
    }

    /// Removes up to `count` particles from the front, with the rest of their last batch, and returns them.
    #[inline]
    pub fn take(&mut self, count: usize) -> Self {
        let count = count.min(self.count);
        let rows = self.rows.take(count.next_multiple_of(WIDTH));
        let (dead, rest) = std::mem::take(&mut self.dead).split_at_mut(rows.batches());
        self.dead = rest;
        self.count = self.count.saturating_sub(rows.len());
        let first_row = self.first_row;
        self.first_row += rows.len();
        Self { rows, dead, count, first_row }
    }

    /// Leaves out the first `count` rows, which are whole batches. The rest are then counted from 0.
    #[inline]
    pub fn skip(&mut self, count: usize) {
        self.take(count);
        self.first_row = 0;
    }

    #[inline]
    pub fn reborrow(&mut self) -> RowRange<'_> {
        RowRange {
            rows: self.rows.range(0..self.rows.len()),
            dead: self.dead,
            count: self.count,
            first_row: self.first_row,
        }
    }

    /// Clears the dead bits of the padding rows, which a loop may have set.
    #[inline]
    pub fn clear_padding_bits(&mut self) {
        if let Some(last) = self.dead.get_mut(self.count / WIDTH) {
            *last &= (1 << (self.count % WIDTH)) - 1;
        }
    }
}
