//! The values that a particle is born with.

mod lifetime;
mod set;
mod spray;
mod spread;

pub use lifetime::Lifetime;
pub use set::{Set, set};
pub use spray::Spray;
pub use spread::{Spread, SpreadValue};
