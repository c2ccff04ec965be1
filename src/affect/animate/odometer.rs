//! Measuring a particle's path.

use crate::parts::{Travel, Vel};
use crate::piece::Piece;
use crate::{Affector, Batch, Has, Lanes, inline_lanes};

/// Adds `speed × dt` to [`Travel`], which fixes the texture of a trail to its path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[piece(needs(Vel, Travel))]
pub struct Odometer;

#[inline_lanes]
impl<P: Has<Vel> + Has<Travel>, On> Affector<P, On> for Odometer {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        p.set::<Travel>(p.get::<Travel>() + p.get::<Vel>().length() * p.dt());
    }
}
