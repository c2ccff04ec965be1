//! Sub-emitters: the events of one system cause births in another.

use super::key::SystemKey;
use super::member::Member;
use crate::sim::events::Limits;
use crate::sim::offspring::Offspring;
use crate::sim::pool::TypedPool;
use crate::{Backend, Error, Particle, System};

/// The links of an effect share this many events in a frame. A link can use its share however small its parent is.
const SHARED_EVENTS: usize = 1 << 17;

/// The most events of one kind that a link reserves memory for.
const RESERVED_EVENTS: usize = 4096;

const SAME_TYPE: &str = "a link is made with the keys of its systems";

#[derive(Clone, Debug)]
pub(super) struct Link {
    pub parent: usize,
    pub child: usize,
    pub offspring: Offspring,
    /// These two know the types of the systems.
    typed_listen: fn(&Link, &mut dyn Member, usize),
    typed_queue_births: fn(&Link, &dyn Member, &mut dyn Member),
}

impl Link {
    /// Makes a link between two of `systems`, which will then have this many `links`.
    pub fn new<P: Particle, A: Backend, C: Particle, B: Backend>(
        (parent, child): (SystemKey<P, A>, SystemKey<C, B>),
        offspring: Offspring,
        systems: &mut [Box<dyn Member>],
        links: usize,
    ) -> Result<Self, Error> {
        let kind = Limits::new([offspring.kind], 0)?;
        let (typed_listen, typed_queue_births) = (Self::listen_to::<P, A>, Self::queue_births_of::<P, A, C, B>);
        let link = Self { parent: parent.0, child: child.0, offspring, typed_listen, typed_queue_births };
        #[cfg(feature = "gpu")]
        if let Some((parent, child)) = systems[link.parent].on_gpu().zip(systems[link.child].on_gpu()) {
            if !parent.shares_gpu_with(child) {
                return Err(Error::Unsupported {
                    name: "a link on the GPU",
                    needs: "both systems to be built on one `Gpu`",
                });
            }
            return link.listen(systems, links).map(|()| link);
        }
        let parent: &mut System<P, A> = systems[link.parent].downcast_mut().expect(SAME_TYPE);
        let kinds = (parent.sim.pool.limits().kinds | kind.kinds).count_ones() as usize;
        parent.sim.pool.listen(Limits::new([link.offspring.kind], parent.capacity().min(RESERVED_EVENTS) * kinds)?)?;
        link.listen(systems, links).map(|()| link)
    }

    /// Makes the parent record the events that the child has room for. Only the GPU can fail to.
    ///
    /// It is called before each step, because the game may have restored or replaced either system.
    /// `links` is how many the effect has.
    pub fn listen(&self, systems: &mut [Box<dyn Member>], links: usize) -> Result<(), Error> {
        let [parent, child] = systems.get_disjoint_mut([self.parent, self.child]).expect(SAME_TYPE);
        let capacity = |system: &dyn Member| system.simulation().emitters.capacity();
        let needed = self.offspring.events_to_fill(capacity(&**child));
        // The second limit keeps the memory of many small parents from growing with one large child.
        let limit = needed.min((2 * capacity(&**parent)).max(SHARED_EVENTS / links));
        #[cfg(feature = "gpu")]
        if let Some((parent, child)) = parent.on_gpu_mut().zip(child.on_gpu_mut())
            && parent.shares_gpu_with(child)
        {
            let limit = limit.max(parent.emitters.capacity().min(RESERVED_EVENTS));
            return child.connect(parent, &self.offspring, limit);
        }
        (self.typed_listen)(self, &mut **parent, limit);
        Ok(())
    }

    /// Queues births in the child for the events of the parent's last step.
    pub fn queue_births(&self, parent: &dyn Member, child: &mut dyn Member) {
        #[cfg(feature = "gpu")]
        if let Some((parent, child)) = parent.on_gpu().zip(child.on_gpu_mut())
            && parent.shares_gpu_with(child)
        {
            return child.queue_link_births(parent, &self.offspring);
        }
        (self.typed_queue_births)(self, parent, child);
    }

    fn listen_to<P: Particle, A: Backend>(&self, parent: &mut dyn Member, limit: usize) {
        let Some(parent) = parent.downcast_mut::<P, A>() else { return };
        parent.sim.pool.listen_for_link(self.offspring.kind, limit);
    }

    fn queue_births_of<P: Particle, A: Backend, C: Particle, B: Backend>(
        &self,
        parent: &dyn Member,
        child: &mut dyn Member,
    ) {
        // Within one space, going through the world would lose precision, and everything at a scale of zero.
        let stays_in_space = parent.on_cpu().is_some() && parent.simulation().space == child.simulation().space;
        let (Some(parent), Some(child)) = (parent.downcast::<P, A>(), child.downcast_mut::<C, B>()) else { return };
        let emitters = Some(&parent.sim.emitters);
        if stays_in_space {
            child.queue_offspring(parent.sim.pool.events(false), emitters, None, &self.offspring);
        } else {
            child.queue_offspring(parent.events(), emitters, child.sim.space, &self.offspring);
        }
    }
}
