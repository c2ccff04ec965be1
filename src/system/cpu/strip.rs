//! A range of the pool that can be split.

use crate::Particle;
use crate::lanes::ops::WIDTH;
use crate::layout::columns::Rows;

/// Some rows, and the bits that say which are dead.
pub(super) struct Strip<'a, P> {
    /// Whole batches, of which the first `count` rows are particles.
    pub rows: Rows<'a, P>,
    pub dead: &'a mut [u8],
    pub count: usize,
}

impl<'a, P: Particle> Strip<'a, P> {
    pub fn new(mut rows: Rows<'a, P>, dead: &'a mut [u8], count: usize) -> Self {
        Self { rows: rows.take(count.next_multiple_of(WIDTH)), dead: &mut dead[..count.div_ceil(WIDTH)], count }
    }

    /// Removes up to `count` particles from the front, with the rest of their last batch, and returns them.
    #[inline]
    pub fn take(&mut self, count: usize) -> Self {
        let count = count.min(self.count);
        let rows = self.rows.take(count.next_multiple_of(WIDTH));
        let (dead, rest) = std::mem::take(&mut self.dead).split_at_mut(rows.batches());
        (self.dead, self.count) = (rest, self.count.saturating_sub(rows.len()));
        Self { rows, dead, count }
    }

    #[inline]
    pub fn reborrow(&mut self) -> Strip<'_, P> {
        Strip { rows: self.rows.range(0..self.rows.len()), dead: self.dead, count: self.count }
    }

    /// Clears the bits past the last particle.
    #[inline]
    pub fn forget_garbage(&mut self) {
        if let Some(last) = self.dead.get_mut(self.count / WIDTH) {
            *last &= (1 << (self.count % WIDTH)) - 1;
        }
    }
}
