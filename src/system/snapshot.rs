//! Saving a system, and going back to it.

use crate::affect::CpuOnly;
use crate::sim::simulation::Simulation;
use crate::{Backend, Error, Particle, System};
use std::sync::Arc;

/// A system at one moment: its particles, emitters, parameters, clock and counters. Its events are not saved.
///
/// Clones share their memory.
#[derive(Debug)]
pub struct Snapshot<P: Particle>(Arc<System<P>>);

impl<P: Particle> Clone for Snapshot<P> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// What a copy of a system is for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Copying {
    /// It has memory only for the living particles.
    ToSave,
    /// It has memory for its whole capacity.
    ToRun,
}

impl Copying {
    /// If what it replaces has memory that `fits`, the copy takes that and needs none of its own.
    pub fn to_restore(fits: bool) -> Self {
        if fits { Self::ToSave } else { Self::ToRun }
    }
}

impl<P: Particle, On: Backend> System<P, On> {
    /// Saves the system. If you restore it and take the same steps, you get exactly the same particles.
    pub fn snapshot(&self) -> Result<Snapshot<P>, Error>
    where
        On: CpuOnly,
    {
        self.on_cpu().copy(Copying::ToSave).map(|copy| Snapshot(copy.into()))
    }

    /// Replaces this system with the saved one. The ids of the saved emitters work again.
    ///
    /// The links of an [`Effect`](crate::Effect) stay, even if they were made after the snapshot.
    pub fn restore(&mut self, snapshot: &Snapshot<P>) -> Result<(), Error>
    where
        On: CpuOnly,
    {
        let own = self.on_cpu_mut();
        let fits = own.sim.pool.is_as_large_as(&snapshot.0.sim.pool);
        let mut copy = snapshot.0.copy(Copying::to_restore(fits))?;
        if fits {
            copy.sim.pool.take_memory(&mut own.sim.pool);
        }
        *own = copy;
        Ok(())
    }
}

impl<P: Particle> System<P> {
    pub(crate) fn copy(&self, copying: Copying) -> Result<Self, Error> {
        let rows = match copying {
            Copying::ToSave => self.len(),
            Copying::ToRun => self.capacity(),
        };
        let pool = self.sim.pool.copy(rows)?;
        let mut sim = Simulation::new(self.sim.emitters.clone(), self.sim.clock, self.sim.space, pool);
        sim.status = self.sim.status;
        Ok(Self { sim, layout: self.layout, sites: self.sites.clone() })
    }
}
