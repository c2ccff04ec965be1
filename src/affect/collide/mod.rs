//! Affectors that keep particles inside or outside a region.

mod collider;
mod cuboid;
mod flight;
mod kill;
mod obstacle;
mod plane;
pub(crate) mod rays;
pub(crate) mod segment;
mod solid;
mod sphere;
mod sweep;
mod wrap;

pub use collider::Collide;
pub use kill::Kill;
pub use plane::Plane;
pub use rays::{Hit, Rays};
pub use solid::Solid;
pub use wrap::Wrap;
