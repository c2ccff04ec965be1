//! Keeping particles that lie on a field in their places, without following their paths from contact to contact.
//!
//! A sweep would give the same result, within the surface's margin. `benches/level.rs` shows the gain.
#![allow(missing_debug_implementations, reason = "lane values have nothing to show")]

use super::segment::{RESTING_MARGINS, Segment, Surface};
use super::sweep::Response;
use crate::lanes::{Float, Float3, Mask};
use crate::layout::step_values::{LastContact, StartVel};
use crate::parts::{Pos, Vel};
use crate::{Batch, Has, Lanes, inline_lanes};

/// The particles that a quick test has found to be at rest.
pub struct Resting<L: Lanes> {
    /// Those that were still at the start of the step. No others can rest.
    pub(super) was_still: Mask<L>,
    /// The longest stride that the forces on a resting particle can give it.
    longest_stride: Float<L>,
    friction: f32,
    found: Mask<L>,
}

#[inline_lanes]
impl<L: Lanes> Resting<L> {
    pub(super) fn new<P: Has<Pos> + Has<Vel>>(p: &Batch<P, L>, response: Response) -> Self {
        let zero = p.dt().literal(0.0);
        let Float3 { x, y, z } = p.step_value::<StartVel>();
        let was_still = x.eq(zero) & y.eq(zero) & z.eq(zero) & p.step_value::<LastContact>().eq(zero);
        Self {
            was_still: was_still & !response.fatal,
            longest_stride: p.dt() * p.dt() * response.rest,
            friction: response.friction,
            found: Mask::constant(p.lanes, false),
        }
    }

    /// With this, no particle rests.
    pub(super) fn never(segment: &Segment<L>) -> Self {
        let none = Mask::constant(segment.radius.0, false);
        Self { was_still: none, longest_stride: segment.radius.literal(0.0), friction: 0.0, found: none }
    }

    /// Records the particles that lie on `surface` and that its friction holds. Returns the others of `is_near`.
    ///
    /// The normal can have any length, if the height and the margin are multiplied by the same.
    pub(super) fn test(&mut self, is_near: Mask<L>, segment: &Segment<L>, surface: Surface<L>) -> Mask<L> {
        let Surface { normal, height, margin, .. } = surface;
        let stride = segment.stride;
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

    /// Stops those that are near no other solid. Returns all the particles that need a sweep.
    pub(super) fn hold<P: Has<Pos> + Has<Vel>>(
        self,
        p: &mut Batch<P, L>,
        segment: &Segment<L>,
        is_near: Mask<L>,
    ) -> Mask<L> {
        // A solid that moves may miss the path that was tested, and still hit a particle that stays at its start.
        if segment.surface_velocity.is_some() {
            return is_near | self.found;
        }
        let stays = self.found & !is_near;
        if stays.any() {
            p.set::<Pos>(stays.select(segment.start, p.get::<Pos>()));
            p.set::<Vel>(stays.select(Float3::splat(self.longest_stride.literal(0.0)), p.get::<Vel>()));
        }
        is_near
    }
}
