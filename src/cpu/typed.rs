//! What the typed front of a system needs from a pool on the CPU.

use super::pool::CpuPool;
use super::shares::Shares;
use crate::affect::EventKind;
use crate::sim::events::Limits;
use crate::sim::pool::TypedPool;
use crate::{Error, Event, Particle};

impl<P: Particle> TypedPool<P> for CpuPool<P> {
    fn defaults(&self) -> &[u32] {
        &self.defaults
    }

    fn events(&self, leaves_own_space: bool) -> &[Event<P>] {
        if leaves_own_space { &self.world_events } else { &self.events.list }
    }

    fn limits(&self) -> Limits {
        self.events.limits
    }

    fn listen(&mut self, limits: Limits) -> Result<(), Error> {
        self.events.listen(limits)
    }

    fn listen_for_link(&mut self, kind: EventKind, limit: usize) {
        self.events.limits.include_link(kind, limit);
    }

    fn shared(&self, groups: usize, group_size: usize, capacity: usize) -> Result<Self, Error> {
        let mut pool = Self::new(self.layout(), groups * capacity, self.policies.clone_box(), self.isa, self.parallel)?;
        pool.events.listen(self.events.limits.times(groups))?;
        pool.shares = Some(Shares::new(groups, group_size, capacity as u32, self.parallel));
        pool.admitted.reserve(groups * group_size);
        Ok(pool)
    }
}
