//! Each particle's own acceleration.

use crate::parts::{Acc, Vel};
use crate::piece::Piece;
use crate::{Affector, Batch, Has, Lanes, inline_lanes};

/// Accelerates each particle by its own [`Acc`]: `Vel += Acc × dt`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[piece(needs(Vel, Acc))]
pub struct Accelerate;

#[inline_lanes]
impl<P: Has<Vel> + Has<Acc>, On> Affector<P, On> for Accelerate {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        p.set::<Vel>(p.get::<Vel>() + p.get::<Acc>() * p.dt());
    }
}
