//! The columns that hold a tile's step values, such as `dt`.

use crate::cpu::bits::set_bits;
use crate::cpu::sizes::LONG_TILE;
use crate::emit::plan::Plan;
use crate::lanes::ops::WIDTH;
use crate::layout::column_set::ColumnSet;
use crate::layout::particle::{column_of, columns};
use crate::layout::step_values::{Dt, StartVel, StepValues};
use crate::layout::{Layout, Value};
use crate::{Part, Particle};

pub(super) const COLUMNS: usize = columns::<StepValues>();
/// With one more cache line, the columns do not compete for the same cache sets.
const ROWS: usize = LONG_TILE + 16;
pub(super) const DT: usize = column_of::<StepValues, Dt>().unwrap();
/// One bit for each column of [`StartVel`].
const START_VEL: u32 = 0b111 << column_of::<StepValues, StartVel>().unwrap();

/// One column for each word of [`StepValues`]. Each tile in turn uses the same memory.
///
/// Most policies write none of them, so only the columns that were written are set back to their defaults.
#[repr(C, align(64))]
pub(crate) struct StepColumns {
    pub(super) words: [[u32; ROWS]; COLUMNS],
    pub(super) written: Written,
    defaults: [u32; COLUMNS],
    /// The columns of the pool itself that the loops have stored to, since this was last taken.
    pub stored: ColumnSet,
}

/// The part of the columns that may have been written. All the rows of any other column are equal.
#[derive(Default)]
pub(super) struct Written {
    /// One bit for each.
    pub columns: u32,
    rows: usize,
}

impl Written {
    /// Records a write to the first `rows` of some columns.
    #[inline(always)]
    pub fn add(&mut self, columns: u32, rows: usize) {
        if columns != 0 {
            self.columns |= columns;
            self.rows = self.rows.max(rows.next_multiple_of(WIDTH));
        }
    }
}

impl StepColumns {
    pub fn new() -> Self {
        let mut defaults = [0; COLUMNS];
        Layout::<StepValues>::of_type().write(&StepValues::from_defaults(), |column, word| defaults[column] = word);
        Self {
            words: [[0; ROWS]; COLUMNS],
            written: Written { columns: (1 << COLUMNS) - 1, rows: ROWS },
            defaults,
            stored: ColumnSet::default(),
        }
    }

    /// Prepares `count` rows for an update, and gives each of them this `dt`.
    #[inline]
    pub fn prepare_update(&mut self, dt: f32, count: usize) {
        // The step's `dt` is the column's default, so filling the column with it does not count as a write.
        if self.defaults[DT] != dt.to_bits() {
            self.defaults[DT] = dt.to_bits();
            self.words[DT].fill(dt.to_bits());
        }
        // An update writes `StartVel` before it reads it. See the rain in `benches/level.rs`.
        self.restore_defaults(START_VEL);
        self.mark_padding(count);
    }

    /// Multiplies the `dt` of each row by the pace of its owner. Call it after `prepare_update`.
    pub fn scale_dt(&mut self, owners: &[u32], plan: &Plan) {
        let mut differences = 0;
        for (dt, &owner) in self.words[DT].iter_mut().zip(owners) {
            *dt = (plan.dt * plan.pace(owner)).to_bits();
            differences |= *dt ^ plan.dt.to_bits();
        }
        // A tile in which nothing has changed can still take the fast path.
        self.written.add(u32::from(differences != 0) << DT, owners.len());
    }

    /// Prepares `count` rows for a birth or death policy, in which `dt` is zero.
    pub fn prepare_birth_or_death(&mut self, count: usize) {
        self.restore_defaults(0);
        self.words[DT].as_chunks_mut().0[..count.div_ceil(WIDTH)].fill([0; WIDTH]);
        self.written.add(1 << DT, count);
    }

    /// Gives a `dt` of NaN to the lanes of the last batch that come after the `count` particles.
    ///
    /// Those lanes hold garbage. The update loop leaves every lane with a NaN `dt` out of the bounds.
    #[inline]
    pub fn mark_padding(&mut self, count: usize) {
        if !count.is_multiple_of(WIDTH) {
            self.words[DT][count..count.next_multiple_of(WIDTH)].fill(f32::NAN.to_bits());
            self.written.add(1 << DT, count);
        }
    }

    pub fn was_written<T: Part>(&self) -> bool {
        column_of::<StepValues, T>().is_some_and(|column| self.written.columns >> column & 1 != 0)
    }

    #[inline(always)]
    pub fn get<T: Part>(&self, row: usize) -> T::Value {
        Layout::<StepValues>::of_type().read_part::<T>(|column| self.words[column][row]).unwrap_or(T::Value::NEUTRAL)
    }

    /// `kept` has a bit for each column to leave as it is.
    #[inline]
    fn restore_defaults(&mut self, kept: u32) {
        let Written { columns, rows } = self.written;
        if columns & !kept != 0 {
            for column in set_bits((columns & !kept).into()) {
                self.words[column].as_chunks_mut().0[..rows / WIDTH].fill([self.defaults[column]; WIDTH]);
            }
            self.written = Written::default();
            self.written.add(columns & kept, rows);
        }
    }
}
