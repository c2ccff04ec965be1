//! Velocity taken from the emitter.

use crate::parts::Vel;
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};

/// In a birth policy, adds this fraction of the emitter's velocity to [`Vel`]. Its position in the policy does not
/// matter.
///
/// At 1 the newborn gets the emitter's full velocity. A negative fraction sends it in the opposite direction.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[piece(needs(Vel), label = "the inherited share of velocity")]
pub struct InheritVelocity(pub f32);

#[inline_lanes]
impl<P: Has<Vel>, On> Affector<P, On> for InheritVelocity {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        p.inherit_velocity(self.0);
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}
