//! The tables that lane code looks things up in, laid out for the device.

use std::sync::Arc;

/// A table of up to this many words is sent with every step. A longer one stays on the device.
const SMALL: usize = 1024;

/// Set in the start of a table that lies in [`Tables::resident`].
pub(super) const RESIDENT: u32 = 1 << 31;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Placed {
    address: usize,
    len: usize,
    start: usize,
}

impl Placed {
    fn new(table: &[u32], start: usize) -> Self {
        Self { address: table.as_ptr().addr(), len: table.len(), start }
    }

    fn is(&self, table: &[u32]) -> bool {
        *self == Self::new(table, self.start)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Tables {
    /// What is sent with this step.
    pub data: Vec<u32>,
    /// The large tables. While this is the same allocation, the device's copy is good.
    pub resident: Arc<Vec<u32>>,
    pinned: Vec<Placed>,
    /// The large tables of this recording, and those of the last that need not be compared again.
    large: Vec<Placed>,
    trusted: Vec<Placed>,
}

impl Tables {
    /// Has the next recording read the large tables again, since parameters may have changed.
    pub fn distrust(&mut self) {
        self.large.clear();
    }

    pub(super) fn begin(&mut self) {
        std::mem::swap(&mut self.large, &mut self.trusted);
        self.large.clear();
        self.pinned.clear();
        self.data.clear();
    }

    pub(super) fn end(&mut self) {
        let used = self.large_words();
        if self.resident.len() > used {
            self.resident = Arc::new(self.resident[..used].to_vec());
        }
    }

    /// Sends `words` with this step, and returns where they start.
    pub(super) fn send(&mut self, words: &[u32]) -> u32 {
        self.data.extend_from_slice(words);
        (self.data.len() - words.len()) as u32
    }

    /// Sends a table of any size that differs from step to step, and stays as it is until the recording ends.
    pub(super) fn pin(&mut self, table: &[u32]) -> u32 {
        self.pinned.push(Placed::new(table, self.data.len()));
        self.send(table)
    }

    /// Where the shader will find `table`.
    pub(super) fn place(&mut self, table: &[u32]) -> u32 {
        if let Some(pinned) = self.pinned.iter().find(|pinned| pinned.is(table)) {
            pinned.start as u32
        } else if table.len() > SMALL {
            self.keep(table) as u32 | RESIDENT
        } else if self.data.ends_with(table) {
            (self.data.len() - table.len()) as u32
        } else {
            self.send(table)
        }
    }

    fn keep(&mut self, table: &[u32]) -> usize {
        if let Some(placed) = self.large.iter().find(|placed| placed.is(table)) {
            return placed.start;
        }
        let placed = Placed::new(table, self.large_words());
        if !self.trusted.contains(&placed) && !self.resident[placed.start..].starts_with(table) {
            self.resident = Arc::new([&self.resident[..placed.start], table].concat());
            self.trusted.clear();
        }
        self.large.push(placed);
        placed.start
    }

    fn large_words(&self) -> usize {
        self.large.last().map_or(0, |last| last.start + last.len)
    }
}
