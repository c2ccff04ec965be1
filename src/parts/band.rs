//! The parts that shape bands and beams.

use crate::Part;
use glam::Vec3;

super::plain::defaults!(Axis Travel Strip BeamEnd);

/// A direction that belongs to the particle, such as that from a sword's hilt to its tip. The default is +y.
///
/// A material uses it with `along_axis`, which ignores its length.
#[derive(Part, Clone, Copy, Debug, PartialEq)]
#[part(default = Vec3::Y, pose = direction)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Axis(pub Vec3);

/// A distance along a path. At birth, the system adds how far the emitter has moved since it started.
///
/// [`Odometer`](crate::affect::Odometer) adds the particle's own moves. A material uses it with `tiled_on_path`.
#[derive(Part, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Travel(pub f32);

/// The band that the particle is a point of, for a material with `strips`. Any number will do.
#[derive(Part, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Strip(pub u32);

/// Where the particle's beam ends. It starts at [`Pos`](super::Pos).
///
/// Between fixed steps it is drawn where the last one left it.
#[derive(Part, Clone, Copy, Debug, PartialEq)]
#[part(pose = point)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BeamEnd(pub Vec3);
