//! The stock affectors: shapes and values for birth, forces, curves, collision, and plain Rust.

pub(crate) mod affector;
mod animate;
mod basis;
mod birth;
mod chain;
pub(crate) mod collide;
mod distributions;
mod each;
pub(crate) mod event;
mod force;
mod generic;
pub(crate) mod kernel;
mod random;
mod rebirth;
mod shape;
mod switch;

pub use affector::CpuOnly;
pub use animate::*;
pub use birth::*;
pub use collide::*;
pub use each::{Each, Tick, each};
pub use event::EventKind;
pub use force::*;
pub use rebirth::Rebirth;
pub use shape::*;
pub use switch::Switch;
