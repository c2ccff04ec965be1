//! The columns that a tile has for one step only.

use super::tile::TILE;
use crate::lanes::ops::WIDTH;
use crate::layout::Value;
use crate::layout::batch::{Dt, Sides};
use crate::layout::column_set::ColumnSet;
use crate::layout::particle::{column_of, columns, read_part, write};
use crate::{Part, Particle};

const COLUMNS: usize = columns::<Sides>();
pub(super) const DT: usize = column_of::<Sides, Dt>().unwrap();

/// Most chains write none of these, so they are put back to their defaults only where they were written.
#[repr(C, align(64))]
pub(super) struct SideColumns {
    pub words: [[[u32; WIDTH]; TILE / WIDTH]; COLUMNS],
    /// One bit for each column that was written.
    written: u32,
    /// How many rows of those may have been.
    written_rows: usize,
    defaults: [u32; COLUMNS],
    /// The columns of the pool itself that loops have stored to, since this was last taken.
    pub stored: ColumnSet,
}

impl SideColumns {
    pub fn new() -> Self {
        let mut defaults = [0; COLUMNS];
        write::<Sides>(&Sides::from_defaults(), |column, word| defaults[column] = word);
        let words = [[[0; WIDTH]; TILE / WIDTH]; COLUMNS];
        Self { words, written: !0, written_rows: TILE, defaults, stored: ColumnSet::default() }
    }

    #[inline(always)]
    pub fn mark(&mut self, columns: u32, rows: usize) {
        if columns != 0 {
            self.written |= columns;
            self.written_rows = self.written_rows.max(rows.next_multiple_of(WIDTH));
        }
    }

    /// Readies `count` rows for an update of `dt` seconds.
    #[inline]
    pub fn reset(&mut self, dt: f32, count: usize) {
        if self.defaults[DT] != dt.to_bits() {
            self.defaults[DT] = dt.to_bits();
            self.words[DT].fill([dt.to_bits(); WIDTH]);
        }
        self.clean();
        self.pad(count);
    }

    /// Readies `count` rows for a birth or death policy, in which no time passes.
    pub fn reset_timeless(&mut self, count: usize) {
        self.clean();
        self.words[DT][..count.div_ceil(WIDTH)].fill([0; WIDTH]);
        self.mark(1 << DT, count);
    }

    /// Marks the garbage lanes of the last batch with a NaN `dt`, which keeps them out of the bounds.
    #[inline]
    pub fn pad(&mut self, count: usize) {
        if !count.is_multiple_of(WIDTH) {
            self.words[DT][count / WIDTH][count % WIDTH..].fill(f32::NAN.to_bits());
            self.mark(1 << DT, count);
        }
    }

    #[inline]
    fn clean(&mut self) {
        if self.written != 0 {
            for column in (0..COLUMNS).filter(|column| self.written >> column & 1 != 0) {
                self.words[column][..self.written_rows / WIDTH].fill([self.defaults[column]; WIDTH]);
            }
            (self.written, self.written_rows) = (0, 0);
        }
    }

    pub fn was_written<T: Part>(&self) -> bool {
        column_of::<Sides, T>().is_some_and(|column| self.written >> column & 1 != 0)
    }

    #[inline(always)]
    pub fn get<T: Part>(&self, row: usize) -> T::Value {
        read_part::<Sides, T>(|column| self.words[column][row / WIDTH][row % WIDTH]).unwrap_or(T::Value::NEUTRAL)
    }
}
