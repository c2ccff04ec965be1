//! Finding the first surface on a straight piece of a particle's path.
//!
//! Rounding makes a surface fuzzy, so each one has a margin: the largest rounding error along its normal.
//! Three heights above the surface matter:
//!
//! | Height | Meaning |
//! |---|---|
//! | 1 margin | Solids are tested at this size, so that there is no crack between two that are flush |
//! | 2 margins | A path that ends below this has a contact |
//! | 3 margins | A particle is put here by a contact. It then slides over the seam between two flush solids |
//!
//! A particle that friction holds stays where it is, within one margin of that.
#![allow(missing_debug_implementations, reason = "lane values have nothing to show")]

use crate::lanes::repeat::{unwrap_floats, wrap_floats};
use crate::lanes::{Float, Float3, Mask};
use crate::layout::Value;
use crate::{Lanes, inline_lanes};
use glam::Vec3;
use std::fmt;

/// A few units in the last place of an `f32`, as a fraction of its size.
pub(super) const ROUNDING: f32 = 5e-7;

/// The margins between a surface and a particle that lies on it.
pub(super) const RESTING_MARGINS: f32 = 3.0;

/// Any direction that no normal is likely to have. It chooses between two surfaces that are reached together.
const TIE_BREAKER: Vec3 = Vec3::new(0.331, 0.887, 0.163);

/// The plane that touches a solid where a path enters it.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Surface<L: Lanes> {
    /// It points out of the solid, and has a length of 1.
    pub normal: Float3<L>,
    /// The height of the segment's start above it.
    pub height: Float<L>,
    /// The largest rounding error along the normal.
    pub margin: Float<L>,
    /// How far a particle that slides straight ahead rises above the solid in one step. It is 0 for a flat face.
    pub lift: Float<L>,
}

/// What all the segments of one step have in common.
#[derive(Clone, Copy)]
pub(super) struct Shared<L: Lanes> {
    pub error: Float3<L>,
    pub radius: Float<L>,
    pub rest_of_frame: f32,
    pub alone: bool,
}

/// A straight piece of each particle's path, which a [`Solid`](super::Solid) may obstruct.
#[derive(Clone, Copy)]
pub struct Segment<L: Lanes> {
    /// Where it starts.
    pub start: Float3<L>,
    /// From the start to the end.
    pub stride: Float3<L>,
    /// The largest rounding error along each axis.
    pub error: Float3<L>,
    /// The radius of each particle. A solid grows by this, and one that does not treats particles as points.
    pub radius: Float<L>,
    /// The normals of the last two surfaces that the particle touched here, or zero.
    pub touched: [Float3<L>; 2],
    /// Whether there is only one solid, so that no surfaces need to be compared.
    pub alone: bool,
    /// Which paths have a contact.
    pub(super) found: Mask<L>,
    /// The surface of the first contact.
    pub(super) surface: Surface<L>,
    /// The velocity of that surface. It is `None` until a moving solid has been tested.
    pub(super) surface_velocity: Option<Float3<L>>,
    /// How long the stride takes.
    pub(super) seconds: Float<L>,
    /// The seconds from its end to the end of the frame.
    rest_of_frame: f32,
    /// The velocity of the solid that is being tested, if that moves.
    solid_velocity: Option<Float3<L>>,
    /// The fraction of the stride at which that surface is reached. If the start is inside, it is the negated depth.
    distance: Float<L>,
}

#[inline_lanes]
impl<L: Lanes> Segment<L> {
    pub(super) fn new(
        start: Float3<L>,
        stride: Float3<L>,
        seconds: Float<L>,
        touched: [Float3<L>; 2],
        Shared { error, radius, rest_of_frame, alone }: Shared<L>,
    ) -> Self {
        let zero = start.x.literal(0.0);
        Self {
            start,
            stride,
            error,
            radius,
            touched,
            alone,
            found: Mask::constant(zero.0, false),
            surface: Surface { normal: Float3::splat(zero), height: zero, margin: zero, lift: zero },
            surface_velocity: None,
            seconds,
            rest_of_frame,
            solid_velocity: None,
            distance: zero,
        }
    }

    /// A flat surface, given the height of the start above it.
    pub fn flat(&self, normal: Float3<L>, height: Float<L>) -> Surface<L> {
        Surface { normal, height, margin: normal.abs().dot(self.error), lift: height.literal(0.0) }
    }

