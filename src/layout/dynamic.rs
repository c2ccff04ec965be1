//! The particle type of a layout that is made at run time.

use super::Value;
use super::access::{Reader, Writer};
use super::column_map::{ColumnMap, Row};
use super::dynamic_slots::DynamicSlots;
use super::list::{Distinct, Find, List};
use super::part::WideOf;
use super::table::Table;
use crate::{Lanes, Part, Particle, inline_lanes};

/// A particle whose parts are chosen at run time, such as that of an effect file.
///
/// It satisfies every [`Has`](crate::Has) bound. So an affector that is generic over its layout also runs on it, and
/// finds the columns of its parts through a map. You need to name this type only in bounds.
#[derive(Clone, Copy, Debug)]
pub struct Dynamic(Row);

impl Particle for Dynamic {
    type Parts = Self;

    fn try_get<T: Part>(&self) -> Option<T::Value> {
        let Row { map, words } = &self.0;
        let word = |index: usize| words.get(map.first_column(T::KEY) + index).copied().unwrap_or(0);
        map.has(T::KEY).then(|| Value::from_words(std::array::from_fn(word)))
    }

    fn gather(_: &impl Reader) -> Self {
        Self(Row { map: ColumnMap::empty(), words: [0; _] })
    }

    fn scatter(&self, _: &mut impl Writer) {}

    /// Its words are not aligned as their parts would be, so it cannot lend them.
    fn part<T: Part>(&self) -> Option<&T> {
        None
    }

    fn part_mut<T: Part>(&mut self) -> Option<&mut T> {
        None
    }

    #[inline(always)]
    fn as_row(&self) -> Option<&Row> {
        Some(&self.0)
    }

    #[inline(always)]
    fn from_row(row: Row) -> Self {
        Self(row)
    }
}

#[inline_lanes]
impl List for Dynamic {
    const TABLE: Table = Table::EMPTY;
    type Slots<L: Lanes> = DynamicSlots<L>;
    type Then<Rest: List> = Self;
    const IS_DYNAMIC: bool = true;
    type Map = &'static ColumnMap;

    fn map_of_type() -> &'static ColumnMap {
        ColumnMap::empty()
    }

    fn column_map(map: &'static ColumnMap) -> Option<&'static ColumnMap> {
        Some(map)
    }
}

#[diagnostic::do_not_recommend]
impl Distinct for Dynamic {}

#[diagnostic::do_not_recommend]
#[inline_lanes]
impl<T: Part> Find<T> for Dynamic {
    fn slot<L: Lanes>(slots: &mut DynamicSlots<L>) -> &mut WideOf<T, L> {
        slots.value_mut::<T>()
    }
}
