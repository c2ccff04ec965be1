//! Holding the end of a beam on a target.

use crate::parts::BeamEnd;
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};
use glam::Vec3;

/// Sets [`BeamEnd`] to this point in each update. Tune it, or give it a named parameter, to follow a target.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[piece(needs(BeamEnd), label = "the target of a beam")]
pub struct AimAt(#[param(position)] pub Vec3);

#[inline_lanes]
impl<P: Has<BeamEnd>, On> Affector<P, On> for AimAt {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        p.set::<BeamEnd>(self.0);
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }

    fn shift_origin(&mut self, origin: Vec3) {
        self.shift_params::<P>(origin);
    }
}
