//! The values that a particle is born with.

mod face_velocity;
mod fan;
mod float_value;
mod inherit;
mod lifetime;
mod min_size;
mod orientation;
mod outward;
mod set;
mod set_from;
mod set_gaussian;
mod set_skewed;
mod spray;
mod spread;
mod wide_fan;

pub use face_velocity::FaceVelocity;
pub use fan::Fan;
pub use float_value::FloatValue;
pub use inherit::InheritVelocity;
pub use lifetime::Lifetime;
pub use min_size::MinSize;
pub use orientation::{RandomOrientation, RandomTurn};
pub use outward::{AlongNormal, Radial};
pub use set::{Set, set};
pub use set_from::{SetFrom, set_from};
pub use set_gaussian::{SetGaussian, set_gaussian};
pub use set_skewed::{SetExponential, SetLogNormal, SetTriangular, set_exponential, set_log_normal, set_triangular};
pub use spray::Spray;
pub use spread::{Spread, SpreadValue};
pub use wide_fan::WideFan;
