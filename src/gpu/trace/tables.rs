//! The tables that lane code looks things up in, laid out for the device.

use crate::gpu::records::RESIDENT;
use std::sync::Arc;

/// A table of up to this many words is sent with every step. A longer one stays on the device.
const MAX_SMALL_WORDS: usize = 1024;

/// Where a table is in the CPU's memory, and where its copy starts on the device.
#[derive(Clone, Copy, Debug, PartialEq)]
struct TableEntry {
    address: usize,
    len: usize,
    start: usize,
}

impl TableEntry {
    fn new(table: &[u32], start: usize) -> Self {
        Self { address: table.as_ptr().addr(), len: table.len(), start }
    }

    fn matches(&self, table: &[u32]) -> bool {
        *self == Self::new(table, self.start)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Tables {
    /// The words that are sent with this step.
    pub data: Vec<u32>,
    /// The large tables. The device's copy is valid as long as this is the same allocation.
    pub resident: Arc<Vec<u32>>,
    pinned: Vec<TableEntry>,
    /// The large tables of this recording.
    large: Vec<TableEntry>,
    /// The large tables of the previous recording that do not need to be compared again.
    unchanged: Vec<TableEntry>,
    /// The shared tables of this recording and of the one before. While they are held, they cannot change or move.
    shared: [Vec<Arc<[f32]>>; 2],
}

impl Tables {
    /// Makes the next recording read the large tables again, because parameters may have changed.
    pub fn invalidate(&mut self) {
        self.large.retain(|entry| self.shared[0].iter().any(|table| entry.matches(bytemuck::cast_slice(table))));
    }

    pub(super) fn begin(&mut self) {
        std::mem::swap(&mut self.large, &mut self.unchanged);
        self.shared.swap(0, 1);
        self.shared[0].clear();
        self.large.clear();
        self.pinned.clear();
        self.data.clear();
    }

    pub(super) fn end(&mut self) {
        self.shared[1].clear();
        let used = self.large_words();
        if self.resident.len() > used {
            self.resident = Arc::new(self.resident[..used].to_vec());
        }
    }

    /// Records that `table` need not be read again after a tuning.
    pub(super) fn share(&mut self, table: &Arc<[f32]>) {
        if !self.shared[0].iter().any(|held| Arc::ptr_eq(held, table)) {
            self.shared[0].push(table.clone());
        }
    }

    /// Sends `words` with this step, and returns where they start.
    pub(super) fn send(&mut self, words: &[u32]) -> u32 {
        self.data.extend_from_slice(words);
        (self.data.len() - words.len()) as u32
    }

    /// Sends a table of any size that changes from step to step. It must not change until the recording ends.
    pub(super) fn pin(&mut self, table: &[u32]) -> u32 {
        self.pinned.push(TableEntry::new(table, self.data.len()));
        self.send(table)
    }

    /// Returns the offset at which the shader will find `table`.
    pub(super) fn place(&mut self, table: &[u32]) -> u32 {
        if let Some(pinned) = self.pinned.iter().find(|pinned| pinned.matches(table)) {
            pinned.start as u32
        } else if table.len() > MAX_SMALL_WORDS {
            self.place_resident(table) as u32 | RESIDENT
        } else if self.data.ends_with(table) {
            (self.data.len() - table.len()) as u32
        } else {
            self.send(table)
        }
    }

    fn place_resident(&mut self, table: &[u32]) -> usize {
        if let Some(entry) = self.large.iter().find(|entry| entry.matches(table)) {
            return entry.start;
        }
        let entry = TableEntry::new(table, self.large_words());
        if !self.unchanged.contains(&entry) && !self.resident[entry.start..].starts_with(table) {
            self.resident = Arc::new([&self.resident[..entry.start], table].concat());
            self.unchanged.clear();
        }
        self.large.push(entry);
        entry.start
    }

    fn large_words(&self) -> usize {
        self.large.last().map_or(0, |last| last.start + last.len)
    }
}
