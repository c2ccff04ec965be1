//! Systems, and effects made of several.

pub(crate) mod backend;
pub(crate) mod bounds;
pub(crate) mod builder;
pub(crate) mod clock;
pub(crate) mod control;
pub(crate) mod cpu;
pub(crate) mod effect;
pub(crate) mod emitter_mut;
pub(crate) mod events;
mod inherit;
pub(crate) mod life_cycle;
pub(crate) mod particles;
pub(crate) mod policies;
pub(crate) mod snapshot;
#[allow(clippy::module_inception)]
pub(crate) mod system;
