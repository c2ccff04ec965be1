//! The stock affectors: shapes and values for birth, forces, curves, collision, and plain Rust.

pub(crate) mod affector;
pub(crate) mod animate;
mod basis;
pub(crate) mod birth;
pub(crate) mod collide;
mod cpu_only;
mod distributions;
mod each;
pub(crate) mod event;
pub(crate) mod force;
mod generic;
pub(crate) mod kernel;
mod random;
mod rebirth;
mod shape;
mod switch;
mod tick;
mod tuple;

pub use animate::*;
pub use birth::*;
pub use collide::*;
pub use cpu_only::CpuOnly;
#[cfg(feature = "gpu")]
pub(crate) use cpu_only::GpuOnly;
pub use each::{Each, each};
pub use event::EventKind;
pub use force::*;
pub use rebirth::Rebirth;
pub use shape::*;
pub use switch::Switch;
pub use tick::Tick;
