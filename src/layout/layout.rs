//! Where a layout keeps its parts, whether that is known at compile time or only at run time.

use super::Value;
use super::access::{Reader, Writer};
use super::column_map::{ColumnMap, Row};
use super::column_set::ColumnSet;
use super::list::List;
use super::particle::{column_of, columns, is_dynamic, table};
use super::table::Table;
use crate::{Part, Particle, inline_lanes};

/// The columns of a `P`. Unless `P` is [`Dynamic`](super::Dynamic), it takes no memory and its answers are constants.
pub(crate) struct Layout<P: Particle>(pub <P::Parts as List>::Map);

impl<P: Particle> Copy for Layout<P> {}

#[inline_lanes]
impl<P: Particle> Clone for Layout<P> {
    fn clone(&self) -> Self {
        *self
    }
}

#[inline_lanes]
impl<P: Particle> Layout<P> {
    /// The layout that the type gives. A dynamic one then has no parts.
    pub fn of_type() -> Self {
        Self(P::Parts::map_of_type())
    }

    /// Like [`of_type`](Self::of_type), for a type that the user has chosen. A dynamic one does not compile.
    pub fn of_static_type() -> Self {
        const { assert!(!P::Parts::IS_DYNAMIC, "only an effect file has a `Dynamic` layout: list the parts instead") };
        Self::of_type()
    }

    /// The map of a dynamic layout.
    pub fn column_map(self) -> Option<&'static ColumnMap> {
        P::Parts::column_map(self.0)
    }

    pub fn table(self) -> &'static Table {
        match self.column_map() {
            Some(map) => &map.table,
            None => table::<P>(),
        }
    }

    #[cfg(feature = "gpu")]
    pub fn erased(self) -> ErasedLayout {
        ErasedLayout { table: self.table(), map: self.column_map() }
    }

    pub fn columns(self) -> usize {
        if const { is_dynamic::<P>() } { self.table().columns() } else { columns::<P>() }
    }

    /// The first column of `T`, if it has that part.
    pub fn column_of<T: Part>(self) -> Option<usize> {
        if const { is_dynamic::<P>() }
            && let Some(map) = self.column_map()
        {
            return if map.has(T::KEY) { Some(map.first_column(T::KEY)) } else { None };
        }
        column_of::<P, T>()
    }

    /// The columns of `T`. There are none if it lacks that part.
    pub fn columns_of<T: Part>(self) -> ColumnSet {
        self.column_of::<T>().map_or(ColumnSet::default(), |first| ColumnSet::range(first, T::Value::COLUMNS))
    }

    pub fn has<T: Part>(self) -> bool {
        self.column_of::<T>().is_some()
    }

    /// Reads one part from a particle's words, given by column.
    pub fn read_part<T: Part>(self, word: impl Fn(usize) -> u32) -> Option<T::Value> {
        let first = self.column_of::<T>()?;
        let at = |index| if index < T::Value::COLUMNS { word(first + index) } else { 0 };
        Some(Value::from_words([at(0), at(1), at(2), at(3)]))
    }

    /// Writes one part as words, by column. A part that the layout lacks is skipped.
    pub fn write_part<T: Part>(self, value: T::Value, mut put: impl FnMut(usize, u32)) {
        let Some(first) = self.column_of::<T>() else { return };
        let words = value.to_words();
        for (index, &word) in words[..T::Value::COLUMNS].iter().enumerate() {
            put(first + index, word);
        }
    }

    /// Builds a particle from its words.
    pub fn read(self, word: impl Fn(usize) -> u32) -> P {
        let Some(map) = self.column_map() else { return P::gather(&Words(self, word)) };
        let mut row = Row { map, words: [0; _] };
        (0..self.columns()).for_each(|column| row.words[column] = word(column));
        P::from_row(row)
    }

    /// A copy of `particle` with another value of `T`, if it has that part.
    #[cfg(feature = "gpu")]
    pub fn with_part<T: Part>(self, particle: &P, value: T::Value) -> P {
        let mut row = [0; super::table::MAX_COLUMNS];
        self.write(particle, |column, word| row[column] = word);
        self.write_part::<T>(value, |column, word| row[column] = word);
        self.read(|column| row[column])
    }

    /// Writes `particle` as words of this layout. Parts that this layout lacks are skipped.
    pub fn write(self, particle: &impl Particle, mut put: impl FnMut(usize, u32)) {
        let Some(row) = particle.as_row() else { return particle.scatter(&mut Words(self, put)) };
        for part in row.map.table.entries() {
            if let Some(first) = self.table().first_column(part.key) {
                (0..part.columns).for_each(|index| put(first + index, row.words[part.first + index]));
            }
        }
    }
}

/// A [`Layout`] without its type.
#[cfg(feature = "gpu")]
#[derive(Clone, Copy)]
pub(crate) struct ErasedLayout {
    pub table: &'static Table,
    pub map: Option<&'static ColumnMap>,
}

struct Words<P: Particle, F>(Layout<P>, F);

#[inline_lanes]
impl<P: Particle, F: Fn(usize) -> u32> Reader for Words<P, F> {
    fn read<T: Part>(&self) -> T {
        T::from_value(self.0.read_part::<T>(|column| self.1(column)).unwrap_or_else(T::default_value))
    }
}

#[inline_lanes]
impl<P: Particle, F: FnMut(usize, u32)> Writer for Words<P, F> {
    fn write<T: Part>(&mut self, part: &T) {
        self.0.write_part::<T>(part.value(), |column, word| self.1(column, word));
    }
}
