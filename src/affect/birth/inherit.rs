//! Velocity taken from the emitter.

use crate::layout::step_values::Inheritance;
use crate::parts::Vel;
use crate::{Affector, Batch, Error, Has, Lanes, check, inline_lanes};

/// In a birth policy, adds this share of the emitter's velocity to [`Vel`], wherever it stands in the chain.
///
/// At 1 the newborn keeps pace with its emitter. A negative share throws it backwards.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct InheritVelocity(pub f32);

#[inline_lanes]
impl<P: Has<Vel>, On> Affector<P, On> for InheritVelocity {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        p.set_step_value::<Inheritance>(p.splat(self.0));
    }

    fn check(&self) -> Result<(), Error> {
        check::finite("the inherited share of velocity", self.0)
    }
}
