//! Keeping particles that lie on a field in their places, without following their paths from contact to contact.
//!
//! A sweep would give the same result, within the surface's margin. `benches/level.rs` shows the gain.

use super::segment::{RESTING_MARGINS, Segment, Surface};
use super::sweep::Response;
use crate::lanes::{Float, Float3, Mask};
use crate::layout::step_values::{LastContact, StartVel};
use crate::parts::{Pos, Vel};
use crate::{Batch, Has, Lanes, inline_lanes};
use std::fmt;

/// The particles that [`Solid::quick_test`](super::Solid::quick_test) has found to be at rest.
pub struct Resting<L: Lanes> {
    was_still: Mask<L>,
    /// The path that the forces give each particle.
    stride: Float3<L>,
    /// The longest stride that the forces on a resting particle can give it.
    longest_stride: Float<L>,
    friction: f32,
    found: Mask<L>,
}

#[inline_lanes]
impl<L: Lanes> Resting<L> {
    pub(super) fn new<P: Has<Pos> + Has<Vel>>(p: &Batch<P, L>, segment: &Segment<L>, response: Response) -> Self {
        let zero = p.dt().literal(0.0);
        let Float3 { x, y, z } = p.step_value::<StartVel>();
        let was_still = x.eq(zero) & y.eq(zero) & z.eq(zero) & p.step_value::<LastContact>().eq(zero);
        Self {
            was_still: was_still & !response.fatal,
            stride: segment.stride,
            longest_stride: p.dt() * p.dt() * response.rest,
            friction: response.friction,
            found: Mask::constant(p.lanes, false),
        }
    }

    /// With this, no particle rests.
    pub(super) fn never(segment: &Segment<L>) -> Self {
        let none = Mask::constant(segment.radius.0, false);
        Self {
            was_still: none,
            stride: segment.stride,
            longest_stride: segment.radius.literal(0.0),
            friction: 0.0,
            found: none,
        }
    }

    /// The particles that were still at the start of the step. No others can rest.
    pub fn was_still(&self) -> Mask<L> {
        self.was_still
    }

    /// Records the particles that lie on `surface` and that its friction holds. Returns the others of `is_near`.
    ///
    /// The normal can have any length, if the height and the margin are multiplied by the same.
    pub fn test(&mut self, is_near: Mask<L>, surface: Surface<L>) -> Mask<L> {
        let Surface { normal, height, margin, .. } = surface;
        let stride = self.stride;
        let is_on_surface = (height - margin * RESTING_MARGINS).abs().le(margin);
        let inward = -stride.dot(normal);
        let is_pressed_in =
            inward.gt(inward.literal(0.0)) & stride.length_squared().le(self.longest_stride * self.longest_stride);
        let grip = inward * self.friction;
        let friction_holds = stride.cross(normal).length_squared().le(grip * grip);

        let rests = is_near & self.was_still & is_on_surface & is_pressed_in & friction_holds;
        self.found |= rests;
        is_near & !rests
    }

    /// Calls `may_obstruct` for the path that the forces give, and for that of the still particles if they stay.
    ///
    /// A solid can miss the first and touch the second, as a box does that stands or slides on the ground.
    pub(super) fn on_either_path(
        &self,
        segment: &Segment<L>,
        may_obstruct: impl Fn(&mut Segment<L>) -> Mask<L>,
    ) -> Mask<L> {
        let mut path = *segment;
        let (mut is_near, mut tested) = (Mask::constant(self.found.0, false), Mask::constant(self.found.0, true));
        // With a loop, the solid's code is compiled only once.
        for _ in 0..2 {
            is_near |= tested & may_obstruct(&mut path);
            if !(L::BRANCHES && self.was_still.any()) {
                break;
            }
            // The solid's own motion stays in the stride.
            path.stride -= self.stride;
            tested = self.was_still;
        }
        is_near
    }

    /// Stops those that lie on a field, unless they are near another solid.
    pub(super) fn hold<P: Has<Pos> + Has<Vel>>(self, p: &mut Batch<P, L>, segment: &Segment<L>, is_near: Mask<L>) {
        let stays = self.found & !is_near;
        if stays.any() {
            p.set::<Pos>(stays.select(segment.start, p.get::<Pos>()));
            p.set::<Vel>(stays.select(Float3::splat(self.longest_stride.literal(0.0)), p.get::<Vel>()));
        }
    }
}

impl<L: Lanes> fmt::Debug for Resting<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Resting").field("friction", &self.friction).finish_non_exhaustive()
    }
}
