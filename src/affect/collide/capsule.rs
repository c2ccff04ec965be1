//! A capsule as a solid.

use super::sphere::obstruct_ball;
use super::{Segment, Solid};
use crate::affect::basis::unit;
use crate::lanes::{Float, Float3, Mask};
use crate::piece::Piece;
use crate::{Error, Lanes, inline_lanes};
use glam::Vec3;

/// A [`Solid`] that holds every point within `radius` of a line, as for a limb or a tree trunk.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[piece(not_affector, rust = "Capsule::new({start}, {end}, {radius})")]
pub struct Capsule {
    /// The centre of one round end.
    #[param(position, default)]
    pub start: Vec3,
    /// The centre of the other.
    #[param(position, default = Vec3::Y)]
    pub end: Vec3,
    /// Zero or more.
    #[param(non_negative, default = 0.5)]
    pub radius: f32,
}

#[inline_lanes]
impl Capsule {
    /// The capsule around the line from `start` to `end`.
    pub fn new(start: impl Into<Vec3>, end: impl Into<Vec3>, radius: f32) -> Self {
        Self { start: start.into(), end: end.into(), radius }
    }

    /// The point of its line that is nearest to `along` its axis, measured from `start`.
    fn on_line<L: Lanes>(&self, along: Float<L>) -> Float3<L> {
        along.clamp(along.literal(0.0), self.start.distance(self.end)) * unit(self.end - self.start)
    }
}

#[inline_lanes]
impl Solid for Capsule {
    fn is_convex(&self) -> bool {
        true
    }

    fn contains<L: Lanes>(&self, point: Float3<L>) -> Mask<L> {
        let point = point - self.start;
        (point - self.on_line(point.dot(unit(self.end - self.start)))).length_squared().le(self.radius * self.radius)
    }

    /// A path enters a capsule where it enters one ball on its line: the one beside its entry into the endless pipe.
    fn obstruct<L: Lanes>(&self, segment: &mut Segment<L>) {
        let axis = unit(self.end - self.start);
        let start = segment.start - self.start;
        let radius = segment.error.max_element() + segment.radius + self.radius;
        let zero = radius.literal(0.0);

        let (offset, across) = (start.reject_from_normalized(axis), segment.stride.reject_from_normalized(axis));
        let per_length = across.length().recip_or_zero();
        let heading = across * per_length;
        let to_closest = -offset.dot(heading);
        let half_chord_squared = radius * radius - (offset + heading * to_closest).length_squared();
        let to_entry = (to_closest - half_chord_squared.max(zero).sqrt()).max(zero);
        let center = self.on_line(start.dot(axis) + segment.stride.dot(axis) * per_length * to_entry);
        obstruct_ball(segment, start - center, self.radius);
    }

    fn half_extent(&self) -> Vec3 {
        Vec3::splat(self.start.distance(self.end) + self.radius)
    }

    fn validate(&self) -> Result<(), Error> {
        self.check_params()
    }

    fn translate(&mut self, by: Vec3) {
        self.start += by;
        self.end += by;
    }
}
