//! The stock affectors: shapes and values for birth, forces, curves, collision, and plain Rust.

pub(crate) mod affector;
mod chain;
mod each;
pub(crate) mod event;
pub(crate) mod kernel;
mod random;
mod rebirth;
mod switch;

pub use affector::CpuOnly;
pub use each::{Each, Tick, each};
pub use event::EventKind;
pub use rebirth::Rebirth;
pub use switch::Switch;
