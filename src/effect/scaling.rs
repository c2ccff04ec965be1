//! Scaling an effect as one.

use crate::scaling::host::Host;
use crate::scaling::sites::{Sites, Unit};
use crate::scaling::{Scalable, Scaling};
use crate::sim::simulation::Simulation;
use crate::{Effect, Error};

impl Effect {
    /// Says how it scales when it is given to a [`Scaler`](crate::scaling::Scaler). With `None` it does not.
    ///
    /// It is decided as one, by the sphere around its emitters. In a pool, each play is decided by itself.
    pub fn set_scaling(&mut self, scaling: impl Into<Option<Scaling>>) -> Result<(), Error> {
        let sites = scaling.into().map(|scaling| Sites::new(scaling, Unit::Whole)).transpose()?;
        self.host().set_sites(sites);
        Ok(())
    }

    /// Whether scaling has culled it.
    pub fn is_asleep(&self) -> bool {
        self.sites.as_ref().is_some_and(|sites| sites.is_asleep(0))
    }

    /// Takes over the sleepers of the effect that it replaces.
    pub(crate) fn keep_sleepers(&mut self, old: &Self, keeps_particles: bool) {
        old.sites.iter().for_each(|sites| sites.hand_over(self, keeps_particles));
    }
}

impl Scalable for Effect {
    fn host(&mut self) -> &mut dyn Host {
        self
    }
}

impl Host for Effect {
    fn sites(&mut self) -> &mut Option<Box<Sites>> {
        &mut self.sites
    }

    fn system(&mut self, index: usize) -> Option<&mut Simulation> {
        Some(self.systems.get_mut(index)?.simulation_mut())
    }

    fn parents(&self, system: usize) -> Vec<(usize, f32)> {
        let links = self.links.iter().filter(|link| link.child == system);
        links.map(|link| (link.parent, link.offspring.mean_births())).collect()
    }

    fn step_each(&mut self, step: &mut dyn FnMut(&mut Simulation)) {
        self.step_linked(step);
        self.end_frame();
    }

    fn clear(&mut self, _: usize) {
        self.clear();
    }

    fn deactivate(&mut self, _: usize) {
        self.deactivate();
    }

    fn has_played(&self, _: usize) -> bool {
        self.simulations().any(Simulation::has_played)
    }
}
