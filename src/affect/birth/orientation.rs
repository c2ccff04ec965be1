//! A random orientation.

use crate::affect::basis::unit;
use crate::lanes::{Float4, FloatQuat};
use crate::parts::Orientation;
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};
use glam::Vec3;

/// Sets [`Orientation`] to a uniform random rotation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[piece(needs(Orientation))]
pub struct RandomOrientation;

#[inline_lanes]
impl<P: Has<Orientation>, On> Affector<P, On> for RandomOrientation {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        // A uniform point on the 4D sphere is a point on each of two circles. The first squared radius is uniform in
        // 0..1, and the two squared radii add up to 1.
        let radius_squared = p.random();
        let first = p.random_on_circle() * radius_squared.sqrt();
        let second = p.random_on_circle() * (radius_squared.literal(1.0) - radius_squared).sqrt();
        p.set::<Orientation>(FloatQuat(Float4::new(first.x, first.y, second.x, second.y)));
    }
}

/// Sets [`Orientation`] to a turn by a random angle about this axis, so that flat marks do not all point one way.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[piece(needs(Orientation), label = "the axis of the random turn")]
pub struct RandomTurn(#[param(direction)] pub Vec3);

#[inline_lanes]
impl<P: Has<Orientation>, On> Affector<P, On> for RandomTurn {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let half_angle = p.random_on_circle();
        p.set::<Orientation>(FloatQuat((half_angle.y * unit(self.0)).extend(half_angle.x)));
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}