    /// Like [`test`](Self::test), for a plane with no end. `normal` has a length of 1.
    pub fn test_plane(&mut self, normal: Vec3, height: Float<L>) {
        let lanes = height.0;
        self.test(Mask::constant(lanes, true), self.flat(normal.splat(lanes), height));
    }

    /// Keeps `surface` if the path reaches it before any other. The result does not depend on the order of the calls.
    ///
    /// `aimed` is set where the line of the path passes through the solid.
    pub fn test(&mut self, aimed: Mask<L>, surface: Surface<L>) {
        let Surface { normal, height, margin, lift } = surface;
        let approach = -self.stride.dot(normal);
        let reached = aimed & (height - approach).lt(margin + margin);
        if self.alone {
            self.found = reached;
            self.surface = surface;
            self.surface_velocity = self.solid_velocity;
            return;
        }
        if !reached.any() {
            return;
        }
        let gap = height - margin;
        let distance = gap.gt(gap.literal(0.0)).select(gap / approach.max(gap.literal(1e-20)), gap);
        let wins_tie =
            distance.eq(self.distance) & (normal - self.surface.normal).dot(TIE_BREAKER).gt(gap.literal(0.0));
        let first = reached & (!self.found | distance.lt(self.distance) | wins_tie);
        self.found |= reached;
        self.distance = first.select(distance, self.distance);
        self.surface = Surface {
            normal: first.select(normal, self.surface.normal),
            height: first.select(height, self.surface.height),
            margin: first.select(margin, self.surface.margin),
            lift: first.select(lift, self.surface.lift),
        };
        if let Some(earlier) = self.surface_velocity {
            let still = Float3::splat(gap.literal(0.0));
            self.surface_velocity = Some(first.select(self.solid_velocity.unwrap_or(still), earlier));
        }
    }

    /// Calls `test` with the path as a solid with this velocity sees it. The solid is where it is at the end of the frame.
    pub(super) fn seen_by<R>(&mut self, velocity: Option<Vec3>, test: impl FnOnce(&mut Self) -> R) -> R {
        let Self { start, stride, error, seconds, solid_velocity: outer, .. } = *self;
        if let Some(velocity) = velocity {
            let still = Float3::splat(seconds.literal(0.0));
            let travel = (seconds + self.rest_of_frame) * velocity;
            self.start += travel;
            self.stride -= seconds * velocity;
            self.error += travel.abs().max_element() * seconds.literal(2.0 * ROUNDING);
            self.solid_velocity = Some(outer.unwrap_or(still) + velocity);
            self.surface_velocity = Some(self.surface_velocity.unwrap_or(still));
        }
        let result = test(self);
        (self.start, self.stride, self.error, self.solid_velocity) = (start, stride, error, outer);
        result
    }

    /// Calls `test` as `Ops::loop_over` calls its body, so that a shader has one loop for any number of solids.
    pub(super) fn test_in_loop(&mut self, count: usize, test: impl Fn(Option<usize>, &mut Self)) {
        let lanes = self.seconds.0;
        let outside = *self;
        let last = lanes.loop_over(count, unwrap_floats(lanes, self.contact()), |index, contact| {
            let mut segment = outside.with_contact(wrap_floats(lanes, contact));
            test(index, &mut segment);
            unwrap_floats(lanes, segment.contact())
        });
        *self = self.with_contact(wrap_floats(lanes, last));
    }

    /// All that a test can change.
    fn contact(&self) -> [Float<L>; 11] {
        let Surface { normal, height, margin, lift } = self.surface;
        let (zero, one) = (height.literal(0.0), height.literal(1.0));
        let Float3 { x, y, z } = self.surface_velocity.unwrap_or(Float3::splat(zero));
        [self.found.select(one, zero), self.distance, normal.x, normal.y, normal.z, height, margin, lift, x, y, z]
    }

    fn with_contact(&self, contact: [Float<L>; 11]) -> Self {
        let [found, distance, normal_x, normal_y, normal_z, height, margin, lift, x, y, z] = contact;
        let surface = Surface { normal: Float3::new(normal_x, normal_y, normal_z), height, margin, lift };
        let found = found.gt(found.literal(0.0));
        Self { found, distance, surface, surface_velocity: Some(Float3::new(x, y, z)), ..*self }
    }
}

impl<L: Lanes> fmt::Debug for Surface<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Surface").field("normal", &self.normal).field("height", &self.height).finish_non_exhaustive()
    }
}

impl<L: Lanes> fmt::Debug for Segment<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Segment").field("start", &self.start).field("stride", &self.stride).finish_non_exhaustive()
    }
}
