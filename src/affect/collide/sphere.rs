//! A sphere as a solid.

use super::{Segment, Solid};
use crate::affect::Sphere;
use crate::lanes::{Float3, Mask};
use crate::piece::Piece;
use crate::{Error, Lanes, inline_lanes};
use glam::Vec3;

#[inline_lanes]
impl Solid for Sphere {
    fn is_convex(&self) -> bool {
        true
    }

    fn contains<L: Lanes>(&self, point: Float3<L>) -> Mask<L> {
        (point - self.center).length_squared().le(self.radius * self.radius)
    }

    fn obstruct<L: Lanes>(&self, segment: &mut Segment<L>) {
        obstruct_ball(segment, segment.start - self.center, self.radius);
    }

    fn half_extent(&self) -> Vec3 {
        Vec3::splat(self.radius)
    }

    fn validate(&self) -> Result<(), Error> {
        self.check_params()
    }

    fn translate(&mut self, by: Vec3) {
        self.center += by;
    }
}

/// Tests a ball with this radius. `start` is the start of the segment, measured from the ball's centre.
#[inline_lanes]
pub(super) fn obstruct_ball<L: Lanes>(segment: &mut Segment<L>, start: Float3<L>, radius: f32) {
    let grown = segment.radius + radius;
    let tested = segment.error.max_element() + grown;
    let zero = tested.literal(0.0);

    // Working from the line's closest point keeps precision where the quadratic's discriminant would lose it.
    let heading = segment.stride.normalize_or_zero();
    let to_closest = -start.dot(heading);
    let half_chord_squared = tested * tested - (start + heading * to_closest).length_squared();
    let to_entry = (to_closest - half_chord_squared.max(zero).sqrt()).max(zero);
    let normal = (start + heading * to_entry).normalize_or(Vec3::Y);

    let mut surface = segment.flat(normal, start.dot(normal) - grown);
    surface.lift = segment.stride.cross(normal).length_squared() * radius.max(1e-12).recip();
    segment.test(half_chord_squared.ge(zero), surface);
}
