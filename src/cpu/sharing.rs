//! Making a pool that groups of emitters share, and taking the particles of one group out of it.

use super::pool::CpuPool;
use super::shares::Shares;
use crate::parts::Owner;
use crate::sim::pool::Counters;
use crate::{Error, Particle};
use std::ops::Range;

/// How many owners are tested together. The test has no branch, so it is compiled to SIMD.
const SEARCH_CHUNK: usize = 32;

impl<P: Particle> CpuPool<P> {
    /// An empty pool like this one, with room for `groups` groups of `group_size` emitters and `capacity` particles.
    pub(crate) fn shared(&self, groups: usize, group_size: usize, capacity: usize) -> Result<Self, Error> {
        let mut pool = Self::new(self.layout(), groups * capacity, self.policies.clone_box(), self.isa, self.parallel)?;
        pool.events.listen_like(&self.events, groups)?;
        pool.shares = Some(Shares::new(groups, group_size, capacity as u32, self.parallel));
        pool.admitted.reserve(groups * group_size);
        Ok(pool)
    }

    /// Whether a group may have particles.
    #[inline]
    pub(crate) fn is_occupied(&self, group: usize) -> bool {
        self.shares.as_ref().is_some_and(|shares| shares.is_occupied(group))
    }

    /// Removes the particles of the group that has these owners.
    pub(crate) fn clear_group(&mut self, owners: Range<u32>) {
        self.counters.died += self.remove_group(owners, |_, _| {});
    }

    /// Moves the particles of the group that has these owners to `to`, where its first owner is `first_owner`.
    pub(crate) fn hand_over(&mut self, owners: Range<u32>, to: &mut Self, first_owner: u32) {
        let Some(column) = self.layout().column_of::<Owner>() else { return };
        let before = to.counters.alive;
        let removed = self.remove_group(owners.clone(), |from, row| {
            if to.counters.alive < to.capacity {
                let owner = from.columns.word(column, row) - owners.start + first_owner;
                let mut rows = to.columns.rows();
                rows.copy_from(to.counters.alive, &from.columns.rows(), row);
                rows.set_word(column, to.counters.alive, owner);
                to.counters.alive += 1;
            }
        });
        let moved = (to.counters.alive - before) as u64;
        self.counters.born -= moved;
        self.counters.died += removed - moved;
        to.counters.born += moved;
        to.shares.iter_mut().for_each(|shares| *shares.alive_mut(first_owner) = moved as u32);
        to.dirty = to.dirty.union(self.dirty);
        to.extent = None;
    }

    /// Adds the counts of an empty pool to its own.
    pub(crate) fn add_counters(&mut self, counters: Counters) {
        self.counters = self.counters.plus(counters);
        self.events.lost += counters.events_lost;
    }

    /// Calls `visit` with each row of a group, and removes it. Returns how many there were.
    fn remove_group(&mut self, owners: Range<u32>, mut visit: impl FnMut(&mut Self, usize)) -> u64 {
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
}

fn last_within(values: &[u32], range: &Range<u32>) -> Option<usize> {
    let is_within = |value: &u32| value.wrapping_sub(range.start) < range.end - range.start;
    let has_none = |chunk: &&[u32; SEARCH_CHUNK]| !chunk.iter().fold(false, |any, value| any | is_within(value));
    let skipped = values.as_rchunks().1.iter().rev().take_while(has_none).count() * SEARCH_CHUNK;
    values[..values.len() - skipped].iter().rposition(is_within)
}
