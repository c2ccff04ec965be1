//! Radial and tangential acceleration.

use super::center;
use crate::affect::basis::unit;
use crate::lanes::Float;
use crate::parts::{Pos, Vel};
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};
use glam::Vec3;

/// Accelerates particles away from a point and around an axis through it. The strength is the same at any distance.
///
/// `Vel += (outward × radial + around × tangential) × dt`. At the point it does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[non_exhaustive]
#[piece(needs(Pos, Vel), rust = "Swirl::new({axis}, {radial}, {tangential})")]
pub struct Swirl {
    /// The point, measured from the [`Anchor`](crate::parts::Anchor) if the layout has one.
    #[param(anchored, default, method = "at", label = "the swirl's centre")]
    pub center: Vec3,
    /// The direction of the axis. Use z in 2D.
    #[param(direction, default = Vec3::Z)]
    pub axis: Vec3,
    /// Units per second squared, away from the point.
    #[param(default, label = "the radial acceleration")]
    pub radial: f32,
    /// Units per second squared, anticlockwise as seen from the tip of the axis.
    #[param(default, label = "the tangential acceleration")]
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
        self.check_params()
    }

    fn shift_origin(&mut self, origin: Vec3) {
        self.shift_params::<P>(origin);
    }
}
