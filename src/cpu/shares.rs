//! An equal share of a pool for each group of emitters.

use crate::emit::birth_run::BirthRun;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// An affector can write to `Owner`, which puts the counts wrong. They are made again after this many steps.
const STEPS_BETWEEN_COUNTS: u32 = 256;

/// Counts the particles of each group as they are born and die.
///
/// Reading every `Owner` in each step would take about as long as the step itself.
#[derive(Debug)]
pub(crate) struct Shares {
    /// The most particles that one group can have.
    capacity: u32,
    /// Indexed by `Owner`.
    group_of_owner: Vec<u32>,
    /// One for each group, and a last one for particles of no group. Threads count their own dead.
    alive: Vec<AtomicU32>,
    is_threaded: bool,
    steps_until_count: u32,
}

impl Shares {
    pub fn new(groups: usize, group_size: usize, capacity: u32, is_threaded: bool) -> Self {
        let grouped = (0..groups as u32).flat_map(|group| std::iter::repeat_n(group, group_size));
        Self {
            capacity,
            group_of_owner: [groups as u32].into_iter().chain(grouped).collect(),
            alive: (0..=groups).map(|_| AtomicU32::new(0)).collect(),
            is_threaded,
            steps_until_count: STEPS_BETWEEN_COUNTS,
        }
    }

    #[inline]
    fn group_of(&self, owner: u32) -> usize {
        self.group_of_owner.get(owner as usize).map_or(self.alive.len() - 1, |&group| group as usize)
    }

    #[inline]
    pub(super) fn alive_mut(&mut self, owner: u32) -> &mut u32 {
        let group = self.group_of(owner);
        self.alive[group].get_mut()
    }

    /// Whether a group may have particles.
    #[inline]
    pub fn is_occupied(&self, group: usize) -> bool {
        self.steps_until_count == 0 || self.alive[group].load(Relaxed) != 0
    }

    /// Records that the particles have changed in some way that was not counted.
    pub(super) fn forget(&mut self) {
        self.steps_until_count = 0;
    }

    /// Counts the particles again if that is due. `owners` has the `Owner` of each.
    pub(super) fn begin_step(&mut self, owners: &[u32]) {
        if self.steps_until_count <= 1 {
            self.alive.iter_mut().for_each(|alive| *alive.get_mut() = 0);
            owners.iter().for_each(|&owner| *self.alive_mut(owner) += 1);
            self.steps_until_count = STEPS_BETWEEN_COUNTS;
        }
        self.steps_until_count -= 1;
    }

    /// Counts the births of `runs`, if every group has room for all of its own.
    pub(super) fn try_admit(&mut self, runs: &[BirthRun]) -> bool {
        let mut most = 0;
        for run in runs {
            let alive = self.alive_mut(run.owner);
            *alive = alive.wrapping_add(run.count);
            most = most.max(*alive);
        }
        if most > self.capacity {
            for run in runs {
                let alive = self.alive_mut(run.owner);
                *alive = alive.wrapping_sub(run.count);
            }
        }
        most <= self.capacity
    }

    /// Replaces `admitted` with the births of `runs` that their groups have room for, and counts those.
    pub(super) fn admit(&mut self, runs: &[BirthRun], admitted: &mut Vec<BirthRun>) {
        let capacity = self.capacity;
        admitted.clear();
        for run in runs {
            let alive = self.alive_mut(run.owner);
            let count = run.count.min(capacity.saturating_sub(*alive));
            *alive += count;
            if count > 0 {
                admitted.push(BirthRun { first: admitted.last().map_or(0, BirthRun::end), count, ..*run });
            }
        }
    }

    /// Counts the deaths in these `rows` of `owners`, before their holes are filled.
    #[inline]
    pub fn count_dead(&self, rows: impl Iterator<Item = usize>, owners: &[u32]) {
        rows.for_each(|row| {
            let alive = &self.alive[self.group_of(owners[row])];
            // A locked instruction makes each cache miss wait for the one before.
            if self.is_threaded {
                alive.fetch_sub(1, Relaxed);
            } else {
                alive.store(alive.load(Relaxed).wrapping_sub(1), Relaxed);
            }
        });
    }
}

impl Clone for Shares {
    fn clone(&self) -> Self {
        let alive = self.alive.iter().map(|alive| alive.load(Relaxed).into()).collect();
        Self { group_of_owner: self.group_of_owner.clone(), alive, ..*self }
    }
}
