//! Moving the particles of one group from a shared pool to another.

use super::pool::CpuPool;
use crate::Particle;
use crate::parts::Owner;
use crate::sim::pool::Counters;
use std::ops::Range;

impl<P: Particle> CpuPool<P> {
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
}
