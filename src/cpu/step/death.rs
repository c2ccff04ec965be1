//! The death pass: the death policy, death events and rebirth.
//!
//! The dying are few and scattered through the pool, so they are first copied together into a group.

use super::listener::{EventRow, Listener};
use super::scratch::Scratch;
use super::spawn::NewbornTile;
use super::update::{Loop, Step};
use crate::affect::EventKind;
use crate::affect::event::REBORN;
use crate::cpu::bits::{flip, is_set, next_set};
use crate::cpu::kernel::death_times::DeathTimes;
use crate::cpu::row_range::RowRange;
use crate::emit::birth_run::BirthRun;
use crate::emit::plan::Phase;
use crate::lanes::ops::WIDTH;
use crate::layout::columns::Rows;
use crate::layout::step_values::Raised;
use crate::sim::birth::{Birth, spawn};
use crate::sim::bounds::CentreBounds;

/// How many of the dying are handled together.
pub(crate) const GROUP: usize = 64;

/// The columns that the death pass copies the dying into.
pub(crate) trait GroupColumns {
    fn rows(&mut self) -> Rows<'_>;
    /// Measures the first `len` rows.
    fn extent(&self, len: usize) -> CentreBounds;
}

pub(crate) struct DeathPass<'a, 'l> {
    pub step: &'a Step<'a>,
    /// Memory for one group.
    pub group_columns: &'a mut dyn GroupColumns,
    pub scratch: &'a mut Scratch,
    pub listener: &'a mut Listener<'l>,
    /// Grows to hold the particles that are spared or born again.
    pub extent: CentreBounds,
    /// Counts the particles that are born again.
    pub reborn: u64,
}

#[derive(Clone, Copy, Default)]
struct PendingRebirth {
    row: usize,
    id: u32,
    seed: u32,
    owner: usize,
    /// The seconds from its rebirth to the end of the step.
    lived: f32,
}

impl DeathPass<'_, '_> {
    /// Handles every dead row of `pool`, and clears the dead bit of each particle that is spared or born again.
    pub fn run(&mut self, pool: &mut RowRange<'_>) {
        let mut halts = std::mem::take(&mut self.scratch.halts);
        halts.sort_unstable_by_key(|&(row, _)| row);
        let mut from = 0;
        loop {
            let mut rows = [0; GROUP];
            let mut count = 0;
            while let Some(row) = next_set(pool.dead, from).filter(|_| count < GROUP) {
                rows[count] = row;
                count += 1;
                from = row + 1;
            }
            if count == 0 {
                break;
            }
            self.run_group(pool, &rows[..count], &halts);
        }
        halts.clear();
        self.scratch.halts = halts;
    }

    fn run_group(&mut self, pool: &mut RowRange<'_>, rows: &[usize], halts: &[(usize, f32)]) {
        let step = self.step;
        let step_columns = &mut self.scratch.step_columns;
        let mut dying = [!0; GROUP / WIDTH];
        let mut group = RowRange::new(self.group_columns.rows(), &mut dying, rows.len());
        rows.iter().enumerate().for_each(|(index, &row)| group.rows.copy_from(index, &pool.rows, row));

        step_columns.prepare_birth_or_death(rows.len());
        let state = step.plan.policy_state(Phase::Death);
        step.loops.run(step, Loop::Death, &mut group, step_columns, state, rows[0] as u32);
        self.listener.record_raised(&group.rows, group.count, step_columns);

        let times = death_times(&mut group, step);
        let mut rebirths = [PendingRebirth::default(); GROUP];
        let mut reborn = 0;
        let mut spared = 0;
        for (index, &row) in rows.iter().enumerate() {
            if !is_set(group.dead, index) {
                pool.rows.copy_from(row, &group.rows, index);
                flip(pool.dead, row);
                // The spared move to the front of the group, where they are measured.
                group.rows.copy_within(spared, index);
                spared += 1;
                continue;
            }
            let (times, lane) = (&times[index / WIDTH], index % WIDTH);
            if self.listener.wants(EventKind::Death) {
                let halted = halts.binary_search_by_key(&row, |&(row, _)| row).map_or(0.0, |found| halts[found].1);
                let seconds_ago = times.since_death[lane].max(halted);
                let overshoot = seconds_ago - halted;
                let death = EventRow { rows: &group.rows, step_columns, row: index, seconds_ago, overshoot };
                (self.listener.record)(EventKind::Death.bit(), &death);
            }

            let word = |column: Option<usize>| column.map_or(0, |column| group.rows.word(column, index));
            let owner = word(step.layout.owner) as usize;
            let wants_rebirth = step_columns.get::<Raised>(index) & REBORN != 0;
            if wants_rebirth && step.plan.rebirth_runs.get(owner).is_some_and(|run| run.count > 0) {
                let (id, seed) = (word(step.layout.id), word(step.layout.seed));
                rebirths[reborn] = PendingRebirth { row, id, seed, owner, lived: times.since_rebirth[lane] };
                reborn += 1;
            }
        }
        self.measure_group(spared);
        if reborn > 0 {
            self.respawn(pool, &rebirths[..reborn]);
        }
    }

    /// A particle that dies again in this step stays until the next step. That limits the work.
    fn respawn(&mut self, pool: &mut RowRange<'_>, rebirths: &[PendingRebirth]) {
        let plan = self.step.plan;
        let mut runs = [plan.rebirth_runs[0]; GROUP];
        for (first, rebirth) in (0..).zip(rebirths) {
            runs[first as usize] = BirthRun { first, lived: rebirth.lived, ..plan.rebirth_runs[rebirth.owner] };
        }
        let mut dying = [0; GROUP / WIDTH];
        let mut tile = NewbornTile {
            step: self.step,
            rows: RowRange::new(self.group_columns.rows(), &mut dying, rebirths.len()),
            runs: &runs[..rebirths.len()],
            first_birth: 0,
            scratch: self.scratch,
            listener: self.listener,
        };
        tile.initialise(|index| rebirths[index].id, |_, index| rebirths[index].seed);
        spawn(&mut tile, plan, Birth::Again { row: rebirths[0].row as u32 });
        for (index, rebirth) in rebirths.iter().enumerate() {
            pool.rows.copy_from(rebirth.row, &tile.rows.rows, index);
            flip(pool.dead, rebirth.row);
        }
        self.reborn += rebirths.len() as u64;
        self.measure_group(rebirths.len());
    }

    /// Adds the first `len` rows of the group to the extent.
    fn measure_group(&mut self, len: usize) {
        if len > 0 {
            self.extent = self.extent.union(self.group_columns.extent(len));
        }
    }
}

/// The times for each batch of a group. They are all zero in a layout without `Life`.
fn death_times(group: &mut RowRange<'_>, &Step { plan, layout, .. }: &Step<'_>) -> [DeathTimes; GROUP / WIDTH] {
    let mut times = [DeathTimes::default(); GROUP / WIDTH];
    if let Some(age) = layout.life {
        for (index, times) in times.iter_mut().enumerate().take(group.rows.batches()) {
            let batch = group.reborrow().rows.into_batches::<WIDTH>().get(index);
            let owners = layout.owner.map_or([0; WIDTH], |column| batch.load(column));
            let dts = owners.map(|owner| plan.dt * plan.pace(owner));
            *times = DeathTimes::new(batch.load(age), batch.load(age + 1), dts, !plan.rebirth_runs.is_empty());
        }
    }
    times
}
