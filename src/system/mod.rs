//! [`System`](system::System): the typed front of a simulation, on either back end.
//!
//! Each file adds one group of its methods. `life_cycle.rs` has `step`.

pub(crate) mod backend;
pub(crate) mod builder;
mod check_particle;
#[cfg(feature = "render")]
mod draw;
pub(crate) mod emitter_mut;
#[cfg(feature = "gpu")]
mod gpu;
pub(crate) mod inherit;
mod life_cycle;
mod particles;
mod scaling;
mod sharing;
pub(crate) mod snapshot;
pub(crate) mod system;
