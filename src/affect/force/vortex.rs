//! A whirlwind.

use super::{Falloff, center};
use crate::affect::basis::unit;
use crate::parts::{Pos, Vel};
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};
use glam::Vec3;

/// Moves particles with air that circles an axis and flows in towards it. It does not change motion along the axis.
///
/// At right angles to the axis, `Vel += (around × speed + inward × pull - Vel) × (1 - exp(-drag × falloff × dt))`. So
/// the particles' speed is limited, unlike in a [`Swirl`](crate::affect::Swirl).
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[non_exhaustive]
#[piece(needs(Pos, Vel), rust = "Vortex::new({axis}, {speed}, {pull})")]
pub struct Vortex {
    /// A point on the axis, measured from the [`Anchor`](crate::parts::Anchor) if the layout has one.
    #[param(anchored, default, method = "at", label = "the vortex's centre")]
    pub center: Vec3,
    /// The direction of the axis.
    #[param(direction, default = Vec3::Y)]
    pub axis: Vec3,
    /// The air's speed around the axis, in units per second, anticlockwise as seen from the tip of the axis.
    pub speed: f32,
    /// The air's speed towards the axis, in units per second.
    #[param(default)]
    pub pull: f32,
    /// How fast particles approach the air's velocity, as a rate per second. Zero or more.
    #[param(non_negative, default = 4.0)]
    pub drag: f32,
    /// How the drag weakens with distance from the axis.
    #[param(default)]
    pub falloff: Falloff,
}

impl Vortex {
    /// A vortex through the origin, with a drag of 4 at any distance.
    pub fn new(axis: impl Into<Vec3>, speed: f32, pull: f32) -> Self {
        Self { center: Vec3::ZERO, axis: axis.into(), speed, pull, drag: 4.0, falloff: Falloff::None }
    }

    /// The same vortex, with another [`drag`](#structfield.drag).
    pub fn drag(self, drag: f32) -> Self {
        Self { drag, ..self }
    }

    /// The same vortex, moved to `center`.
    pub fn at(self, center: impl Into<Vec3>) -> Self {
        Self { center: center.into(), ..self }
    }

    /// The same vortex, weakening with distance from the axis.
    pub fn falloff(self, falloff: Falloff) -> Self {
        Self { falloff, ..self }
    }
}

#[inline_lanes]
impl<P: Has<Pos> + Has<Vel>, On> Affector<P, On> for Vortex {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let axis = p.splat(unit(self.axis));
        let velocity = p.get::<Vel>();
        let offset = center::offset(p, self.center).reject_from_normalized(axis);
        let distance = offset.length();
        let outward = offset.normalize_or_zero();
        let slip = axis.cross(outward) * self.speed - outward * self.pull - velocity.reject_from_normalized(axis);
        let kept = (self.falloff.at(distance) * -self.drag * p.dt()).exp();
        p.set::<Vel>(velocity + slip * (kept.literal(1.0) - kept));
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }

    fn shift_origin(&mut self, origin: Vec3) {
        self.shift_params::<P>(origin);
    }
}
