//! The particles of a system on the CPU.

use super::bits::flip;
use super::kernel::bounds::measure;
use super::kernel::lookahead;
use super::kernel::policies::CpuPolicies;
use super::kernel::repose::event_in_world;
use super::owner_index::{OwnerIndex, last_within};
use super::row_range::RowRange;
use super::shares::Shares;
use super::step::blocks::Blocks;
use super::step::death::{DeathPass, GROUP};
use super::step::holes::compact;
use super::step::layout::StepLayout;
use super::step::listener::{EventRow, Listener};
use super::step::scratch::Scratch;
use super::step::update::Step;
use super::threads;
use crate::affect::EventKind;
use crate::emit::birth_run::BirthRun;
use crate::emit::plan::Plan;
use crate::lanes::context::RayQuery;
use crate::lanes::isa::Isa;
use crate::lanes::ops::{MAX_WIDTH, WIDTH};
use crate::layout::Layout;
use crate::layout::column_set::ColumnSet;
use crate::layout::columns::Columns;
use crate::layout::prefetch::prefetch;
use crate::parts::{Id, Owner, Pos, Seed};
use crate::sim::birth::rounds;
use crate::sim::bounds::CentreBounds;
use crate::sim::clock::Lag;
use crate::sim::events::Events;
use crate::sim::policies::ErasedPolicies;
use crate::sim::pool::{Counters, FrameInfo, Pool};
use crate::{Error, Event, Particle};
use glam::Vec3;
use std::ops::Range;

/// Sorting the rows by owner costs about as much as reading them this many times.
const SCANS_BEFORE_INDEX: u32 = 16;

/// The living particles are the first `counters.alive` rows of `columns`.
#[allow(missing_debug_implementations)]
pub struct CpuPool<P: Particle> {
    pub(crate) columns: Columns<P>,
    pub(crate) isa: Isa,
    pub(crate) events: Events<P>,
    /// In an own space, the events as they are in the world.
    pub(crate) world_events: Vec<Event<P>>,
    /// The default value of each column.
    pub(crate) defaults: Vec<u32>,
    /// `None` if the particles have changed since a step measured them.
    pub(super) extent: Option<CentreBounds>,
    /// The columns that may hold anything but their default. Only these are copied when a newborn fills a hole.
    pub(super) dirty: ColumnSet,
    pub(super) policies: Box<dyn CpuPolicies<P>>,
    pub(super) capacity: usize,
    pub(super) counters: Counters,
    pub(crate) parallel: bool,
    /// One bit for each row. It means something only during a step.
    dead: Vec<u8>,
    /// How many emitters have been cleared since the particles last changed in any other way.
    clears: u32,
    /// It exists once `clears` is high enough.
    owner_index: Option<OwnerIndex>,
    /// It exists if groups of emitters share the pool.
    pub(super) shares: Option<Shares>,
    /// Memory for the births that those groups have room for.
    pub(super) admitted: Vec<BirthRun>,
}

impl<P: Particle> CpuPool<P> {
    pub(crate) fn new(
        layout: Layout<P>,
        capacity: usize,
        policies: Box<dyn CpuPolicies<P>>,
        isa: Isa,
        parallel: bool,
    ) -> Result<Self, Error> {
        Self::with_room(layout, (capacity, capacity), policies, isa, parallel)
    }

