//! A layout that is made at run time, with a quick way to find each part's columns.

use super::pose_action::PoseAction;
use super::table::{Entry, MAX_PARTS, Table};
use crate::{Error, inline_lanes};
use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

/// The most columns of a layout that is made at run time. Each of its events holds this many words.
pub(crate) const MAX_DYNAMIC_COLUMNS: usize = 64;

const BUCKETS: usize = 256;

/// An odd number, whose products differ in their high bits.
const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;

/// A table, with a perfect hash of its parts' keys.
///
/// A look-up has no branch and depends only on the map, so the optimiser moves it out of a loop over batches.
#[derive(Debug)]
pub struct ColumnMap {
    multiplier: u64,
    /// The [`tag`] of a key plus its first column, or zero.
    ///
    /// One load gives both, so a look-up behind a test for the part can leave the loop too. See `benches/file.rs`.
    buckets: [u64; BUCKETS],
    pub(crate) turned_by: PoseAction,
    pub(crate) table: Table,
}

impl ColumnMap {
    /// The map for these parts, which must be distinct.
    pub(crate) fn of(parts: &[Entry]) -> Result<&'static Self, Error> {
        let at_most = |name, value: usize, limit: usize| {
            (value <= limit).then_some(()).ok_or(Error::TooLarge { name, value: value as u64, limit: limit as u64 })
        };
        let columns: usize = parts.iter().map(|part| part.columns).sum();
        at_most("the number of parts in a particle", parts.len(), MAX_PARTS)?;
        at_most("the number of bytes in a particle", 4 * columns, 4 * MAX_DYNAMIC_COLUMNS)?;
        Ok(Self::shared(Table::of(parts), &[]))
    }

    pub(crate) fn empty() -> &'static Self {
        Self::shared(Table::EMPTY, &[])
    }

    /// The same columns, in which the first key of each pair also finds the part with the second.
    pub(crate) fn with_aliases(&self, aliases: &[(u64, u64)]) -> &'static Self {
        let known = aliases.iter().filter(|&&(_, key)| self.has(key));
        Self::shared(self.table, &Vec::from_iter(known.map(|&(alias, key)| (alias, self.first_column(key)))))
    }

    /// Equal layouts share one map, which is never freed. `more` has more keys, with their first columns.
    fn shared(table: Table, more: &[(u64, usize)]) -> &'static Self {
        type Keys = Vec<(u64, usize)>;
        static MAPS: LazyLock<Mutex<HashMap<Keys, &'static ColumnMap>>> = LazyLock::new(Mutex::default);
        let keys = table.entries().iter().map(|part| (part.key, part.first)).chain(more.iter().copied()).collect();
        let mut maps = MAPS.lock().unwrap_or_else(PoisonError::into_inner);
        maps.entry(keys).or_insert_with_key(|keys| {
            let mut multipliers = (0..1 << 16).map(|round: u64| (2 * round + 1).wrapping_mul(SCATTER));
            let map = multipliers.find_map(|multiplier| Self::hashed(table, keys, multiplier));
            Box::leak(Box::new(map.expect("the keys are distinct")))
        })
    }

    /// The map, unless two keys fall in one bucket.
    fn hashed(table: Table, keys: &[(u64, usize)], multiplier: u64) -> Option<Self> {
        let turned_by = table.turned_by();
        let mut map = Self { multiplier, buckets: [0; BUCKETS], turned_by, table };
        for &(key, first) in keys {
            if std::mem::replace(&mut map.buckets[bucket(key, multiplier)], tag(key) | first as u64) != 0 {
                return None;
            }
        }
        Some(map)
    }
}

#[inline_lanes]
impl ColumnMap {
    pub(crate) fn has(&self, key: u64) -> bool {
        self.buckets[bucket(key, self.multiplier)] ^ tag(key) < MAX_DYNAMIC_COLUMNS as u64
    }

    /// The first column of a part. If the layout lacks that part, it is the first column of some other part.
    pub(crate) fn first_column(&self, key: u64) -> usize {
        self.buckets[bucket(key, self.multiplier)] as usize % MAX_DYNAMIC_COLUMNS
    }
}

#[inline(always)]
fn bucket(key: u64, multiplier: u64) -> usize {
    (key.wrapping_mul(multiplier) >> 56) as usize
}

/// A hash of a key, with no bits where a column goes.
#[inline(always)]
fn tag(key: u64) -> u64 {
    key.wrapping_mul(SCATTER) & !(MAX_DYNAMIC_COLUMNS as u64 - 1)
}

/// The words of one particle of such a layout.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub(crate) map: &'static ColumnMap,
    pub(crate) words: [u32; MAX_DYNAMIC_COLUMNS],
}
