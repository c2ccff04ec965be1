//! Turning a newborn to the direction in which it moves.

use crate::parts::{End, Rotation, Vel};
use crate::piece::Piece;
use crate::{Affector, Batch, Has, Lanes, inline_lanes};

/// Sets [`Rotation`] to the direction of [`Vel`] in the xy plane, and turns any end rotation by the same angle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[piece(needs(Vel, Rotation))]
pub struct FaceVelocity;

#[inline_lanes]
impl<P: Has<Vel> + Has<Rotation>, On> Affector<P, On> for FaceVelocity {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let heading = p.get::<Vel>().y.atan2(p.get::<Vel>().x);
        p.try_set::<End<Rotation>>(p.get_or_default::<End<Rotation>>() - p.get::<Rotation>() + heading);
        p.set::<Rotation>(heading);
    }
}
