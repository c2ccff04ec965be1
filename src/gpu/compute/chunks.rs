//! Memory for one recording. It is handed out first, and its buffers are made when their sizes are known.

use super::device::Device;
use super::memory::{Memory, STORAGE};
use crate::Error;
use std::sync::Arc;
use wgpu::BufferUsages;

/// A buffer is kept for this many recordings that need under a quarter of it.
const RECORDINGS_TO_SHRINK: u32 = 120;

/// What is handed out starts at a multiple of this many words.
const ALIGNMENT: usize = 4;

/// Things that are bound together cannot be in the same buffer, so each kind has its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ChunkKind {
    /// What shaders call `data`.
    Data,
    JobTables,
    /// The two lists that a sort alternates between.
    Entries,
    OtherEntries,
    Instances,
}

impl ChunkKind {
    pub const ALL: [Self; 5] = [Self::Data, Self::JobTables, Self::Entries, Self::OtherEntries, Self::Instances];

    fn name_and_usage(self) -> (&'static str, BufferUsages) {
        match self {
            Self::Data => ("the data of a frame", STORAGE),
            Self::JobTables => ("the jobs of a frame", BufferUsages::UNIFORM),
            Self::Entries | Self::OtherEntries => ("sorting these particles", STORAGE),
            Self::Instances => ("instances", STORAGE | BufferUsages::VERTEX | BufferUsages::INDIRECT),
        }
    }
}

#[derive(Debug)]
pub(super) struct Chunks {
    kind: ChunkKind,
    /// The most words in a buffer.
    largest: usize,
    /// The words that this recording needs in each buffer.
    used: Vec<usize>,
    /// Each with the number of recordings for which it has been too large.
    buffers: Vec<(Arc<Memory>, u32)>,
}

impl Chunks {
    pub fn new(kind: ChunkKind, largest: usize) -> Self {
        Self { kind, largest, used: Vec::new(), buffers: Vec::new() }
    }

    /// Returns the index of a buffer, and where the words start in it. One buffer must be able to hold them.
    pub fn allocate(&mut self, words: usize) -> (usize, usize) {
        let words = words.next_multiple_of(ALIGNMENT);
        if self.used.last().is_none_or(|used| used + words > self.largest) {
            self.used.push(0);
        }
        let index = self.used.len() - 1;
        self.used[index] += words;
        (index, self.used[index] - words)
    }

    /// Makes the buffers hold what has been handed out, and `extra` words after it.
    pub fn create_buffers(&mut self, device: &Device, extra: usize) -> Result<(), Error> {
        let (name, usage) = self.kind.name_and_usage();
        for (index, (memory, oversized_for)) in self.buffers.iter_mut().enumerate() {
            let needed = self.used.get(index).map_or(0, |used| (used + extra).max(1 << 10));
            *oversized_for = if needed < memory.words() / 4 { *oversized_for + 1 } else { 0 };
        }
        for (index, used) in self.used.iter().enumerate() {
            let needed = used + extra;
            let fits = |(memory, oversized_for): &(Arc<Memory>, u32)| {
                memory.words() >= needed && *oversized_for <= RECORDINGS_TO_SHRINK
            };
            if !self.buffers.get(index).is_some_and(fits) {
                let words = (needed + needed / 2).min(self.largest + extra);
                let buffer = (Memory::new(device, name, words, usage)?, 0);
                self.buffers.splice(index..self.buffers.len().min(index + 1), [buffer]);
            }
        }
        while self.buffers.len() > self.used.len() && self.buffers.pop_if(|it| it.1 > RECORDINGS_TO_SHRINK).is_some() {}
        Ok(())
    }

    pub fn memory(&self, index: usize) -> &Arc<Memory> {
        &self.buffers[index].0
    }

    pub fn clear(&mut self) {
        self.used.clear();
    }
}
