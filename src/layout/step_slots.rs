//! A batch's step values.
//!
//! A few are held in registers, as parts are. The others are read and written in their columns.
//! A loop that does not use those then has no code for them: see `scripts/race-release build`.

use super::list::List;
use super::particle::{column_of, may_have};
use super::slots::{Slots, for_columns, read_part};
use super::step_values::{HeldValues, StepValues};
use super::{Value, WideOf};
use crate::lanes::{Lanes, Mask, Wide};
use crate::{Part, inline_lanes};

#[derive(Clone, Copy)]
pub(crate) struct StepSlots<L: Lanes> {
    lanes: L,
    pub held: <HeldValues as List>::Slots<L>,
    memory: L::Memory,
    /// One bit for each column of `memory`.
    written: u32,
    /// Inside `when`, the only lanes of `memory` that are written.
    only: Option<Mask<L>>,
}

#[inline_lanes]
impl<L: Lanes> StepSlots<L> {
    /// `memory` has the columns of [`StepValues`].
    pub fn over(lanes: L, memory: L::Memory) -> Self {
        Self { lanes, held: Slots::over(lanes, None, &memory, 0), memory, written: 0, only: None }
    }

    /// Makes sure that all the writes are in the memory. Returns a bit for each column that was written.
    pub fn store(&mut self) -> u32 {
        self.written | self.held.store_to(self.lanes, &mut self.memory, 0).0 as u32
    }

    pub fn get<T: Part>(&self) -> WideOf<T, L> {
        if const { may_have::<HeldValues, T>() } {
            return self.held.get::<T>();
        }
        read_part::<T, L>(self.lanes, &self.memory, const { first_column::<T>() })
    }

    pub fn set<T: Part>(&mut self, value: WideOf<T, L>) {
        if const { may_have::<HeldValues, T>() } {
            return self.held.set::<T>(&value);
        }
        let value = match self.only {
            Some(mask) => Wide::choose(mask, value, self.get::<T>()),
            None => value,
        };
        let (first, words) = (const { first_column::<T>() }, value.to_words());
        for_columns!(index < T::Value::COLUMNS => self.lanes.write_column(&mut self.memory, first + index, words[index].1));
        self.written |= const { ((1 << T::Value::COLUMNS) - 1) << first_column::<T>() };
    }

    /// Limits later writes to the columns. `active` is within the masks of all the enclosing `when`s.
    pub fn restrict(&mut self, active: Mask<L>) {
        self.only = Some(active);
    }

    /// Undoes the writes to held values outside `mask`, and ends the latest restriction.
    pub fn keep_where(&mut self, mask: Mask<L>, before: &Self) {
        self.held.keep_where(mask, &before.held);
        self.only = before.only;
    }
}

const fn first_column<T: Part>() -> usize {
    column_of::<StepValues, T>().expect("it is one of the step values")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layout::particle::table;

    #[test]
    fn held_values_have_the_same_columns_in_both_lists() {
        for held in table::<HeldValues>().entries() {
            assert_eq!(table::<StepValues>().first_column(held.key), Some(held.first));
        }
    }
}
