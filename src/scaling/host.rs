//! What scaling needs from a system, an effect or a pool.

use super::sites::Sites;
use crate::affect::Hit;
use crate::sim::simulation::Simulation;
use glam::Vec3;
use std::sync::Arc;

/// What a [`Scaler`](super::Scaler) takes: a `System`, an `Effect`, an `EffectPool`, or a file's `Instance` or `Pool`.
///
/// This trait is sealed.
pub trait Scalable {
    #[doc(hidden)]
    fn host(&mut self) -> &mut dyn Host;

    /// The ray query that its file names.
    #[doc(hidden)]
    fn own_rays(&self) -> Option<OwnRays> {
        None
    }
}

pub type OwnRays = Arc<dyn Fn(Vec3, Vec3) -> Option<Hit> + Send + Sync>;

/// This trait cannot be named outside the crate, which seals [`Scalable`].
pub trait Host {
    /// It has none if it does not scale.
    fn sites(&mut self) -> &mut Option<Box<Sites>>;

    /// Its systems, in the order in which they are stepped.
    fn system(&mut self, index: usize) -> Option<&mut Simulation>;

    /// For each link into a system: the index of its parent, and the mean number of births at an event.
    fn parents(&self, _system: usize) -> Vec<(usize, f32)> {
        Vec::new()
    }

    /// Calls `step` on each system, after the births that its links have caused. It records no trails.
    fn step_each(&mut self, step: &mut dyn FnMut(&mut Simulation));

    /// Removes the particles and the trails of a site.
    fn clear(&mut self, site: usize);

    /// Stops the emitters of a site.
    fn deactivate(&mut self, site: usize);

    /// Whether a site may have particles.
    fn has_played(&self, site: usize) -> bool;

    /// Whether a play of a pool has had a playing emitter or a burst.
    fn has_started(&self, _site: usize) -> bool {
        true
    }
}

impl dyn Host + '_ {
    pub(crate) fn each_system(&mut self, mut f: impl FnMut(&mut Simulation)) {
        let mut index = 0;
        while let Some(system) = self.system(index) {
            f(system);
            index += 1;
        }
    }

    /// It must have one.
    pub(super) fn first_system(&mut self) -> &mut Simulation {
        self.system(0).expect("an effect with no system is not scaled")
    }

    /// Whether any of its systems has `Rebirth`.
    pub(super) fn revives(&mut self) -> bool {
        let mut revives = false;
        self.each_system(|system| revives |= system.emitters.revives);
        revives
    }

    /// Replaces its sites. All that are awake have their full detail until the next decision.
    pub(crate) fn set_sites(&mut self, sites: Option<Box<Sites>>) {
        let old = std::mem::replace(self.sites(), sites);
        self.each_system(|system| system.emitters.set_whole_density(Some(1.0)));
        old.into_iter().for_each(|old| old.hand_over(self, true));
    }
}
