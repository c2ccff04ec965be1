//! A layout as plain data, for code that need not be generic over it.

use super::Value;
use super::pose_action::PoseAction;
use crate::Part;

pub(crate) const MAX_PARTS: usize = 32;
pub(crate) const MAX_COLUMNS: usize = 4 * MAX_PARTS;

/// A layout's parts, in column order.
#[derive(Clone, Copy, Debug)]
pub struct Table {
    entries: [Entry; MAX_PARTS],
    parts: usize,
    columns: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub key: u64,
    pub name: &'static str,
    pub first: usize,
    pub columns: usize,
    pub floats: bool,
    pub pose: PoseAction,
    /// The key of the part that this one copies at the end of birth.
    pub records: Option<u64>,
    pub default: fn() -> [u32; 4],
    /// The full name of its Rust type.
    pub type_name: fn() -> &'static str,
}

impl Entry {
    const BLANK: Self = Self {
        key: 0,
        name: "",
        first: 0,
        columns: 0,
        floats: false,
        pose: PoseAction::None,
        records: None,
        default: || [0; 4],
        type_name: || "",
    };

    /// The part `T`, starting at column 0.
    pub const fn of<T: Part>() -> Self {
        Self {
            key: T::KEY,
            name: T::NAME,
            first: 0,
            columns: T::Value::COLUMNS,
            floats: T::Value::FLOATS,
            pose: T::POSE,
            records: T::RECORDS,
            default: || T::default_value().to_words(),
            type_name: std::any::type_name::<T>,
        }
    }
}

impl Table {
    pub(super) const EMPTY: Self = Self { entries: [Entry::BLANK; MAX_PARTS], parts: 0, columns: 0 };

    /// These parts, one after another. There must be no more than [`MAX_PARTS`].
    pub(super) fn of(parts: &[Entry]) -> Self {
        let mut table = Self::EMPTY;
        for part in parts {
            table.entries[table.parts] = Entry { first: table.columns, ..*part };
            table.parts += 1;
            table.columns += part.columns;
        }
        table
    }

    /// This table with `T` in front.
    pub(super) const fn prepend<T: Part>(mut self) -> Self {
        assert!(self.parts < MAX_PARTS, "a particle holds at most 32 parts");
        let columns = T::Value::COLUMNS;
        let mut index = self.parts;
        while index > 0 {
            self.entries[index] = self.entries[index - 1];
            self.entries[index].first += columns;
            index -= 1;
        }
        self.entries[0] = Entry::of::<T>();
        Self { parts: self.parts + 1, columns: self.columns + columns, ..self }
    }

    pub(crate) const fn entries(&self) -> &[Entry] {
        self.entries.split_at(self.parts).0
    }

    pub(crate) const fn columns(&self) -> usize {
        self.columns
    }

    pub(crate) const fn first_column(&self, key: u64) -> Option<usize> {
        let mut index = 0;
        while index < self.parts {
            if self.entries[index].key == key {
                return Some(self.entries[index].first);
            }
            index += 1;
        }
        None
    }

    /// The part that holds the rotation which a pose gives to a particle.
    pub(crate) const fn turned_by(&self) -> PoseAction {
        if self.has_action(PoseAction::Orientation) {
            PoseAction::Orientation
        } else if self.has_action(PoseAction::Angle) {
            PoseAction::Angle
        } else {
            PoseAction::None
        }
    }

    const fn has_action(&self, action: PoseAction) -> bool {
        let mut index = 0;
        while index < self.parts && !self.entries[index].pose.is(action) {
            index += 1;
        }
        index < self.parts
    }

    /// The first column of each part that is a point.
    pub(crate) fn point_columns(&self) -> impl Iterator<Item = usize> {
        self.entries().iter().filter(|entry| entry.pose == PoseAction::Point).map(|entry| entry.first)
    }

    /// The part that holds `column`.
    pub(crate) fn part_of(&self, column: usize) -> &Entry {
        self.entries().iter().rfind(|part| part.first <= column).expect("the first part starts at column 0")
    }

    /// A particle with every part at its default, as one word for each column.
    pub(crate) fn default_row(&self) -> Vec<u32> {
        self.default_words().collect()
    }

    pub(crate) fn default_words(&self) -> impl Iterator<Item = u32> {
        self.entries().iter().flat_map(|entry| (entry.default)().into_iter().take(entry.columns))
    }
}
