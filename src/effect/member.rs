//! A system of an effect, with its type erased.

use crate::sim::simulation::Simulation;
use crate::system::snapshot::Copying;
use crate::{Backend, Cpu, Error, Particle, System};
use std::any::Any;
use std::fmt::Debug;

pub(super) trait Member: Any + Debug + Send + Sync {
    fn simulation(&self) -> &Simulation;
    fn simulation_mut(&mut self) -> &mut Simulation;
    fn copy(&self, copying: Copying) -> Result<Box<dyn Member>, Error>;
}

impl<P: Particle, On: Backend> Member for System<P, On> {
    fn simulation(&self) -> &Simulation {
        self.erased()
    }

    fn simulation_mut(&mut self) -> &mut Simulation {
        self.erased_mut()
    }

    fn copy(&self, copying: Copying) -> Result<Box<dyn Member>, Error> {
        let unsupported = Error::Unsupported { name: "a snapshot", needs: "every system to be on the CPU" };
        let system = (self as &dyn Member).downcast::<P, Cpu>().ok_or(unsupported)?;
        Ok(Box::new(system.copy(copying)?))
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
