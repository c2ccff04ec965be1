//! Measuring a newborn's rotation from the direction in which it moves.

use crate::parts::{End, Rotation, Vel};
use crate::piece::Piece;
use crate::{Affector, Batch, Has, Lanes, inline_lanes};

/// Adds the direction of [`Vel`] in the xy plane to [`Rotation`], and to any end rotation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[piece(needs(Vel, Rotation))]
pub struct AlignRotation;

#[inline_lanes]
impl<P: Has<Vel> + Has<Rotation>, On> Affector<P, On> for AlignRotation {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let heading = p.get::<Vel>().y.atan2(p.get::<Vel>().x);
        p.try_set::<End<Rotation>>(p.get_or_default::<End<Rotation>>() + heading);
        p.set::<Rotation>(p.get::<Rotation>() + heading);
    }
}
