//! The death policy that reuses particles.

use super::event::REBORN;
use crate::lanes::Uint;
use crate::{Affector, Batch, Lanes, Particle, inline_lanes};

/// In a death policy, runs the birth policy on dying particles again, instead of removing them.
///
/// It applies while the particle's emitter is playing. That emitter keeps playing after its last birth, until it is
/// deactivated or its duration ends.
///
/// A particle keeps its [`Id`](crate::parts::Id). The time by which it outlived its old life counts towards the new
/// one. A kill in the step of the rebirth is ignored, which limits the work.
///
/// It can be inside a tuple or a [`Switch`](super::Switch). To apply it on a condition, write an [`Affector`] by hand,
/// and return true from its [`revives`](Affector::revives).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rebirth;

#[inline_lanes]
impl<P: Particle, On> Affector<P, On> for Rebirth {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        p.raise_bits(Uint::constant(p.lanes, REBORN), p.dying);
    }

    fn revives(&self) -> bool {
        true
    }
}
