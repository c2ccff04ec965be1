//! A batch's parts, held in registers between one load and one store of the columns.
//!
//! After inlining, the `written` flags are constants: a column that nothing reads is never loaded, and one that
//! nothing writes is never stored.
#![allow(missing_debug_implementations)]

use super::column_map::ColumnMap;
use super::column_set::ColumnSet;
use super::pose_action::PoseAction;
use super::{Value, WideOf};
use crate::lanes::{Float3, Lanes, Mask, Uint, Wide};
use crate::{Part, inline_lanes};

pub struct Slot<T: Part, L: Lanes> {
    pub(crate) value: WideOf<T, L>,
    /// One bit for each column.
    pub(crate) written: u8,
}

impl<T: Part, L: Lanes> Copy for Slot<T, L> {}

#[inline_lanes]
impl<T: Part, L: Lanes> Clone for Slot<T, L> {
    fn clone(&self) -> Self {
        *self
    }
}

#[inline_lanes]
impl<T: Part, L: Lanes> Slot<T, L> {
    pub(super) fn value_mut(&mut self) -> &mut WideOf<T, L> {
        self.written = ALL_WRITTEN;
        &mut self.value
    }
}

const ALL_WRITTEN: u8 = 0b1111;

/// A [`PoseAction`] as a type, so that only its own case is compiled.
pub trait Posed {
    const ACTION: PoseAction;
}

impl<T: Part> Posed for T {
    const ACTION: PoseAction = T::POSE;
}

/// A function from the words of any part to its new words.
pub trait PartMap<L: Lanes> {
    fn map<T: Posed>(&self, words: [Uint<L>; 4]) -> [Uint<L>; 4];
}

/// A list of slots. Columns are numbered from `first`.
pub trait Slots<L: Lanes>: Copy {
    fn load(first: usize, column: &impl Fn(usize) -> Uint<L>) -> Self;
    /// The parts that are in `memory`. A dynamic layout gives its `map`.
    ///
    /// This and `store_to` are in every loop, and they compile more quickly than `load` and `store` with a closure.
    fn over(lanes: L, map: Option<&'static ColumnMap>, memory: &L::Memory, first: usize) -> Self;
    /// The map of a dynamic layout.
    #[inline(always)]
    fn column_map(&self) -> Option<&'static ColumnMap> {
        None
    }
    /// Makes sure that the columns which were written are in `memory`, where the slots came from.
    ///
    /// Returns them, counted from `first`.
    fn store_to(&mut self, lanes: L, memory: &mut L::Memory, first: usize) -> ColumnSet;
    /// Stores the columns that were written.
    fn store(&self, first: usize, column: &mut impl FnMut(usize, Uint<L>));
    fn mark_written(&mut self);
    fn is_written<T: Part>(&self) -> bool;
    /// Keeps `T` from being stored.
    fn discard<T: Part>(&mut self);
    /// Changes `T`, and keeps it from being stored.
    #[inline(always)]
    fn replace<T: Part>(&mut self, value: WideOf<T, L>) {
        self.set::<T>(&value);
        self.discard::<T>();
    }
    #[inline(always)]
    fn store_all(mut self, first: usize, column: &mut impl FnMut(usize, Uint<L>)) {
        self.mark_written();
        self.store(first, column);
    }
    /// Says that the writes outside `mask` will be undone.
    #[inline(always)]
    fn restrict(&mut self, _mask: Mask<L>) {}
    /// Undoes the writes outside `mask`.
    fn keep_where(&mut self, mask: Mask<L>, before: &Self);
    /// Panics if there is no `T`.
    fn get<T: Part>(&self) -> WideOf<T, L>;
    /// The value is borrowed, so that it is not copied at each slot that it passes.
    fn set<T: Part>(&mut self, value: &WideOf<T, L>);
    fn set_word<T: Part>(&mut self, index: usize, word: Uint<L>);
    /// The words of the part that `T` records.
    fn recorded_by<T: Part>(&self) -> Option<[Uint<L>; 4]>;
    /// Fills each part that records another from `all`.
    fn record(&mut self, all: &impl Slots<L>);
    /// Changes each part that is a point.
    fn map_points(&mut self, f: &impl Fn(Float3<L>) -> Float3<L>);
    /// Changes each other part that a pose acts on.
    fn map_posed(&mut self, f: &impl PartMap<L>);
}

