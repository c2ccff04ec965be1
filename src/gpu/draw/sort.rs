//! Sorts a system's particles on the device, across all its pages.

use super::recorder::SORTING;
use crate::Error;
use crate::gpu::Gpu;
use crate::gpu::compute::device::THREADS;
use crate::gpu::compute::program::{Program, ShaderSpec, WRITE};
use crate::gpu::compute::recorder::{Place, Recorder};
use crate::gpu::compute::{Binding, ChunkKind};
use crate::gpu::records::{DIGITS, DrawHeader, PARTITION_SIZE};
use crate::gpu::step::jobs::Jobs;
use crate::gpu::step::store::Store;
use std::sync::Arc;

pub(super) const SORTED: &str = "sorting these particles";

const MERGE: ShaderSpec = ShaderSpec {
    label: "motes merge",
    files: shaders!["order", "merge"],
    bindings: &[WRITE],
    kernels: &["merge_tiles"],
    depth: None,
};

const RADIX: ShaderSpec = ShaderSpec {
    label: "motes sort",
    files: shaders!["state", "sort"],
    bindings: &[WRITE, WRITE, WRITE, WRITE],
    kernels: &["count_digits", "sum_digits", "scatter", "change_keys", "write_ranks"],
    depth: None,
};

/// Each particle searches every tile, so the work for each grows with their number.
const MAX_MERGED: u32 = 8192;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Method {
    /// Tiles are sorted in workgroup memory, and then merged.
    Merge,
    /// A radix sort by the main key, after which a few ties are put in order.
    MainKey,
    /// A radix sort by each key in turn.
    EachKey,
}

pub(super) struct Sort {
    method: Method,
    max_len: u32,
    key_count: u32,
    /// The buffer of its entries, and where they start in it.
    entries: (usize, usize),
}

impl Sort {
    /// Builds the programs for a system with this capacity.
    pub fn preload(gpu: &Gpu, capacity: u32) -> Result<(), Error> {
        gpu.program(&MERGE, "")?;
        if capacity > MAX_MERGED { gpu.program(&RADIX, "").map(drop) } else { Ok(()) }
    }

    /// `room` is the most words of scratch that it can have.
    pub fn new(
        store: &Store,
        recorder: &mut Recorder,
        DrawHeader { max_len, key_count, .. }: DrawHeader,
        has_few_ties: bool,
        room: usize,
    ) -> Result<Self, Error> {
        let with = |method| Self { method, max_len, key_count, entries: (0, 0) };
        let is_one_page = store.pages[1..].iter().all(|page| page.max_len == 0);
        let suits =
            [(Method::Merge, is_one_page && max_len <= MAX_MERGED), (Method::MainKey, has_few_ties && key_count == 2)];
        let method = suits.into_iter().find(|&(method, suits)| suits && with(method).scratch_words() <= room);
        let sort = with(method.map_or(Method::EachKey, |(method, _)| method));

        let words = if sort.method == Method::Merge { 0 } else { 2 * max_len as usize };
        store.gpu.device().check_words(SORTED, words as u64)?;
        store.gpu.device().check_groups(SORTED, max_len.div_ceil(PARTITION_SIZE))?;
        recorder.allocate(ChunkKind::OtherEntries, words);
        Ok(Self { entries: recorder.allocate(ChunkKind::Entries, words), ..sort })
    }

    /// The words for each particle that come before its rank, and those with its rank.
    fn words_per_particle(&self) -> (u32, u32) {
        match self.method {
            Method::Merge => (4, 5),
            Method::MainKey => (1, 2),
            // The keys have been used when the ranks are written.
            Method::EachKey => (0, (self.key_count - 1).max(1)),
        }
    }

    pub fn scratch_words(&self) -> usize {
        let digit_counts = (1 + self.max_len.div_ceil(PARTITION_SIZE)) * DIGITS;
        let lists = self.words_per_particle().1 as usize * self.max_len as usize;
        1 + lists + if self.method == Method::Merge { 0 } else { digit_counts as usize }
    }

    /// Adds its own fields to `header`. Its scratch starts at `start`.
    pub fn describe(&self, header: DrawHeader, start: u32) -> DrawHeader {
        let (before_ranks, all) = self.words_per_particle();
        DrawHeader {
            first_key: if self.method == Method::EachKey { self.key_count - 1 } else { 0 },
            entries: self.entries.1 as u32 / 2,
            count: start,
            keys: start + 1,
            ranks: start + 1 + before_ranks * self.max_len,
            digit_counts: start + 1 + all * self.max_len,
            ..header
        }
    }

    /// `keys` is the program that finds the keys.
    pub fn plan(&self, store: &Store, recorder: &mut Recorder, place: Place, keys: &Arc<Program>) -> Result<(), Error> {
        let mut jobs = Jobs { recorder, place, command: SORTING };
        let entries = [ChunkKind::Entries, ChunkKind::OtherEntries].map(|kind| Binding::Chunk(kind, self.entries.0));
        let kernel = if self.method == Method::Merge { "sort_tiles" } else { "write_keys" };
        for (index, page) in store.pages.iter().enumerate() {
            let (state, columns, arguments) = store.page_bindings(index);
            jobs.add(0, (keys, kernel), &[state, columns, entries[0].clone()], arguments, page.groups());
        }
        if self.method == Method::Merge {
            jobs.add(1, (&store.gpu.program(&MERGE, "")?, "merge_tiles"), &[], [0, 0], self.max_len.div_ceil(THREADS));
            return Ok(());
        }

        let (program, partitions) = (&store.gpu.program(&RADIX, "")?, self.max_len.div_ceil(PARTITION_SIZE));
        let mut stages = 1..;
        // The passes alternate between the two lists of entries, and end in the first.
        let mut add = |kernel, pass: usize, argument: u32, groups| {
            let bindings = &[store.state_binding(), entries[pass % 2].clone(), entries[1 - pass % 2].clone()];
            jobs.add(stages.next().unwrap_or(0), (program, kernel), bindings, [argument, 0], groups);
        };
        for key in (0..if self.method == Method::EachKey { self.key_count } else { 1 }).rev() {
            for (pass, shift) in (0..32).step_by(8).enumerate() {
                add("count_digits", pass, shift, partitions);
                add("sum_digits", pass, shift, DIGITS);
                add("scatter", pass, shift, partitions);
            }
            add(if key > 0 { "change_keys" } else { "write_ranks" }, 1, key.saturating_sub(1), partitions);
        }
        Ok(())
    }
}
