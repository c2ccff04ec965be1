//! Saving a system, and going back to it.

use super::control::Control;
use crate::{Error, Particle, System};

/// All of a system at one moment: particles, emitters, parameters, clock and counters, but not its last events.
#[derive(Debug)]
pub struct Snapshot<P: Particle>(System<P>);

impl<P: Particle> System<P> {
    /// Saves the system. Restoring it and taking the same steps gives the same particles, bit for bit.
    pub fn snapshot(&self) -> Result<Snapshot<P>, Error> {
        self.copy(self.len()).map(Snapshot)
    }

    /// Makes this the system that was saved. The ids of its emitters work again.
    pub fn restore(&mut self, snapshot: &Snapshot<P>) -> Result<(), Error> {
        *self = snapshot.0.copy(snapshot.0.capacity())?;
        Ok(())
    }

    /// A copy with memory for `rows` particles.
    fn copy(&self, rows: usize) -> Result<Self, Error> {
        let Control { ref emitters, clock, status, ref pool, .. } = self.control;
        let pool = pool.copy(rows)?;
        Ok(Self { control: Control { emitters: emitters.clone(), clock, status, owners: Vec::new(), pool } })
    }
}
