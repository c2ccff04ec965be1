//! A sprite that keeps pointing where it goes.

use crate::parts::{Rotation, Scale, Vel};
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};

/// Sets [`Rotation`] so that the front of the picture points along [`Vel`] in the xy plane. The front is at this angle,
/// anticlockwise from the picture's right.
///
/// A particle at rest keeps its rotation. A picture that a negative [`Scale`] mirrors along x has its front mirrored
/// too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[piece(needs(Vel, Rotation), label = "the angle of the picture's front")]
pub struct FollowVelocity(#[param(degrees)] pub f32);

#[inline_lanes]
impl<P: Has<Vel> + Has<Rotation>, On> Affector<P, On> for FollowVelocity {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let velocity = p.get::<Vel>().truncate();
        let zero = velocity.x.literal(0.0);
        let is_mirrored = p.get_or_default::<Scale>().x.lt(zero);
        let front = is_mirrored.select(p.splat(std::f32::consts::PI - self.0), p.splat(self.0));
        let is_moving = velocity.length_squared().gt(zero);
        p.set::<Rotation>(is_moving.select(velocity.y.atan2(velocity.x) - front, p.get::<Rotation>()));
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}
