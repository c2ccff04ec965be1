//! Slowing down.

use crate::parts::Vel;
use crate::{Affector, Batch, Error, Has, Lanes, check, inline_lanes};

/// Slows particles at this rate per second, which is zero or more: `Vel ×= exp(-rate × dt)`.
///
/// It is the same at any frame rate and for any mass, and never reverses a particle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Drag(pub f32);

#[inline_lanes]
impl<P: Has<Vel>, On> Affector<P, On> for Drag {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        p.set::<Vel>(p.get::<Vel>() * (p.dt() * -self.0).exp());
    }

    fn check(&self) -> Result<(), Error> {
        check::non_negative("drag", self.0)
    }
}
