//! The death policy that recycles.

use super::event::REBORN;
use crate::lanes::Uint;
use crate::{Affector, Batch, Lanes, Particle, inline_lanes};

/// In a death policy, sends the dying through the birth policy again, in place of removing them.
///
/// It holds while the particle's emitter is playing, and that emitter plays on after its last birth until it is
/// deactivated or its duration ends. A particle keeps its [`Id`](crate::parts::Id), and starts its new life with the
/// time by which it outlived the old one. A kill in that same step is ignored, which bounds the work.
///
/// It can stand in a tuple or a [`Switch`](super::Switch). To apply it on a condition, write an [`Affector`] by hand
/// whose [`revives`](Affector::revives) is true.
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
