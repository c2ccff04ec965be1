//! Slowing down.

use crate::parts::Vel;
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};

/// Slows particles at this rate per second, which is zero or more: `Vel ×= exp(-rate × dt)`.
///
/// It is the same at any frame rate and for any mass, and never reverses a particle.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[piece(needs(Vel), label = "drag")]
pub struct Drag(#[param(non_negative)] pub f32);

#[inline_lanes]
impl<P: Has<Vel>, On> Affector<P, On> for Drag {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        p.set::<Vel>(p.get::<Vel>() * (p.dt() * -self.0).exp());
    }

    const HAS_FAST_PATH: bool = true;

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}
