//! Lasting memory for many systems in few buffers, so that one dispatch can reach them all.

use super::device::Device;
use super::memory::{Memory, STORAGE};
use crate::Error;
use crate::device::lock::lock;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Weak};

/// Blocks start at a multiple of this many words, which is a whole cache line.
pub(crate) const ALIGNMENT: usize = 32;

/// The words of a shared buffer: from 256 KiB to 128 MiB.
const ARENA_WORDS: Range<usize> = 1 << 16..1 << 25;

#[derive(Debug)]
pub(crate) struct Heap {
    name: &'static str,
    arenas: Mutex<Vec<Weak<Arena>>>,
}

/// One buffer. It is freed with its last block.
#[derive(Debug)]
struct Arena {
    memory: Arc<Memory>,
    /// In order, and never touching one another.
    free: Mutex<Vec<Range<usize>>>,
    /// Whether a larger one has been made for its blocks to move to.
    is_outgrown: AtomicBool,
}

/// A range of words. It may hold what an earlier block left there.
#[derive(Debug)]
pub(crate) struct Block {
    arena: Arc<Arena>,
    words: Range<usize>,
}

impl Heap {
    /// `name` says what it holds, in errors and to graphics debuggers.
    pub fn new(name: &'static str) -> Self {
        Self { name, arenas: Mutex::default() }
    }

    pub fn allocate(&self, device: &Device, words: usize) -> Result<Arc<Block>, Error> {
        device.check_words(self.name, words as u64)?;
        let largest = ARENA_WORDS.end.min(device.largest_words());
        let take = |arena: &Arc<Arena>| arena.take(words.max(1).next_multiple_of(ALIGNMENT));
        if words > largest / 4 {
            let arena = self.new_arena(device, words)?;
            lock(&arena.free).clear();
            return Ok(Arc::new(Block { arena, words: 0..words }));
        }
        let mut arenas = lock(&self.arenas);
        arenas.retain(|arena| arena.strong_count() > 0);
        let alive: Vec<_> = arenas.iter().filter_map(Weak::upgrade).collect();
        if let Some(block) = alive.iter().filter(|arena| !arena.is_outgrown.load(Ordering::Relaxed)).find_map(take) {
            return Ok(block);
        }
        let small = || alive.iter().filter(|arena| arena.memory.words() < largest);
        let wanted = 2 * (words + small().map(|arena| arena.used()).sum::<usize>());
        let arena = self.new_arena(device, wanted.next_power_of_two().max(ARENA_WORDS.start).min(largest))?;
        small().for_each(|arena| arena.is_outgrown.store(true, Ordering::Relaxed));
        arenas.push(Arc::downgrade(&arena));
        Ok(take(&arena).expect("the arena was made large enough"))
    }

    fn new_arena(&self, device: &Device, words: usize) -> Result<Arc<Arena>, Error> {
        let memory = Memory::new(device, self.name, words, STORAGE)?;
        Ok(Arc::new(Arena { memory, free: Mutex::new(Vec::from_iter(Some(0..words))), is_outgrown: false.into() }))
    }
}

impl Arena {
    fn take(self: &Arc<Self>, words: usize) -> Option<Arc<Block>> {
        let mut free = lock(&self.free);
        let index = free.iter().position(|range| range.len() >= words)?;
        let start = free[index].start;
        free[index].start += words;
        if free[index].is_empty() {
            free.remove(index);
        }
        Some(Arc::new(Block { arena: self.clone(), words: start..start + words }))
    }

    fn used(&self) -> usize {
        self.memory.words() - lock(&self.free).iter().map(Range::len).sum::<usize>()
    }
}

impl Block {
    pub fn memory(&self) -> &Arc<Memory> {
        &self.arena.memory
    }

    /// The index of its first word in its buffer.
    pub fn start(&self) -> u32 {
        self.words.start as u32
    }

    pub fn words(&self) -> usize {
        self.words.len()
    }

    /// Whether its owner should move to a new block, to share a buffer with the others again.
    pub fn is_outgrown(&self) -> bool {
        self.arena.is_outgrown.load(Ordering::Relaxed)
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        let mut free = lock(&self.arena.free);
        let index = free.partition_point(|range| range.start < self.words.start);
        free.insert(index, self.words.clone());
        free.dedup_by(|next, range| {
            let touches = range.end == next.start;
            if touches {
                range.end = next.end;
            }
            touches
        });
    }
}
