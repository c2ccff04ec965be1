//! Radial and tangential acceleration.

use super::center;
use crate::affect::basis::unit;
use crate::lanes::Float;
use crate::parts::{Pos, Vel};
use crate::{Affector, Batch, Error, Has, Lanes, check, inline_lanes};
use glam::Vec3;

/// Accelerates particles away from a point and around an axis through it. The strength is the same at any distance.
///
/// `Vel += (outward × radial + around × tangential) × dt`. At the point it does nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[non_exhaustive]
pub struct Swirl {
    /// The point, measured from the [`Anchor`](crate::parts::Anchor) if the layout has one.
    pub center: Vec3,
    /// The direction of the axis. Use z in 2D.
    pub axis: Vec3,
    /// Units per second squared, away from the point.
    pub radial: f32,
    /// Units per second squared, anticlockwise as seen from the tip of the axis.
    pub tangential: f32,
}

impl Swirl {
    /// A swirl about the origin.
    pub fn new(axis: impl Into<Vec3>, radial: f32, tangential: f32) -> Self {
        Self { center: Vec3::ZERO, axis: axis.into(), radial, tangential }
    }

    /// The same swirl, moved to `center`.
    pub fn at(self, center: impl Into<Vec3>) -> Self {
        Self { center: center.into(), ..self }
    }

    #[inline_lanes]
    pub(crate) fn accelerate<P: Has<Pos> + Has<Vel>, L: Lanes>(
        &self,
        p: &mut Batch<P, L>,
        radial: Float<L>,
        tangential: Float<L>,
    ) {
        let offset = center::offset(p, self.center);
        let around = offset.cross(-unit(self.axis)).normalize_or_zero();
        let acceleration = offset.normalize_or_zero() * radial + around * tangential;
        p.set::<Vel>(p.get::<Vel>() + acceleration * p.dt());
    }
}

#[inline_lanes]
impl<P: Has<Pos> + Has<Vel>, On> Affector<P, On> for Swirl {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        self.accelerate(p, p.splat(self.radial), p.splat(self.tangential));
    }

    fn check(&self) -> Result<(), Error> {
        check::finite("the swirl's centre", self.center)?;
        check::direction("the swirl's axis", self.axis)?;
        check::finite("the radial acceleration", self.radial)?;
        check::finite("the tangential acceleration", self.tangential)
    }

    fn shift_origin(&mut self, origin: Vec3) {
        center::shift::<P>(&mut self.center, origin);
    }
}
