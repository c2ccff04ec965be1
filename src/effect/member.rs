//! A system of an effect, with its type erased.

use super::event_summary::EventSummary;
#[cfg(feature = "gpu")]
use crate::gpu::GpuPool;
use crate::sim::events::Limits;
use crate::sim::pool::TypedPool;
use crate::sim::simulation::Simulation;
use crate::system::snapshot::Copying;
use crate::{Backend, Cpu, Error, Particle, System};
use std::any::Any;
use std::fmt::Debug;

const SAME_TYPE: &str = "both systems were made from one template";

pub(super) trait Member: Any + Debug + Send + Sync {
    fn simulation(&self) -> &Simulation;
    fn simulation_mut(&mut self) -> &mut Simulation;
    fn shared(&self, plays: usize) -> Result<Box<dyn Member>, Error>;
    fn listen(&mut self, limits: Limits) -> Result<(), Error>;
    /// Its `nth` event. `index` is its own in the effect.
    fn event_summary(&self, index: usize, nth: usize) -> Option<EventSummary>;
    fn on_cpu(&self) -> Option<&dyn CpuMember>;
    fn on_cpu_mut(&mut self) -> Option<&mut dyn CpuMember>;
    #[cfg(feature = "gpu")]
    fn on_gpu(&self) -> Option<&Simulation<GpuPool>>;
    #[cfg(feature = "gpu")]
    fn on_gpu_mut(&mut self) -> Option<&mut Simulation<GpuPool>>;
}

/// What only a system on the CPU can do. Each method calls the one of its name on the system or its pool.
pub(super) trait CpuMember: Member {
    fn copy(&self, copying: Copying) -> Result<Box<dyn Member>, Error>;
    fn is_as_large_as(&self, other: &dyn Member) -> bool;
    fn take_memory(&mut self, old: &mut dyn Member);
    fn hand_over(&mut self, group: usize, to: &mut dyn Member, to_group: usize);
    fn take_counters(&mut self, from: &mut dyn Member);
}

impl<P: Particle, On: Backend> Member for System<P, On> {
    fn simulation(&self) -> &Simulation {
        self.erased()
    }

    fn simulation_mut(&mut self) -> &mut Simulation {
        self.erased_mut()
    }

    fn shared(&self, plays: usize) -> Result<Box<dyn Member>, Error> {
        Ok(Box::new(self.shared(plays)?))
    }

    fn listen(&mut self, limits: Limits) -> Result<(), Error> {
        self.sim.pool.listen(limits)
    }

    fn event_summary(&self, index: usize, nth: usize) -> Option<EventSummary> {
        self.events().get(nth).map(|event| EventSummary::new(index, event))
    }

    fn on_cpu(&self) -> Option<&dyn CpuMember> {
        Some((self as &dyn Member).downcast::<P, Cpu>()?)
    }

    fn on_cpu_mut(&mut self) -> Option<&mut dyn CpuMember> {
        Some((self as &mut dyn Member).downcast_mut::<P, Cpu>()?)
    }

    #[cfg(feature = "gpu")]
    fn on_gpu(&self) -> Option<&Simulation<GpuPool>> {
        (&self.sim as &dyn Any).downcast_ref()
    }

    #[cfg(feature = "gpu")]
    fn on_gpu_mut(&mut self) -> Option<&mut Simulation<GpuPool>> {
        (&mut self.sim as &mut dyn Any).downcast_mut()
    }
}

impl<P: Particle> CpuMember for System<P> {
    fn copy(&self, copying: Copying) -> Result<Box<dyn Member>, Error> {
        Ok(Box::new(self.copy(copying)?))
    }

    fn is_as_large_as(&self, other: &dyn Member) -> bool {
        other.downcast::<P, Cpu>().is_some_and(|other| self.sim.pool.is_as_large_as(&other.sim.pool))
    }

    fn take_memory(&mut self, old: &mut dyn Member) {
        self.sim.pool.take_memory(&mut old.downcast_mut::<P, Cpu>().expect(SAME_TYPE).sim.pool);
    }

    fn hand_over(&mut self, group: usize, to: &mut dyn Member, to_group: usize) {
        self.hand_over(group, to.downcast_mut().expect(SAME_TYPE), to_group);
    }

    fn take_counters(&mut self, from: &mut dyn Member) {
        self.take_counters(from.downcast_mut().expect(SAME_TYPE));
    }
}

impl dyn Member {
    pub fn downcast<P: Particle, On: Backend>(&self) -> Option<&System<P, On>> {
        (self as &dyn Any).downcast_ref()
    }

    pub fn downcast_mut<P: Particle, On: Backend>(&mut self) -> Option<&mut System<P, On>> {
        (self as &mut dyn Any).downcast_mut()
    }
}
