//! Affectors that keep particles inside or outside a region.

mod any_solid;
mod collider;
mod cuboid;
mod flight;
mod kill;
mod obstacle;
mod plane;
pub(crate) mod rays;
#[cfg(feature = "gpu")]
mod scene_depth;
mod segment;
mod solid;
mod sphere;
mod sweep;
mod wrap;

pub use any_solid::AnySolid;
pub use collider::Collide;
pub use kill::Kill;
pub use plane::Plane;
pub use rays::{Hit, Rays};
#[cfg(feature = "gpu")]
pub use scene_depth::SceneDepth;
pub use segment::{Segment, Surface};
pub use solid::Solid;
pub use wrap::Wrap;
