//! A top speed.

use crate::parts::Vel;
use crate::{Affector, Batch, Error, Has, Lanes, check, inline_lanes};

/// Limits the length of [`Vel`] to this speed, and keeps its direction. The speed is in units per second, zero or more.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SpeedLimit(pub f32);

#[inline_lanes]
impl<P: Has<Vel>, On> Affector<P, On> for SpeedLimit {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        p.set::<Vel>(p.get::<Vel>().clamp_length_max(self.0));
    }

    fn check(&self) -> Result<(), Error> {
        check::non_negative("the speed limit", self.0)
    }
}
