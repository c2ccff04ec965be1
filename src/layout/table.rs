//! A layout as plain data, for code that need not be generic over it.

use super::Value;
use super::pose_action::PoseAction;
use crate::Part;

const MAX_PARTS: usize = 32;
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
    pub default: fn() -> [u32; 4],
}

impl Table {
    pub(super) const EMPTY: Self = {
        let blank =
            Entry { key: 0, name: "", first: 0, columns: 0, floats: false, pose: PoseAction::None, default: || [0; 4] };
        Self { entries: [blank; MAX_PARTS], parts: 0, columns: 0 }
    };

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
        let default = || T::default_value().to_words();
        self.entries[0] =
            Entry { key: T::KEY, name: T::NAME, first: 0, columns, floats: T::Value::FLOATS, pose: T::POSE, default };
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

    pub(crate) const fn has_action(&self, action: PoseAction) -> bool {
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
        self.entries().iter().flat_map(|entry| (entry.default)().into_iter().take(entry.columns)).collect()
    }
}
