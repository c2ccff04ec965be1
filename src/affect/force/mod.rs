//! What changes velocity, and what moves particles by it.

mod advance;
mod drag;
mod gravity;

pub use advance::Advance;
pub use drag::Drag;
pub use gravity::Gravity;
