//! Affectors that keep particles inside or outside a region.

mod collider;
mod cuboid;
mod kill;
mod obstacle;
pub(crate) mod path;
mod plane;
pub(crate) mod rays;
mod solid;
mod sphere;
mod wrap;

pub use collider::Collide;
pub use kill::Kill;
pub use plane::Plane;
pub use rays::{Hit, Rays};
pub use solid::Solid;
pub use wrap::Wrap;
