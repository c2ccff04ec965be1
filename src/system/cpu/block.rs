//! Stepping the pool block by block, on one thread or several.

use super::chains::{Chains, Timeless, Update};
use super::emitted::{Carrying, Placing};
use super::holes::Refill;
use super::measure::Reach;
use super::sides::SideColumns;
use super::strip::Strip;
use super::tile::{TILE, Tile};
use crate::Particle;
use crate::affect::EventKind;
use crate::emit::plan::{Moment, Plan};
use crate::emit::run::Run;
use crate::lanes::ops::{RayQuery, WIDTH};
use crate::lanes::simd::Isa;
use crate::layout::batch::{Dt, Impact, Normal, Pass, Raised};
use crate::layout::column_set::ColumnSet;
use crate::layout::particle::{column_of, has};
use crate::parts::{Id, Owner};
use crate::system::events::{Event, Events};
use std::ops::Range;

/// Rows that stay in the second-level cache from their update until their holes are filled.
pub(super) const BLOCK: usize = 8192;

/// What all the blocks of a step share.
pub(super) struct Step<'a, P> {
    pub chains: &'a dyn Chains<P>,
    pub isa: Isa,
    pub plan: &'a Plan,
    pub rays: Option<&'a RayQuery<'a>>,
    pub defaults: &'a [u32],
    /// The columns in which anything but the default was stored before this step.
    pub varied: ColumnSet,
    /// Whether holes may be filled at once. They may not if the dead are still wanted.
    pub refills: bool,
}

/// One thread's working memory.
pub(super) struct Scratch {
    pub sides: SideColumns,
    pub reach: Reach,
    /// The columns that this thread has stored to, but for those still in `sides`.
    pub stored: ColumnSet,
    holes: [u16; BLOCK + 2],
}

impl Scratch {
    pub fn new() -> Self {
        Self { sides: SideColumns::new(), reach: Reach::EMPTY, stored: ColumnSet::default(), holes: [0; BLOCK + 2] }
    }

    /// Adds to `stored` what has been stored since the last call, and returns that.
    pub fn note_stores(&mut self) -> ColumnSet {
        let latest = std::mem::take(&mut self.sides.stored);
        self.stored = self.stored.union(latest);
        latest
    }
}

/// A range of blocks, with their rows and their share of the newborns.
pub(super) struct Blocks<'a, P> {
    range: Range<usize>,
    /// How many blocks there are in all, and how many batches of newborns they share.
    shares: (usize, usize),
    old: Strip<'a, P>,
    newborns: Strip<'a, P>,
    /// The first newborn's place among the births of the step.
    first_birth: u32,
}

impl<'a, P: Particle> Blocks<'a, P> {
    pub fn new(old: Strip<'a, P>, newborns: Strip<'a, P>, first_birth: u32) -> Self {
        let count = old.count.max(newborns.count).div_ceil(BLOCK);
        Self { range: 0..count, shares: (count, newborns.rows.batches()), old, newborns, first_birth }
    }

    fn take(&mut self, count: usize) -> Self {
        let range = self.range.start..self.range.start + count;
        let share_before = |block: usize| (block as u64 * self.shares.1 as u64 / self.shares.0 as u64) as usize * WIDTH;
        let newborns = self.newborns.take(share_before(range.end) - share_before(range.start));
        let first_birth = self.first_birth;
        (self.range.start, self.first_birth) = (range.end, first_birth + newborns.count as u32);
        Self { range, shares: self.shares, old: self.old.take(count * BLOCK), newborns, first_birth }
    }
}

