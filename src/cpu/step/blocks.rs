//! Stepping the pool block by block, on one thread or several.

use super::holes::FillHolesJob;
use super::listener::Listener;
use super::scratch::Scratch;
use super::spawn::NewbornTile;
use super::update::Step;
use crate::cpu::row_range::RowRange;
use crate::cpu::sizes::{BLOCK, TILE};
use crate::cpu::threads;
use crate::emit::plan::Phase;
use crate::lanes::ops::WIDTH;
use crate::layout::column_set::ColumnSet;
use crate::sim::birth::{Birth, spawn};
use crate::sim::bounds::CentreBounds;
use std::ops::Range;

/// A range of blocks, with their rows and their share of the newborns.
pub(crate) struct Blocks<'a> {
    range: Range<usize>,
    /// The blocks of the whole pool.
    total_blocks: usize,
    /// The batches of newborns that those blocks share.
    total_newborn_batches: usize,
    /// The particles that were born before this step.
    old: RowRange<'a>,
    /// Empty rows at the end of the pool, one for each birth.
    newborns: RowRange<'a>,
    /// The index of the first newborn among the births of the step.
    first_birth: u32,
}

impl<'a> Blocks<'a> {
    pub fn new(old: RowRange<'a>, newborns: RowRange<'a>, first_birth: u32) -> Self {
        let total_blocks = old.count.max(newborns.count).div_ceil(BLOCK);
        let total_newborn_batches = newborns.rows.batches();
        Self { range: 0..total_blocks, total_blocks, total_newborn_batches, old, newborns, first_birth }
    }

    /// Removes `count` blocks from the front, and returns them.
    #[inline(always)]
    fn take(&mut self, count: usize) -> Self {
        let Self { total_blocks, total_newborn_batches, first_birth, .. } = *self;
        let range = self.range.start..self.range.start + count;
        let newborns_before =
            |block: usize| (block as u64 * total_newborn_batches as u64 / total_blocks as u64) as usize * WIDTH;
        let newborns = self.newborns.take(newborns_before(range.end) - newborns_before(range.start));
        let old = self.old.take(count * BLOCK);
        self.range.start = range.end;
        self.first_birth += newborns.count as u32;
        Self { range, total_blocks, total_newborn_batches, old, newborns, first_birth }
    }
}

impl Step<'_> {
    /// For each block: updates its particles, spawns its newborns, and moves those into its holes.
    pub fn run_blocks(&self, mut blocks: Blocks<'_>, scratch: &mut Scratch, listener: &mut Listener<'_>) {
        let state = self.plan.policy_state(Phase::Update);
        while !blocks.range.is_empty() {
            let Blocks { mut old, mut newborns, first_birth, .. } = blocks.take(1);

            self.update_old(old.reborrow(), state, scratch, listener);
            let cached = scratch.collect_stores();

            self.spawn_newborns(newborns.reborrow(), first_birth, scratch, listener);
            scratch.collect_stores();

            let shares = self.shares;
            if self.fills_holes && (newborns.count > 0 || shares.is_some()) {
                self.count_dead(&mut newborns);
                let (dirty, holes) = (self.dirty.union(scratch.stored), &mut scratch.holes);
                self.isa.run(&(), FillHolesJob { block: old, newborns, dirty, cached, holes, shares });
            }
        }
    }

    /// Runs the blocks on the threads of the pool. Returns their extent, and the columns that they stored to.
    pub fn run_blocks_in_parallel(&self, mut blocks: Blocks<'_>, tasks: usize) -> (CentreBounds, ColumnSet) {
        if tasks < 2 || blocks.range.len() < 2 {
            let mut scratch = Scratch::take();
            self.run_blocks(blocks, &mut scratch, &mut Listener { kinds: 0, record: &mut |_, _| {} });
            let found = (scratch.bounds.extent(self.layout.has_size), scratch.stored);
            scratch.give_back();
            return found;
        }
        let front = blocks.take(blocks.range.len() / 2);
        let run = |half| self.run_blocks_in_parallel(half, tasks / 2);
        let (in_front, in_back) = threads::join(|| run(front), || run(blocks));
        (in_front.0.union(in_back.0), in_front.1.union(in_back.1))
    }

    fn spawn_newborns(
        &self,
        mut rows: RowRange<'_>,
        mut first_birth: u32,
        scratch: &mut Scratch,
        listener: &mut Listener<'_>,
    ) {
        while rows.count > 0 {
            let runs = &self.runs[self.runs.partition_point(|run| run.end() <= first_birth)..];
            let first_id = self.plan.first_id.wrapping_add(first_birth);
            let mut tile = NewbornTile { step: self, rows: rows.take(TILE), runs, first_birth, scratch, listener };
            let id = |row| first_id.wrapping_add(row as u32);
            tile.initialise(id, |run, row| run.seed_of(first_birth + row as u32, id(row)));
            spawn(&mut tile, self.plan, Birth::First { id: first_id, index: first_birth });
            first_birth += TILE as u32;
        }
    }
}
