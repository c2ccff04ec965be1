//! The parts that steer a particle from its velocity at birth.

use crate::Part;

super::plain::defaults!(Speed Heading);

/// What [`Steer`](crate::affect::Steer) multiplies the velocity at birth by. The default is 1.
///
/// For a particle that is born with a speed of 1, it is the speed.
#[derive(Part, Clone, Copy, Debug, PartialEq)]
#[part(default = 1.0)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Speed(pub f32);

/// How far [`Steer`](crate::affect::Steer) turns the velocity at birth, in radians anticlockwise in the xy plane.
///
/// A mirrored pose reverses it.
#[derive(Part, Clone, Copy, Debug, PartialEq)]
#[part(pose = spin)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Heading(pub f32);
