//! Sub-emitters: the events of one system cause births in another.

use super::key::SystemKey;
use super::member::Member;
use crate::affect::EventKind;
use crate::{Cpu, Particle};

#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub parent: usize,
    pub child: usize,
    kind: EventKind,
    count: u32,
    /// Knows the layouts of the two systems.
    typed_queue_births: fn(&Link, &dyn Member, &mut dyn Member),
}

impl Link {
    pub fn new<P: Particle, C: Particle>(
        parent: SystemKey<P>,
        kind: EventKind,
        child: SystemKey<C>,
        count: u32,
    ) -> Self {
        let typed_queue_births = |link: &Link, parent: &dyn Member, child: &mut dyn Member| {
            if let (Some(parent), Some(child)) = (parent.downcast::<P, Cpu>(), child.downcast_mut::<C, Cpu>()) {
                child.burst_from(parent.events(), link.kind, link.count);
            }
        };
        Self { parent: parent.0, child: child.0, kind, count, typed_queue_births }
    }

    /// Queues births in the child for the events of the parent's last step.
    pub fn queue_births(&self, parent: &dyn Member, child: &mut dyn Member) {
        (self.typed_queue_births)(self, parent, child);
    }
}
