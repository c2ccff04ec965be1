//! A batch's parts in a layout that is made at run time. Each read and write goes straight to the columns.
#![allow(missing_debug_implementations)]

use super::Value;
use super::column_map::{ColumnMap, MAX_DYNAMIC_COLUMNS};
use super::column_set::ColumnSet;
use super::part::WideOf;
use super::pose_action::PoseAction;
use super::slots::{PartMap, Posed, Slots};
use crate::lanes::borrowed::Borrowed;
use crate::lanes::{Float3, Lanes, Mask, Uint, Wide};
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
    /// The value that `get_mut` lent out. It is written back before anything else is written.
    borrowed: Borrowed<L>,
    borrowed_key: u64,
}

#[inline_lanes]
impl<L: Lanes> DynamicSlots<L> {
    /// The same particles, through another map of the same columns.
    #[allow(dead_code, reason = "only effect files on the GPU use it")]
    pub(crate) fn swap_map(&mut self, map: &'static ColumnMap) -> &'static ColumnMap {
        self.write_back();
        std::mem::replace(&mut self.map, map)
    }

    pub(super) fn value_mut<T: Part>(&mut self) -> &mut WideOf<T, L> {
        self.write_back();
        let value = Wide::from_words(self.read(self.map.first_column(T::KEY), T::Value::COLUMNS));
        self.borrowed_key = T::KEY;
        T::Value::lend(&mut self.borrowed, value)
    }

    /// The words of the borrowed value, and how many it has.
    fn borrowed_words(&self) -> Option<([Uint<L>; 4], usize)> {
        Some(match self.borrowed {
            Borrowed::Nothing => return None,
            Borrowed::Uint(value) => (value.to_words(), 1),
            Borrowed::Float(value) => (value.to_words(), 1),
            Borrowed::Float2(value) => (value.to_words(), 2),
            Borrowed::Float3(value) => (value.to_words(), 3),
            Borrowed::Float4(value) => (value.to_words(), 4),
            Borrowed::FloatQuat(value) => (value.to_words(), 4),
            Borrowed::WideLife(value) => (crate::lanes::Float2::new(value.age, value.lifetime).to_words(), 2),
            Borrowed::WideColor8(value) => (value.0.to_words(), 1),
        })
    }

    fn write_back(&mut self) {
        // After inlining this test is a constant, and it keeps the rest out of the many affectors that never borrow.
        if self.borrowed_key != 0 {
            let first = self.map.first_column(std::mem::take(&mut self.borrowed_key));
            if let Some((words, count)) = self.borrowed_words() {
                self.write(first, count, words);
            }
        }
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

    fn over(lanes: L, map: Option<&'static ColumnMap>, memory: L::Memory) -> Self {
        let map = map.expect("a dynamic layout has a map");
        Self { lanes, map, memory, written: 0, only: None, borrowed: Borrowed::Nothing, borrowed_key: 0 }
    }

    fn column_map(&self) -> Option<&'static ColumnMap> {
        Some(self.map)
    }

    fn store_to(&mut self, _: L, _: L::Memory) -> ColumnSet {
        self.write_back();
        ColumnSet(self.written.into())
    }

    fn store(&self, _: usize, column: &mut impl FnMut(usize, Uint<L>)) {
        let mut slots = *self;
        for index in slots.store_to(self.lanes, self.memory) {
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

    fn get<T: Part>(&self) -> Option<WideOf<T, L>> {
        if self.borrowed_key == T::KEY
            && let Some((words, _)) = self.borrowed_words()
        {
            return Some(Wide::from_words(words));
        }
        Some(Wide::from_words(self.read(self.map.first_column(T::KEY), T::Value::COLUMNS)))
    }

    fn set<T: Part>(&mut self, value: WideOf<T, L>) {
        self.write_back();
        self.write(self.map.first_column(T::KEY), T::Value::COLUMNS, value.to_words());
    }

    fn set_word<T: Part>(&mut self, index: usize, word: Uint<L>) {
        self.write_back();
        self.write_word(self.map.first_column(T::KEY).wrapping_add(index), word);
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
            macro_rules! by_action {
                ($($action:ident)*) => {
                    match part.pose {
                        PoseAction::None | PoseAction::Point => continue,
                        $(PoseAction::$action => {
                            struct Action;
                            impl Posed for Action {
                                const ACTION: PoseAction = PoseAction::$action;
                            }
                            f.map::<Action>(self.read(part.first, part.columns))
                        })*
                    }
                };
            }
            let words = by_action!(Vector Direction Normal Axis Orientation Angle Spin Size Scale);
            self.write(part.first, part.columns, words);
        }
    }
}
