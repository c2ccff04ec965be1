//! Finding the particles of one emitter without reading those of all the others.

/// Marks an entry whose particle has been removed.
const REMOVED: u32 = u32::MAX;

/// The rows of a pool, sorted by `Owner`. It stays right only while rows are moved through [`move_row`](Self::move_row).
pub(super) struct OwnerIndex {
    /// An owner and a row.
    entries: Vec<(u32, u32)>,
    entry_of_row: Vec<u32>,
}

impl OwnerIndex {
    pub fn new(owners: &[u32]) -> Self {
        let mut entries: Vec<_> = owners.iter().copied().zip(0..).collect();
        entries.sort_unstable();
        let mut entry_of_row = vec![0; owners.len()];
        entries.iter().zip(0..).for_each(|(&(_, row), index)| entry_of_row[row as usize] = index);
        Self { entries, entry_of_row }
    }

    /// Forgets the rows of `owner`, and returns them in rising order.
    pub fn take_rows(&mut self, owner: u32) -> Vec<usize> {
        let first = self.entries.partition_point(|entry| entry.0 < owner);
        let own = self.entries[first..].iter_mut().take_while(|entry| entry.0 == owner);
        let rows = own.map(|entry| std::mem::replace(&mut entry.1, REMOVED)).filter(|&row| row != REMOVED);
        let mut rows: Vec<_> = rows.map(|row| row as usize).collect();
        rows.sort_unstable();
        rows
    }

    pub fn move_row(&mut self, to: usize, from: usize) {
        let index = self.entry_of_row[from];
        self.entries[index as usize].1 = to as u32;
        self.entry_of_row[to] = index;
    }
}

/// How many owners are tested together. The test has no branch, so it is compiled to SIMD.
const SEARCH_CHUNK: usize = 32;

/// The index of the last of `values` that is in `range`.
pub(super) fn last_within(values: &[u32], range: &std::ops::Range<u32>) -> Option<usize> {
    let is_within = |value: &u32| value.wrapping_sub(range.start) < range.end - range.start;
    let has_none = |chunk: &&[u32; SEARCH_CHUNK]| !chunk.iter().fold(false, |any, value| any | is_within(value));
    let skipped = values.as_rchunks().1.iter().rev().take_while(has_none).count() * SEARCH_CHUNK;
    values[..values.len() - skipped].iter().rposition(is_within)
}