    /// It can be stepped only if `room`, the particles that it has memory for, is its whole capacity.
    fn with_room(
        layout: Layout<P>,
        (capacity, room): (usize, usize),
        policies: Box<dyn CpuPolicies<P>>,
        isa: Isa,
        parallel: bool,
    ) -> Result<Self, Error> {
        // The old particles and the newborns are each padded to a whole batch.
        let rows = room + 2 * WIDTH;
        // The scratch memory of this thread is made now, so that its steps allocate nothing.
        let mut scratch = Scratch::take();
        scratch.group_words = group_columns(&mut scratch, layout).into_words();
        scratch.give_back();
        // These are written outside the loops, which record the other columns.
        let mut dirty = ColumnSet::default();
        layout.column_of::<Id>().into_iter().chain(layout.column_of::<Seed>()).for_each(|column| dirty.insert(column));
        Ok(Self {
            columns: Columns::new(layout, rows).ok_or(Error::OutOfMemory { capacity })?,
            isa,
            events: Events::new(cfg!(feature = "render") && layout.has::<Pos>() && layout.has::<Id>(), capacity),
            world_events: Vec::new(),
            defaults: layout.table().default_row(),
            extent: None,
            dirty,
            policies,
            capacity,
            counters: Counters::default(),
            parallel,
            dead: vec![0; rows.div_ceil(WIDTH)],
            clears: 0,
            owner_index: None,
            shares: None,
            admitted: Vec::new(),
        })
    }

    pub(crate) fn layout(&self) -> Layout<P> {
        self.columns.layout()
    }

    /// A copy without the last frame's events, with memory for `room` particles.
    pub(crate) fn copy(&self, room: usize) -> Result<Self, Error> {
        let policies = self.policies.clone_box();
        let mut copy = Self::with_room(self.layout(), (self.capacity, room), policies, self.isa, self.parallel)?;
        copy.columns.copy_from(&self.columns, self.counters.alive);
        copy.events.copy_settings(&self.events)?;
        Ok(Self {
            counters: self.counters,
            extent: self.extent,
            dirty: self.dirty,
            shares: self.shares.clone(),
            ..copy
        })
    }

    /// Whether the two would have the same memory, if both had room for their whole capacity.
    pub(crate) fn is_as_large_as(&self, other: &Self) -> bool {
        (self.capacity, self.layout().columns()) == (other.capacity, other.layout().columns())
    }

    /// Moves its particles into the memory of `old`, which is [as large](Self::is_as_large_as). `old` is then useless.
    pub(crate) fn take_memory(&mut self, old: &mut Self) {
        old.columns.copy_from(&self.columns, self.counters.alive);
        std::mem::swap(&mut self.columns, &mut old.columns);
        std::mem::swap(&mut self.dead, &mut old.dead);
    }

    /// The living rows of `count` columns from `first` on, for the game to change.
    pub(crate) fn slices_mut(&mut self, first: usize, count: usize) -> impl Iterator<Item = &mut [u32]> {
        self.extent = None;
        self.forget_owners();
        self.dirty = self.dirty.union(ColumnSet::range(first, count));
        self.columns.slices_mut(first, self.counters.alive).take(count)
    }

    pub(crate) fn push(&mut self, particle: &P) -> Result<(), Error> {
        if self.counters.alive == self.capacity {
            return Err(Error::Full { capacity: self.capacity });
        }
        let layout = self.layout();
        self.columns.rows().set_particle(layout, self.counters.alive, particle);
        self.counters.alive += 1;
        self.counters.born += 1;
        self.forget_owners();
        self.extent = None;
        self.dirty = ColumnSet::range(0, self.layout().columns());
        Ok(())
    }

    /// Copies the particles and the counters of `old`. It must be empty, and have room for them.
    pub(crate) fn adopt(&mut self, old: &Self) {
        for row in 0..old.counters.alive {
            self.push(&old.columns.particle(row)).expect("the pool has room");
        }
        self.counters = old.counters;
        self.events.lost = old.events.lost;
    }

