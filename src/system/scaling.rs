//! Scaling the emitters of a system.

use crate::emit::EmitterId;
use crate::parts::Owner;
use crate::scaling::host::Host;
use crate::scaling::sites::{Sites, Unit};
use crate::scaling::{Scalable, Scaling};
use crate::sim::simulation::Simulation;
use crate::{Backend, Error, Particle, System};

impl<P: Particle, On: Backend> System<P, On> {
    /// Says how it scales when it is given to a [`Scaler`](crate::scaling::Scaler). With `None` it does not.
    ///
    /// With the [`Owner`] part each emitter is decided by itself, and bursts are left alone.
    /// Without it, the system is decided as one.
    pub fn set_scaling(&mut self, scaling: impl Into<Option<Scaling>>) -> Result<(), Error> {
        let unit = if self.layout.has::<Owner>() { Unit::Emitter } else { Unit::Whole };
        let sites = scaling.into().map(|scaling| Sites::new(scaling, unit)).transpose()?;
        self.host().set_sites(sites);
        Ok(())
    }

    /// Whether the system's own scaling has culled an emitter.
    pub fn is_emitter_asleep(&self, id: EmitterId) -> bool {
        let site = |owner: u32| if self.layout.has::<Owner>() { owner as usize - 1 } else { 0 };
        self.sites.as_ref().zip(self.sim.emitters.owner(id)).is_some_and(|(sites, owner)| sites.is_asleep(site(owner)))
    }
}

impl<P: Particle, On: Backend> Scalable for System<P, On> {
    fn host(&mut self) -> &mut dyn Host {
        self
    }
}

impl<P: Particle, On: Backend> Host for System<P, On> {
    fn sites(&mut self) -> &mut Option<Box<Sites>> {
        &mut self.sites
    }

    fn system(&mut self, index: usize) -> Option<&mut Simulation> {
        (index == 0).then_some(self.erased_mut())
    }

    fn step_each(&mut self, step: &mut dyn FnMut(&mut Simulation)) {
        step(self.erased_mut());
    }

    fn clear(&mut self, site: usize) {
        let owner = self.layout.has::<Owner>().then_some(site as u32 + 1);
        self.erased_mut().pool.clear(owner);
    }

    fn deactivate(&mut self, site: usize) {
        match self.layout.has::<Owner>() {
            true => self.sim.emitters.deactivate_range(site..site + 1),
            false => self.erased_mut().deactivate(),
        }
    }

    fn has_played(&self, site: usize) -> bool {
        if self.layout.has::<Owner>() { self.sim.emitters.at(site).has_played() } else { self.erased().has_played() }
    }
}
