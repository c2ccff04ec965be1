//! Scaling each play of a pool.

use super::play::PlayId;
use super::pool::EffectPool;
use crate::scaling::Scalable;
use crate::scaling::host::Host;
use crate::scaling::sites::Sites;
use crate::sim::simulation::Simulation;

impl EffectPool {
    /// Whether the [scaling](crate::Effect::set_scaling) of its effect has culled a play.
    pub fn is_asleep(&self, id: PlayId) -> bool {
        self.shared.sites.as_ref().zip(self.index_of(id)).is_some_and(|(sites, index)| sites.is_asleep(index))
    }

    /// Lets `seconds` pass for a play, with no births. It has no particles, and catches up when it wakes.
    pub(crate) fn skip_time(&mut self, index: usize, seconds: f64) {
        self.shared.emitters_mut().for_each(|emitters| emitters.skip_time(emitters.groups.emitters(index), seconds));
        self.slots[index].age += seconds;
    }

    /// Takes over the sleepers of the pool that it replaces.
    pub(crate) fn keep_sleepers(&mut self, old: &Self, keeps_particles: bool) {
        old.shared.sites.iter().for_each(|sites| sites.hand_over(self, keeps_particles));
    }
}

impl Scalable for EffectPool {
    fn host(&mut self) -> &mut dyn Host {
        self
    }
}

impl Host for EffectPool {
    fn sites(&mut self) -> &mut Option<Box<Sites>> {
        self.shared.sites()
    }

    fn system(&mut self, index: usize) -> Option<&mut Simulation> {
        self.shared.system(index)
    }

    fn parents(&self, system: usize) -> Vec<(usize, f32)> {
        self.shared.parents(system)
    }

    fn step_each(&mut self, step: &mut dyn FnMut(&mut Simulation)) {
        self.shared.step_each(step);
    }

    fn clear(&mut self, site: usize) {
        self.shared.clear_group(site);
    }

    fn deactivate(&mut self, site: usize) {
        self.slots[site].id.into_iter().for_each(|id| self.play_mut(id).deactivate());
    }

    fn has_played(&self, site: usize) -> bool {
        self.age(site) > 0.0
    }

    fn has_started(&self, site: usize) -> bool {
        self.slots[site].has_started
    }
}
