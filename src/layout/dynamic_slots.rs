//! A batch's parts in a layout that is made at run time. Each read and write goes straight to the columns.
#![allow(missing_debug_implementations)]

use super::Value;
use super::column_map::{ColumnMap, MAX_DYNAMIC_COLUMNS};
use super::column_set::ColumnSet;
use super::part::WideOf;
use super::pose_action::PoseAction;
use super::slots::{PartMap, Posed, Slots, for_columns, read_part};
use crate::lanes::borrowed::{Borrowed, WideColor8, WideLife};
use crate::lanes::{Float, Float2, Float3, Float4, FloatQuat, Lanes, Mask, Uint, Wide};
use crate::{Part, inline_lanes};

#[derive(Clone, Copy)]
pub struct DynamicSlots<L: Lanes> {
    lanes: L,
    map: &'static ColumnMap,
    memory: L::Memory,
    /// One bit for each column.
    written: u64,
    /// Inside `when`, the only lanes that are written.
    only: Option<Mask<L>>,
    /// The value that `get_mut` lent out. It stands for its columns until it is written back.
    borrowed: Borrowed<L>,
    borrowed_key: u64,
}

#[inline_lanes]
impl<L: Lanes> DynamicSlots<L> {
    /// The same particles, through another map of the same columns.
    pub(crate) fn swap_map(&mut self, map: &'static ColumnMap) -> &'static ColumnMap {
        self.write_back();
        std::mem::replace(&mut self.map, map)
    }

    pub(super) fn value_mut<T: Part>(&mut self) -> &mut WideOf<T, L> {
        self.write_back();
        let value = self.read_part::<T>();
        self.borrowed_key = T::KEY;
        T::Value::lend(&mut self.borrowed, value)
    }

    /// After inlining, the key and the type of the borrowed value are constants, so only its own stores are left.
    fn write_back(&mut self) {
        let key = std::mem::take(&mut self.borrowed_key);
        if key == 0 {
            return;
        }
        let (x, y, z, w, count) = match self.borrowed {
            Borrowed::Nothing => return,
            Borrowed::Uint(word) | Borrowed::WideColor8(WideColor8(word)) => {
                let x = Float::from_bits(word);
                (x, x, x, x, 1)
            }
            Borrowed::Float(x) => (x, x, x, x, 1),
            Borrowed::Float2(Float2 { x, y }) | Borrowed::WideLife(WideLife { age: x, lifetime: y }) => (x, y, x, x, 2),
            Borrowed::Float3(Float3 { x, y, z }) => (x, y, z, x, 3),
            Borrowed::Float4(Float4 { x, y, z, w }) | Borrowed::FloatQuat(FloatQuat(Float4 { x, y, z, w })) => {
                (x, y, z, w, 4)
            }
        };
        self.write(self.map.first_column(key), count, Float4 { x, y, z, w }.to_words());
    }

    fn read_part<T: Part>(&self) -> WideOf<T, L> {
        read_part::<T, L>(self.lanes, &self.memory, self.map.first_column(T::KEY))
    }

    fn read_word(&self, column: usize) -> Uint<L> {
        Uint(self.lanes, self.lanes.read_column(&self.memory, column))
    }

    fn read(&self, first: usize, count: usize) -> [Uint<L>; 4] {
        let word = self.read_word(first);
        let later = |index: usize| if index < count { self.read_word(first.wrapping_add(index)) } else { word };
        [word, later(1), later(2), later(3)]
    }

    fn write_word(&mut self, column: usize, word: Uint<L>) {
        let word = match self.only {
            Some(mask) => Wide::choose(mask, word, self.read_word(column)),
            None => word,
        };
        self.lanes.write_column(&mut self.memory, column, word.1);
        self.written |= 1u64.wrapping_shl(column as u32);
    }

    fn write(&mut self, first: usize, count: usize, words: [Uint<L>; 4]) {
        let mut word = |index: usize| {
            if index < count {
                self.write_word(first.wrapping_add(index), words[index]);
            }
        };
        word(0);
        word(1);
        word(2);
        word(3);
    }
}

#[inline_lanes]
impl<L: Lanes> Slots<L> for DynamicSlots<L> {
    fn load(_: usize, _: &impl Fn(usize) -> Uint<L>) -> Self {
        unreachable!("a dynamic layout is opened over its memory")
    }

