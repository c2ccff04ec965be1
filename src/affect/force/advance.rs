//! Motion.

use crate::parts::{Pos, Vel};
use crate::piece::Piece;
use crate::{Affector, Batch, Has, Lanes, inline_lanes};

/// Moves particles: `Pos += Vel × dt`.
///
/// Put it after the forces. That gives semi-implicit Euler integration, so orbits and springs keep their energy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[piece(needs(Pos, Vel))]
pub struct Advance;

#[inline_lanes]
impl<P: Has<Pos> + Has<Vel>, On> Affector<P, On> for Advance {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        p.set::<Pos>(p.get::<Pos>() + p.get::<Vel>() * p.dt());
    }
}
