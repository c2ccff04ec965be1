//! A system that the plays of a pool share.

use crate::parts::Owner;
use crate::sim::clock::Clock;
use crate::sim::pool::{Pool, TypedPool};
use crate::sim::simulation::Simulation;
use crate::{Backend, Error, Particle, System, check};

impl<P: Particle, On: Backend> System<P, On> {
    /// An empty system with a group of emitters like these for each of `plays`, and `plays` times the capacity.
    pub(crate) fn shared(&self, plays: usize) -> Result<Self, Error> {
        let unsupported = |needs| Err(Error::Unsupported { name: "a pool", needs });
        if !self.layout.has::<Owner>() {
            return unsupported("the `Owner` part in every system");
        }
        if self.sim.space.is_some() {
            return unsupported("systems without an own space");
        }
        check::at_most("the capacity of a pool's system", self.capacity().saturating_mul(plays), Self::MAX_CAPACITY)?;
        let emitters = self.sim.emitters.grouped(plays)?;
        let pool = self.sim.pool.shared(plays, emitters.groups.size(), self.capacity())?;
        let sim = Simulation::new(emitters, Clock { leftover: 0.0, ..self.sim.clock }, None, pool);
        Ok(Self { sim, layout: self.layout, sites: None })
    }
}

impl<P: Particle> System<P> {
    /// Moves the emitters, bursts and particles of a group into an empty group of `to`.
    pub(crate) fn hand_over(&mut self, group: usize, to: &mut Self, to_group: usize) {
        self.sim.emitters.hand_over(group, &mut to.sim.emitters, to_group);
        if self.sim.pool.is_occupied(group) {
            let first_owner = to.sim.emitters.groups.owners(to_group).start;
            self.sim.pool.hand_over(self.sim.emitters.groups.owners(group), &mut to.sim.pool, first_owner);
        }
    }

    /// Adds the counts of an empty system to its own, and sets those to zero.
    pub(crate) fn take_counters(&mut self, from: &mut Self) {
        self.sim.pool.add_counters(from.counters());
        from.sim.pool.reset();
        from.sim.emitters.dropped = 0;
    }
}