    /// Updates the old particles if `update_old` is set, spawns the `births` of `runs` that fit, and removes the dead.
    ///
    /// Returns the births that did not fit.
    fn update_and_spawn(
        &mut self,
        plan: &Plan,
        rays: Option<&RayQuery<'_>>,
        runs: &[BirthRun],
        births: Range<u32>,
        update_old: bool,
    ) -> Range<u32> {
        let resting = plan.resting_rows / MAX_WIDTH * MAX_WIDTH;
        let len = self.counters.alive - resting;
        let admitted = births.len().min(self.capacity - self.counters.alive);
        let first_newborn_row = len.next_multiple_of(WIDTH);
        let has_death_pass = self.policies.has_death_policy() || self.events.kinds() & EventKind::Death.bit() != 0;
        let Self { ref policies, isa, ref defaults, dirty, .. } = *self;
        let layout = self.columns.layout();
        let step_layout = StepLayout::of(layout);
        let (shares, fills_holes) = (self.shares.as_ref().zip(step_layout.owner), !has_death_pass);
        let (loops, kinds) = (&(layout, &**policies), self.events.kinds());
        let record = &mut |raised, row: &EventRow<'_>| {
            self.events.record(raised, |kind| row.event(kind, layout, &step_layout, plan))
        };
        let listener = &mut Listener { kinds, record };
        let prefetches = lookahead::is_worthwhile(len, dirty);
        let step = Step {
            loops,
            layout: step_layout,
            isa,
            plan,
            runs,
            rays,
            defaults,
            dirty,
            prefetches,
            shares,
            fills_holes,
        };

        let mut all = RowRange::new(self.columns.rows(), &mut self.dead, resting + first_newborn_row + admitted);
        all.skip(resting);
        let mut newborns = all.reborrow();
        let mut old = newborns.take(len);
        if !update_old {
            old.dead.fill(0);
            old = old.take(0);
        }
        let blocks = Blocks::new(old, newborns, births.start);
        let mut extent = CentreBounds::EMPTY;
        let mut stored = ColumnSet::default();
        let threads = if self.parallel && kinds == 0 { threads::count_for(len + admitted) } else { 1 };
        let mut scratch;
        if cfg!(feature = "rayon") && threads > 1 {
            (extent, stored) = step.run_blocks_in_parallel(blocks, 8 * threads);
            scratch = Scratch::take();
        } else {
            scratch = Scratch::take();
            step.run_blocks(blocks, &mut scratch, listener);
        }

        let mut reborn = 0;
        if has_death_pass {
            let mut group = group_columns(&mut scratch, layout);
            let group_columns = &mut group;
            let mut death_pass =
                DeathPass { step: &step, group_columns, scratch: &mut scratch, listener, extent, reborn };
            death_pass.run(&mut all);
            DeathPass { extent, reborn, .. } = death_pass;
            scratch.group_words = group.into_words();
            step.count_dead(&mut all);
        }
        // The padding between the old particles and the newborns is removed like the dead.
        if len < first_newborn_row {
            all.dead[len / WIDTH] |= u8::MAX << (len % WIDTH);
        }
        let alive = compact(all, &mut scratch.holes);