    fn over(lanes: L, map: Option<&'static ColumnMap>, &memory: &L::Memory, _: usize) -> Self {
        let map = map.expect("a dynamic layout has a map");
        Self { lanes, map, memory, written: 0, only: None, borrowed: Borrowed::Nothing, borrowed_key: 0 }
    }

    fn column_map(&self) -> Option<&'static ColumnMap> {
        Some(self.map)
    }

    fn store_to(&mut self, _: L, _: &mut L::Memory, _: usize) -> ColumnSet {
        self.write_back();
        ColumnSet(self.written.into())
    }

    fn store(&self, _: usize, column: &mut impl FnMut(usize, Uint<L>)) {
        let mut slots = *self;
        for index in slots.store_to(self.lanes, &mut { self.memory }, 0) {
            column(index, slots.read_word(index));
        }
    }

    fn mark_written(&mut self) {
        const { assert!(MAX_DYNAMIC_COLUMNS <= u64::BITS as usize) };
        self.written = ColumnSet::range(0, self.map.table.columns()).0 as u64;
    }

    fn is_written<T: Part>(&self) -> bool {
        ColumnSet(self.written.into()).touches(self.map.first_column(T::KEY), T::Value::COLUMNS)
    }

    fn discard<T: Part>(&mut self) {}

    fn restrict(&mut self, mask: Mask<L>) {
        self.write_back();
        self.only = Some(match self.only {
            Some(outer) => outer & mask,
            None => mask,
        });
    }

    fn keep_where(&mut self, _: Mask<L>, before: &Self) {
        self.write_back();
        self.only = before.only;
    }

    fn get<T: Part>(&self) -> WideOf<T, L> {
        let borrowed = if self.borrowed_key == T::KEY { T::Value::lent(&self.borrowed) } else { None };
        match borrowed {
            Some(value) => value,
            None => self.read_part::<T>(),
        }
    }

    fn set<T: Part>(&mut self, value: &WideOf<T, L>) {
        if self.borrowed_key == T::KEY {
            self.borrowed_key = 0;
        }
        let first = self.map.first_column(T::KEY);
        let words = value.to_words();
        for_columns!(index < T::Value::COLUMNS => self.write_word(first.wrapping_add(index), words[index]));
    }

    fn set_word<T: Part>(&mut self, index: usize, word: Uint<L>) {
        match T::Value::lent(&self.borrowed) {
            Some(value) if self.borrowed_key == T::KEY => {
                let mut words = value.to_words();
                words[index] = word;
                T::Value::lend(&mut self.borrowed, Wide::from_words(words));
            }
            _ => self.write_word(self.map.first_column(T::KEY).wrapping_add(index), word),
        }
    }

    fn recorded_by<T: Part>(&self) -> Option<[Uint<L>; 4]> {
        None
    }

    fn record(&mut self, _: &impl Slots<L>) {
        self.write_back();
        for part in self.map.table.entries() {
            if let Some(source) = part.records.filter(|&key| self.map.has(key)) {
                self.write(part.first, part.columns, self.read(self.map.first_column(source), part.columns));
            }
        }
    }

    fn map_points(&mut self, f: &impl Fn(Float3<L>) -> Float3<L>) {
        self.write_back();
        for part in self.map.table.entries() {
            if part.pose.is(PoseAction::Point) {
                self.write(part.first, 3, f(Wide::from_words(self.read(part.first, 3))).to_words());
            }
        }
    }

    fn map_posed(&mut self, f: &impl PartMap<L>) {
        self.write_back();
        for part in self.map.table.entries() {
            let words = self.read(part.first, part.columns);
            macro_rules! by_action {
                ($($action:ident)*) => {
                    match part.pose {
                        PoseAction::None | PoseAction::Point => continue,
                        $(PoseAction::$action => {
                            struct Action;
                            impl Posed for Action {
                                const ACTION: PoseAction = PoseAction::$action;
                            }
                            f.map::<Action>(words)
                        })*
                    }
                };
            }
            let words = by_action!(Vector Direction Normal Axis Orientation Angle Spin Size Scale);
            self.write(part.first, part.columns, words);
        }
    }
}
