//! Sub-emitters: the events of one system cause births in another.

use super::key::SystemKey;
use super::member::Member;
use crate::system::inherit::Offspring;
use crate::{Cpu, Particle};

/// The links of an effect share this many events in a frame. A link can use its share however small its parent is.
const SHARED_EVENTS: usize = 1 << 17;

#[derive(Clone, Debug)]
pub(super) struct Link {
    pub parent: usize,
    pub child: usize,
    offspring: Offspring,
    /// These two know the layouts of the systems.
    typed_listen: fn(&Link, &mut dyn Member, usize),
    typed_queue_births: fn(&Link, &dyn Member, &mut dyn Member),
}

impl Link {
    pub fn new<P: Particle, C: Particle>(parent: SystemKey<P>, child: SystemKey<C>, offspring: Offspring) -> Self {
        Self {
            parent: parent.0,
            child: child.0,
            offspring,
            typed_listen: Self::listen_to::<P>,
            typed_queue_births: Self::queue_births_of::<P, C>,
        }
    }

    /// Makes the parent record the events that the child has room for.
    ///
    /// It is called before each step, because the game may have restored or replaced either system.
    /// `links` is how many the effect has.
    pub fn listen(&self, systems: &mut [Box<dyn Member>], links: usize) {
        let capacity = |index: usize| systems[index].simulation().emitters.capacity();
        let needed = capacity(self.child).div_ceil(self.offspring.count.max(1) as usize);
        // The second limit keeps the memory of many small parents from growing with one large child.
        let limit = needed.min((2 * capacity(self.parent)).max(SHARED_EVENTS / links));
        (self.typed_listen)(self, &mut *systems[self.parent], limit);
    }

    /// Queues births in the child for the events of the parent's last step.
    pub fn queue_births(&self, parent: &dyn Member, child: &mut dyn Member) {
        (self.typed_queue_births)(self, parent, child);
    }

    fn listen_to<P: Particle>(&self, parent: &mut dyn Member, limit: usize) {
        let Some(parent) = parent.downcast_mut::<P, Cpu>() else { return };
        parent.sim.pool.events.listen_for_link(self.offspring.kind, limit);
    }

    fn queue_births_of<P: Particle, C: Particle>(&self, parent: &dyn Member, child: &mut dyn Member) {
        let (Some(parent), Some(child)) = (parent.downcast::<P, Cpu>(), child.downcast_mut::<C, Cpu>()) else { return };
        let emitters = Some(&parent.sim.emitters);
        // Within one space, going through the world would lose precision, and everything at a scale of zero.
        if parent.sim.space == child.sim.space {
            child.queue_offspring(&parent.sim.pool.events.list, emitters, None, &self.offspring);
        } else {
            child.queue_offspring(parent.events(), emitters, child.sim.space, &self.offspring);
        }
    }
}