        scratch.collect_stores();
        self.dirty = dirty.union(stored).union(scratch.stored);
        self.extent =
            self.extent.map(|earlier| earlier.union(extent).union(scratch.bounds.extent(step.layout.has_size)));
        scratch.give_back();
        self.counters.alive = resting + alive;
        self.counters.born += admitted as u64 + reborn;
        self.counters.died += (len + admitted - alive) as u64 + reborn;
        births.start + admitted as u32..births.end
    }

    /// Updates the old particles if `update_old` is set, and spawns `runs`. Births that find no room are dropped.
    fn spawn_in_rounds(&mut self, plan: &Plan, rays: Option<&RayQuery<'_>>, runs: &[BirthRun], update_old: bool) {
        let births = runs.last().map_or(0, BirthRun::end);
        let mut left = self.update_and_spawn(plan, rays, runs, 0..births, update_old);
        // The dead of this step make room for its births, so a pool that is just large enough drops none.
        for _ in 1..rounds(births, self.capacity) {
            if left.is_empty() || self.counters.alive == self.capacity {
                break;
            }
            left = self.update_and_spawn(plan, rays, runs, left, false);
        }
        self.counters.dropped += left.len() as u64;
    }

    /// Whether each group has room for its births now. That is true of a pool without groups.
    fn try_admit(&mut self, plan: &Plan) -> bool {
        let Some(mut shares) = self.shares.take() else { return true };
        shares.begin_step(self.owners());
        self.shares.insert(shares).try_admit(&plan.runs)
    }

    /// Removes the dead first, and then spawns what each group has room for.
    fn step_full_groups(&mut self, plan: &Plan, rays: Option<&RayQuery<'_>>) {
        self.update_and_spawn(plan, rays, &[], 0..0, true);
        let mut admitted = std::mem::take(&mut self.admitted);
        self.shares.iter_mut().for_each(|shares| shares.admit(&plan.runs, &mut admitted));
        self.counters.dropped += u64::from(plan.births() - admitted.last().map_or(0, BirthRun::end));
        self.spawn_in_rounds(plan, rays, &admitted, false);
        self.admitted = admitted;
    }

    /// Removes the particles of one owner, and returns how many are left.
    fn remove_owner(&mut self, owner: u32) -> usize {
        self.clears = self.clears.saturating_add(1);
        if self.clears == SCANS_BEFORE_INDEX {
            self.owner_index = Some(OwnerIndex::new(self.owners()));
        }
        let column = self.layout().column_of::<Owner>();
        let mut all = RowRange::new(self.columns.rows(), &mut self.dead, self.counters.alive);
        let Some(index) = &mut self.owner_index else {
            all.dead.fill(0);
            (0..all.count)
                .filter(|&row| column.is_some_and(|column| all.rows.word(column, row) == owner))
                .for_each(|row| flip(all.dead, row));
            // Taking the scratch memory would allocate it, on a thread that has never stepped a system.
            return compact(all, &mut [0; _]);
        };
        // This leaves the rows in the same order as `compact` does.
        let holes = index.take_rows(owner);
        let alive = all.count - holes.len();
        let survivors = (alive..all.count).rev().filter(|row| holes.binary_search(row).is_err());
        for (&hole, survivor) in holes.iter().zip(survivors) {
            all.rows.copy_within(hole, survivor);
            index.move_row(hole, survivor);
        }
        alive
    }

    /// Calls `visit` with each row of a group, and removes it. Returns how many there were.
    pub(super) fn remove_group(&mut self, owners: Range<u32>, mut visit: impl FnMut(&mut Self, usize)) -> u64 {
        let before = self.counters.alive;
        let mut end = before;
        // The search goes backwards, so the last row, which fills the hole, is never one of the group.
        while let Some(row) = last_within(&self.owners()[..end], &owners) {
            visit(self, row);
            self.counters.alive -= 1;
            self.columns.rows().copy_within(row, self.counters.alive);
            self.extent = None;
            end = row;
        }
        self.shares.iter_mut().for_each(|shares| *shares.alive_mut(owners.start) = 0);
        (before - self.counters.alive) as u64
    }

    /// Records that the particles have changed outside a step.
    fn forget_owners(&mut self) {
        self.forget_owner_index();
        self.shares.iter_mut().for_each(Shares::forget);
    }

    fn forget_owner_index(&mut self) {
        self.clears = 0;
        self.owner_index = None;
    }

    /// The `Owner` of each particle. It is empty in a layout without that part.
    pub(super) fn owners(&self) -> &[u32] {
        let column = self.layout().column_of::<Owner>();
        column.and_then(|column| self.columns.slices(column, self.counters.alive).next()).unwrap_or(&[])
    }
}

/// Columns for the death pass, in the memory of `scratch`.
fn group_columns<P: Particle>(scratch: &mut Scratch, layout: Layout<P>) -> Columns<P> {
    Columns::reusing(std::mem::take(&mut scratch.group_words), layout, GROUP).expect("there is memory for one group")
}

