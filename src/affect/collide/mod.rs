//! Affectors that keep particles inside or outside a region.

mod any_solid;
#[cfg(feature = "bake")]
mod bake;
mod capsule;
mod collider;
mod cuboid;
mod distance_field;
mod flight;
mod height_field;
mod height_walk;
mod heights;
mod kill;
mod obstacle;
mod plane;
pub(crate) mod rays;
mod resting;
#[cfg(feature = "gpu")]
mod scene_depth;
mod segment;
mod solid;
mod solids;
mod sphere;
mod sweep;
mod unions;
mod wrap;

pub use any_solid::AnySolid;
#[cfg(feature = "bake")]
pub use bake::MeshBaker;
pub use capsule::Capsule;
pub use collider::Collide;
pub use distance_field::DistanceField;
pub use height_field::HeightField;
pub use kill::Kill;
pub use plane::Plane;
pub use rays::{Hit, Rays};
pub use resting::Resting;
#[cfg(feature = "gpu")]
pub use scene_depth::SceneDepth;
pub use segment::{Segment, Surface};
pub use solid::{Moving, Solid};
pub use solids::Solids;
pub use wrap::Wrap;