#[inline_lanes]
impl<L: Lanes> Slots<L> for () {
    fn load(_: usize, _: &impl Fn(usize) -> Uint<L>) {}
    fn store(&self, _: usize, _: &mut impl FnMut(usize, Uint<L>)) {}
    fn over(_: L, _: Option<&'static ColumnMap>, _: &L::Memory, _: usize) {}
    fn mark_written(&mut self) {}
    fn discard<T: Part>(&mut self) {}
    fn keep_where(&mut self, _: Mask<L>, _: &()) {}
    fn set<T: Part>(&mut self, _: &WideOf<T, L>) {}
    fn set_word<T: Part>(&mut self, _: usize, _: Uint<L>) {}
    fn record(&mut self, _: &impl Slots<L>) {}
    fn map_points(&mut self, _: &impl Fn(Float3<L>) -> Float3<L>) {}
    fn map_posed(&mut self, _: &impl PartMap<L>) {}

    fn store_to(&mut self, _: L, _: &mut L::Memory, _: usize) -> ColumnSet {
        ColumnSet(0)
    }

    fn is_written<T: Part>(&self) -> bool {
        false
    }

    fn get<T: Part>(&self) -> WideOf<T, L> {
        unreachable!("the caller has checked for the part")
    }

    fn recorded_by<T: Part>(&self) -> Option<[Uint<L>; 4]> {
        None
    }
}

/// Repeats a statement for each column of a part. The optimiser does not always unroll a loop.
macro_rules! for_columns {
    ($index:ident < $count:expr => $body:expr) => {
        for_columns!(@ $index, $count, $body, 0 1 2 3)
    };
    (0 < $index:ident < $count:expr => $body:expr) => {
        for_columns!(@ $index, $count, $body, 1 2 3)
    };
    (@ $index:ident, $count:expr, $body:expr, $($each:literal)*) => {$(
        if const { $each < $count } {
            #[allow(non_upper_case_globals)]
            const $index: usize = $each;
            $body;
        }
    )*};
}
pub(super) use for_columns;

/// The part whose columns start at `first`.
#[inline_lanes]
pub(super) fn read_part<T: Part, L: Lanes>(lanes: L, memory: &L::Memory, first: usize) -> WideOf<T, L> {
    let mut words = Uint(lanes, lanes.read_column(memory, first)).to_words();
    for_columns!(0 < index < T::Value::COLUMNS => {
        words[index].1 = lanes.read_column(memory, first.wrapping_add(index))
    });
    Wide::from_words(words)
}

#[inline_lanes]
impl<Head: Part, L: Lanes, Tail: Slots<L>> Slots<L> for (Slot<Head, L>, Tail) {
    fn load(first: usize, column: &impl Fn(usize) -> Uint<L>) -> Self {
        let mut words = column(first).to_words();
        for_columns!(0 < index < Head::Value::COLUMNS => words[index] = column(first + index));
        (Slot { value: Wide::from_words(words), written: 0 }, Tail::load(first + Head::Value::COLUMNS, column))
    }

    fn store(&self, first: usize, column: &mut impl FnMut(usize, Uint<L>)) {
        let words = self.0.value.to_words();
        let written = self.0.written;
        for_columns!(index < Head::Value::COLUMNS => if written >> index & 1 != 0 {
            column(first + index, words[index])
        });
        self.1.store(first + Head::Value::COLUMNS, column);
    }