impl<P: Particle> Step<'_, P> {
    pub fn run(&self, mut blocks: Blocks<'_, P>, scratch: &mut Scratch, events: &mut Events<P>) {
        let (birth, update) = (self.plan.pass(Moment::Birth), self.plan.pass(Moment::Update));
        while !blocks.range.is_empty() {
            let Blocks { range, mut old, mut newborns, first_birth, .. } = blocks.take(1);
            let (mut rest, mut row) = (old.reborrow(), (range.start * BLOCK) as u32);
            while rest.count > 0 {
                let mut tile = rest.take(TILE);
                scratch.sides.reset(self.plan.dt, tile.count);
                if const { has::<P, Owner>() } && !self.plan.carries.is_empty() {
                    Isa::run_baseline(
                        &&self.plan.carries[..],
                        Carrying(self.tile(&mut tile, &mut scratch.sides, update, 0)),
                    );
                }
                self.update(&mut tile, update, row, scratch, events);
                row += TILE as u32;
            }
            let cached = scratch.note_stores();

            let (mut rest, mut first) = (newborns.reborrow(), first_birth);
            while rest.count > 0 {
                let mut tile = rest.take(TILE);
                let runs = &self.plan.runs[self.plan.runs.partition_point(|run| run.end() <= first)..];
                let first_id = self.plan.first_id.wrapping_add(first);
                self.prime(&mut tile, runs, first, |row| first_id.wrapping_add(row as u32));
                // The high bit keeps the update's draws apart from those of the old rows.
                let keys = [(birth, first_id), (update, first | 1 << 31)];
                self.bear(&mut tile, runs, first, keys, scratch, events);
                first += TILE as u32;
            }
            scratch.note_stores();
            if self.refills && newborns.count > 0 {
                let varied = self.varied.union(scratch.stored);
                self.isa.run(&(), Refill { block: old, newborns, varied, cached, holes: &mut scratch.holes });
            }
        }
    }

    /// Splits the blocks into about `pieces` tasks. Returns their extent, and the columns that they stored to.
    #[cfg(feature = "rayon")]
    pub fn run_parallel(&self, mut blocks: Blocks<'_, P>, pieces: usize) -> (crate::system::bounds::Extent, ColumnSet) {
        if pieces < 2 || blocks.range.len() < 2 {
            let mut scratch = Scratch::new();
            self.run(blocks, &mut scratch, &mut Events::default());
            return (scratch.reach.extent::<P>(), scratch.stored);
        }
        let front = blocks.take(blocks.range.len() / 2);
        let (front, back) =
            rayon::join(|| self.run_parallel(front, pieces / 2), || self.run_parallel(blocks, pieces / 2));
        (front.0.union(back.0), front.1.union(back.1))
    }

    #[inline]
    pub fn tile<'t>(
        &'t self,
        strip: &'t mut Strip<'_, P>,
        sides: &'t mut SideColumns,
        pass: Pass,
        key: u32,
    ) -> Tile<'t, P> {
        let Strip { rows, dead, count } = strip.reborrow();
        Tile { rows, count, dying: dead, sides, pass, first_key: key, rays: self.rays }
    }

    /// Gives newborns what they hold before the birth policy: defaults or what they inherit, and their ids.
    pub fn prime(&self, tile: &mut Strip<'_, P>, runs: &[Run], first: u32, id: impl Fn(usize) -> u32) {
        for (column, &default) in self.defaults.iter().enumerate() {
            tile.rows.column(column).as_chunks_mut().0.fill([default; WIDTH]);
        }
        let end = first + tile.count as u32;
        let inheriting = runs.iter().take_while(|run| run.first < end && !self.plan.templates.is_empty());
        for run in inheriting.filter(|run| run.template != 0) {
            let rows = (run.first.max(first) - first) as usize..(run.end().min(end) - first) as usize;
            let template = &self.plan.templates[(run.template as usize - 1) * self.defaults.len()..];
            (0..self.defaults.len()).for_each(|column| tile.rows.column(column)[rows.clone()].fill(template[column]));
        }
        if let Some(column) = column_of::<P, Id>() {
            tile.rows.column(column)[..tile.count].iter_mut().enumerate().for_each(|(row, word)| *word = id(row));
        }
    }

    /// Takes primed newborns through birth, and through the part of the step that each lives.
    pub fn bear(
        &self,
        tile: &mut Strip<'_, P>,
        runs: &[Run],
        first: u32,
        [(birth, birth_key), (update, update_key)]: [(Pass, u32); 2],
        scratch: &mut Scratch,
        events: &mut Events<P>,
    ) {
        tile.dead.fill(0);
        scratch.sides.reset_timeless(tile.count);
        self.chains.birth(self.isa, Timeless(self.tile(tile, &mut scratch.sides, birth, birth_key)));
        self.isa.run(&runs, Placing { tile: self.tile(tile, &mut scratch.sides, birth, birth_key), first });
        if events.kinds & EventKind::Birth.bit() != 0 {
            for row in 0..tile.count {
                let lived = scratch.sides.get::<Dt>(row);
                events.record(EventKind::Birth.bit(), |kind| self.event(kind, tile, &scratch.sides, row, lived));
            }
        }

        let mut stillborn = [0; TILE / WIDTH];
        stillborn[..tile.dead.len()].copy_from_slice(tile.dead);
        scratch.sides.pad(tile.count);
        self.update(tile, update, update_key, scratch, events);
        tile.dead.iter_mut().zip(stillborn).for_each(|(dead, stillborn)| *dead |= stillborn);
        tile.forget_garbage();
    }

    #[inline]
    fn update(&self, tile: &mut Strip<'_, P>, pass: Pass, key: u32, scratch: &mut Scratch, events: &mut Events<P>) {
        let Scratch { sides, reach, .. } = scratch;
        self.chains.update(self.isa, Update { tile: &mut self.tile(tile, sides, pass, key), reach });
        tile.forget_garbage();
        if events.kinds != 0 {
            self.report(tile, sides, events);
        }
    }

    /// Records the events that affectors have raised.
    pub fn report(&self, tile: &Strip<'_, P>, sides: &SideColumns, events: &mut Events<P>) {
        for row in (0..tile.count).take_while(|_| sides.was_written::<Raised>()) {
            events.record(sides.get::<Raised>(row), |kind| self.event(kind, tile, sides, row, 0.0));
        }
    }

    pub fn event(&self, kind: EventKind, tile: &Strip<'_, P>, sides: &SideColumns, row: usize, since: f32) -> Event<P> {
        let (particle, normal) = (tile.rows.particle(row), sides.get::<Normal>(row));
        let overshoot = if kind == EventKind::Death { since } else { 0.0 };
        Event { kind, particle, normal, impact: sides.get::<Impact>(row), elapsed: since + self.plan.later, overshoot }
    }
}