impl<P: Particle> Pool for CpuPool<P> {
    fn begin_frame(&mut self, frame: FrameInfo) {
        // A paused system reads none of these.
        if frame.seconds > 0.0 {
            prefetch(&*self.policies);
            prefetch(&self.defaults[..]);
            prefetch(&self.dead[0]);
            self.columns.prefetch_start(self.dirty, self.counters.alive + WIDTH);
        }
        self.events.begin_frame(self.capacity);
    }

    fn step(&mut self, plan: &Plan, rays: Option<&RayQuery<'_>>) {
        // Only the update measures the particles.
        self.extent = (!plan.only_moves && plan.resting_rows == 0).then_some(CentreBounds::EMPTY);
        self.forget_owner_index();
        let has_room = self.try_admit(plan);
        if self.counters.alive == 0 && plan.runs.is_empty() {
            return;
        }
        if plan.has_templates() {
            self.dirty = ColumnSet::range(0, self.layout().columns());
        }
        if has_room {
            self.spawn_in_rounds(plan, rays, &plan.runs, true);
        } else {
            self.step_full_groups(plan, rays);
        }
        self.events.waypoints.end_step(plan);
    }

    fn end_frame(&mut self, frame: FrameInfo) {
        let Some(space) = frame.space else { return };
        self.world_events.clear();
        if self.world_events.try_reserve(self.events.list.len()).is_err() {
            self.events.lost += self.events.list.len() as u64;
            return;
        }
        let in_world = event_in_world(self.layout(), space);
        self.world_events.extend(self.events.list.iter().map(in_world));
    }

    fn find_owners(&mut self, owners: &mut [bool], latest: u64) -> u64 {
        if !owners.is_empty() {
            for &owner in self.owners() {
                if let Some(found) = owners.get_mut(owner as usize) {
                    *found = true;
                }
            }
        }
        latest
    }

    fn is_occupied(&self, group: usize) -> bool {
        self.shares.as_ref().is_some_and(|shares| shares.is_occupied(group))
    }

    fn counters(&self) -> Counters {
        Counters { events_lost: self.events.lost, ..self.counters }
    }

    fn extent(&self, lag: Lag) -> CentreBounds {
        let known = self.extent.filter(|_| lag == Lag::NONE && self.counters.alive > 0);
        known.unwrap_or_else(|| measure(&self.columns, self.counters.alive, lag))
    }

    fn clear(&mut self, owner: Option<u32>) {
        let len = self.counters.alive;
        let alive = owner.map_or(0, |owner| self.remove_owner(owner));
        if owner.is_none() {
            self.forget_owners();
        }
        self.shares.iter_mut().for_each(Shares::forget);
        self.counters.alive = alive;
        self.counters.died += (len - alive) as u64;
        self.extent = None;
    }

    fn clear_group(&mut self, group: usize, owners: Range<u32>) {
        if self.is_occupied(group) {
            self.counters.died += self.remove_group(owners, |_, _| {});
        }
    }

    fn reset(&mut self) {
        self.events.list.clear();
        self.events.waypoints.clear();
        self.events.waypoints.dropped = 0;
        self.world_events.clear();
        self.forget_owners();
        self.events.lost = 0;
        self.counters = Counters::default();
        self.extent = None;
    }

    fn shift_origin(&mut self, origin: Vec3) {
        for first in self.layout().table().point_columns() {
            for (column, shift) in self.slices_mut(first, 3).zip(origin.to_array()) {
                bytemuck::cast_slice_mut::<_, f32>(column).iter_mut().for_each(|value| *value -= shift);
            }
        }
    }

    fn policies(&self) -> &dyn ErasedPolicies {
        &*self.policies
    }

    fn policies_mut(&mut self) -> &mut dyn ErasedPolicies {
        &mut *self.policies
    }

    fn clone_policies(&self) -> Box<dyn ErasedPolicies> {
        self.policies.clone_box()
    }
}
