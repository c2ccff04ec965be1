//! The keys of a file's systems, on either back end.

use crate::layout::{Dynamic, Layout};
use crate::sim::simulation::Simulation;
use crate::{Effect, Error, Event, SystemKey};

/// In the file's order.
#[derive(Clone)]
pub(super) enum Keys {
    Cpu(Vec<SystemKey<Dynamic>>),
    #[cfg(feature = "gpu")]
    Gpu(Vec<SystemKey<Dynamic, crate::Gpu>>),
}

/// Evaluates `$body` with the keys of either back end.
macro_rules! with_keys {
    ($self:ident, |$keys:ident| $body:expr) => {
        match $self {
            Self::Cpu($keys) => $body,
            #[cfg(feature = "gpu")]
            Self::Gpu($keys) => $body,
        }
    };
}

impl Keys {
    pub fn on_cpu(&self) -> Option<&[SystemKey<Dynamic>]> {
        match self {
            Self::Cpu(keys) => Some(keys),
            #[cfg(feature = "gpu")]
            Self::Gpu(_) => None,
        }
    }

    pub fn simulation<'a>(&self, effect: &'a Effect, system: usize) -> &'a Simulation {
        with_keys!(self, |keys| effect[keys[system]].erased())
    }

    pub fn simulation_mut<'a>(&self, effect: &'a mut Effect, system: usize) -> &'a mut Simulation {
        with_keys!(self, |keys| effect[keys[system]].erased_mut())
    }

    pub fn layout(&self, effect: &Effect, system: usize) -> Layout<Dynamic> {
        with_keys!(self, |keys| effect[keys[system]].layout)
    }

    pub fn events<'a>(&self, effect: &'a Effect, system: usize) -> &'a [Event<Dynamic>] {
        with_keys!(self, |keys| effect[keys[system]].events())
    }

    /// Calls `read` with the particles of a system. On the GPU it blocks.
    pub fn particles<T>(
        &self,
        effect: &mut Effect,
        system: usize,
        read: impl FnOnce(&mut dyn Iterator<Item = Dynamic>) -> T,
    ) -> Result<T, Error> {
        match self {
            Self::Cpu(keys) => Ok(read(&mut effect[keys[system]].iter())),
            #[cfg(feature = "gpu")]
            Self::Gpu(keys) => Ok(read(&mut effect[keys[system]].read_back()?.into_iter())),
        }
    }
}