    fn over(lanes: L, _: Option<&'static ColumnMap>, memory: &L::Memory, first: usize) -> Self {
        let value = read_part::<Head, L>(lanes, memory, first);
        (Slot { value, written: 0 }, Tail::over(lanes, None, memory, first.wrapping_add(Head::Value::COLUMNS)))
    }

    fn store_to(&mut self, lanes: L, memory: &mut L::Memory, first: usize) -> ColumnSet {
        let written = self.0.written & const { (1 << Head::Value::COLUMNS) - 1 };
        if written != 0 {
            let words = self.0.value.to_words();
            for_columns!(index < Head::Value::COLUMNS => if written >> index & 1 != 0 {
                lanes.write_column(memory, first.wrapping_add(index), words[index].1)
            });
        }
        let later = self.1.store_to(lanes, memory, first.wrapping_add(Head::Value::COLUMNS));
        ColumnSet(later.0 << Head::Value::COLUMNS | written as u128)
    }

    fn mark_written(&mut self) {
        self.0.written = ALL_WRITTEN;
        self.1.mark_written();
    }

    fn is_written<T: Part>(&self) -> bool {
        if const { Head::KEY == T::KEY } { self.0.written != 0 } else { self.1.is_written::<T>() }
    }

    fn discard<T: Part>(&mut self) {
        if const { Head::KEY == T::KEY } {
            self.0.written = 0;
        } else {
            self.1.discard::<T>();
        }
    }

    fn keep_where(&mut self, mask: Mask<L>, before: &Self) {
        if self.0.written != 0 {
            self.0.value = Wide::choose(mask, self.0.value, before.0.value);
        }
        self.1.keep_where(mask, &before.1);
    }

    fn get<T: Part>(&self) -> WideOf<T, L> {
        if const { Head::KEY == T::KEY } { Wide::from_words(self.0.value.to_words()) } else { self.1.get::<T>() }
    }

    fn set<T: Part>(&mut self, value: &WideOf<T, L>) {
        if const { Head::KEY == T::KEY } {
            self.0 = Slot { value: Wide::from_words(value.to_words()), written: ALL_WRITTEN };
        } else {
            self.1.set::<T>(value);
        }
    }

    fn set_word<T: Part>(&mut self, index: usize, word: Uint<L>) {
        if const { Head::KEY == T::KEY } {
            let mut words = self.0.value.to_words();
            words[index] = word;
            self.0 = Slot { value: Wide::from_words(words), written: self.0.written | 1 << index };
        } else {
            self.1.set_word::<T>(index, word);
        }
    }

    fn recorded_by<T: Part>(&self) -> Option<[Uint<L>; 4]> {
        if const { matches!(T::RECORDS, Some(key) if key == Head::KEY) } {
            Some(self.0.value.to_words())
        } else {
            self.1.recorded_by::<T>()
        }
    }

    fn record(&mut self, all: &impl Slots<L>) {
        if const { Head::RECORDS.is_some() }
            && let Some(words) = all.recorded_by::<Head>()
        {
            self.0 = Slot { value: Wide::from_words(words), written: ALL_WRITTEN };
        }
        self.1.record(all);
    }

    fn map_points(&mut self, f: &impl Fn(Float3<L>) -> Float3<L>) {
        if const { Head::POSE.is(PoseAction::Point) } {
            let words = f(Wide::from_words(self.0.value.to_words())).to_words();
            self.0 = Slot { value: Wide::from_words(words), written: ALL_WRITTEN };
        }
        self.1.map_points(f);
    }

    fn map_posed(&mut self, f: &impl PartMap<L>) {
        if const { !Head::POSE.is(PoseAction::None) && !Head::POSE.is(PoseAction::Point) } {
            self.0 = Slot { value: Wide::from_words(f.map::<Head>(self.0.value.to_words())), written: ALL_WRITTEN };
        }
        self.1.map_posed(f);
    }
}
