//! A top speed.

use crate::parts::Vel;
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};

/// Limits the length of [`Vel`] to this speed, and keeps its direction. The speed is in units per second, zero or more.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[piece(needs(Vel))]
pub struct SpeedLimit(#[param(non_negative)] pub f32);

#[inline_lanes]
impl<P: Has<Vel>, On> Affector<P, On> for SpeedLimit {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        p.set::<Vel>(p.get::<Vel>().clamp_length_max(self.0));
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}
