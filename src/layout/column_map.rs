//! A layout that is made at run time, with a quick way to find each part's columns.

use super::pose_action::PoseAction;
use super::table::{Entry, MAX_PARTS, Table};
use crate::{Error, inline_lanes};
use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

/// The most columns of a layout that is made at run time. Each of its events holds this many words.
pub(crate) const MAX_DYNAMIC_COLUMNS: usize = 64;

const BUCKETS: usize = 256;

/// A table, with a perfect hash of its parts' keys.
///
/// A look-up has no branch and depends only on the map, so the optimiser moves it out of a loop over batches.
#[derive(Debug)]
pub struct ColumnMap {
    multiplier: u64,
    keys: [u64; BUCKETS],
    first_columns: [u8; BUCKETS],
    pub(crate) turned_by: PoseAction,
    pub(crate) table: Table,
}

impl ColumnMap {
    /// The map for these parts, which must be distinct.
    ///
    /// Equal layouts share one map, which is never freed.
    pub(crate) fn of(parts: &[Entry]) -> Result<&'static Self, Error> {
        static MAPS: LazyLock<Mutex<HashMap<Vec<u64>, &'static ColumnMap>>> = LazyLock::new(Mutex::default);
        let at_most = |name, value: usize, limit: usize| {
            (value <= limit).then_some(()).ok_or(Error::TooLarge { name, value: value as u64, limit: limit as u64 })
        };
        at_most("the number of parts in a particle", parts.len(), MAX_PARTS)?;
        at_most(
            "the number of bytes in a particle",
            parts.iter().map(|part| 4 * part.columns).sum(),
            4 * MAX_DYNAMIC_COLUMNS,
        )?;
        let mut maps = MAPS.lock().unwrap_or_else(PoisonError::into_inner);
        let identity = parts.iter().flat_map(|part| [part.key, part.columns as u64]).collect();
        Ok(maps.entry(identity).or_insert_with(|| Box::leak(Box::new(Self::new(Table::of(parts))))))
    }

    pub(crate) fn empty() -> &'static Self {
        Self::of(&[]).expect("no parts are within the limits")
    }

    fn new(table: Table) -> Self {
        let multipliers = (0..1 << 16).map(|round: u64| (2 * round + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        { multipliers }.find_map(|multiplier| Self::hashed(table, multiplier)).expect("the parts are distinct")
    }

    /// The map, unless two parts fall in one bucket.
    fn hashed(table: Table, multiplier: u64) -> Option<Self> {
        let mut keys = [0; BUCKETS];
        let mut first_columns = [0; BUCKETS];
        for part in table.entries() {
            let bucket = bucket(part.key, multiplier);
            if std::mem::replace(&mut keys[bucket], part.key) != 0 {
                return None;
            }
            first_columns[bucket] = part.first as u8;
        }
        Some(Self { multiplier, keys, first_columns, turned_by: table.turned_by(), table })
    }
}

#[inline_lanes]
impl ColumnMap {
    pub(crate) fn has(&self, key: u64) -> bool {
        self.keys[bucket(key, self.multiplier)] == key
    }

    /// The first column of a part. If the layout lacks that part, it is the first column of some other part.
    pub(crate) fn first_column(&self, key: u64) -> usize {
        usize::from(self.first_columns[bucket(key, self.multiplier)]) % MAX_DYNAMIC_COLUMNS
    }
}

#[inline(always)]
fn bucket(key: u64, multiplier: u64) -> usize {
    (key.wrapping_mul(multiplier) >> 56) as usize
}

/// The words of one particle of such a layout.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub(crate) map: &'static ColumnMap,
    pub(crate) words: [u32; MAX_DYNAMIC_COLUMNS],
}
