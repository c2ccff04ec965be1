//! A sphere as a solid.

use super::Solid;
use super::path::{Path, Surface};
use crate::affect::Sphere;
use crate::lanes::{Float3, Mask};
use crate::{Error, Lanes, Sealed, check, inline_lanes};
use glam::Vec3;

impl Sealed for Sphere {}

#[inline_lanes]
impl Solid for Sphere {
    fn contains<L: Lanes>(&self, point: Float3<L>) -> Mask<L> {
        (point - self.center).length_squared().le(self.radius * self.radius)
    }

    fn obstruct<L: Lanes>(&self, path: &mut Path<L>) {
        // Working from the line's closest point keeps precision where the quadratic's discriminant would lose it.
        let start = path.start - self.center;
        let stride = path.stride();
        let heading = stride.normalize_or_zero();
        let to_closest = -start.dot(heading);
        let half_chord_squared = self.radius * self.radius - (start + heading * to_closest).length_squared();
        let zero = to_closest.literal(0.0);
        let to_entry = (to_closest - half_chord_squared.max(zero).sqrt()).max(zero);
        let normal = (start + heading * to_entry).normalize_or(Vec3::Y);

        let surface = Surface { normal, level: normal.dot(self.center) + self.radius };
        path.meet_curved(half_chord_squared.ge(zero), surface, path.slack(self.radius), self.radius);
    }

    fn validate(&self) -> Result<(), Error> {
        check::finite("the sphere's centre", self.center)?;
        check::non_negative("the sphere's radius", self.radius)
    }

    fn translate(&mut self, by: Vec3) {
        self.center += by;
    }
}
