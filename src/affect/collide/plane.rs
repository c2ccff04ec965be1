//! A half-space as a solid.

use super::{Segment, Solid};
use crate::affect::basis::unit;
use crate::lanes::{Float3, Mask};
use crate::piece::Piece;
use crate::{Error, Lanes, inline_lanes};
use glam::Vec3;

/// A [`Solid`] that fills all the space behind a plane. Nothing can pass through it at any speed.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[piece(not_affector, rust = "Plane::new({point}, {normal})")]
pub struct Plane {
    /// Any point on it.
    #[param(position, default)]
    pub point: Vec3,
    /// The direction out of the solid. It can have any length except zero.
    #[param(direction, default = Vec3::Y)]
    pub normal: Vec3,
}

impl Plane {
    /// Everything below y = 0.
    pub const GROUND: Self = Self::new(Vec3::ZERO, Vec3::Y);

    /// The plane through `point` that faces along `normal`.
    pub const fn new(point: Vec3, normal: Vec3) -> Self {
        Self { point, normal }
    }
}

#[inline_lanes]
impl Solid for Plane {
    fn is_convex(&self) -> bool {
        true
    }

    fn contains<L: Lanes>(&self, point: Float3<L>) -> Mask<L> {
        point.dot(self.normal).le(self.point.dot(self.normal))
    }

    fn obstruct<L: Lanes>(&self, segment: &mut Segment<L>) {
        let normal = unit(self.normal);
        let height = segment.start.dot(normal) - self.point.dot(normal) - segment.radius;
        segment.test_plane(normal, height);
    }

    fn half_extent(&self) -> Vec3 {
        Vec3::ZERO
    }

    fn validate(&self) -> Result<(), Error> {
        self.check_params()
    }

    fn translate(&mut self, by: Vec3) {
        self.point += by;
    }
}
