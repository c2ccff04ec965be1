//! Raising events from lane code.

use crate::lanes::{Mask, Uint};
use crate::layout::step_values::Raised;
use crate::parts::Id;
use crate::{Batch, Lanes, Particle, inline_lanes};

/// What can happen to a particle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum EventKind {
    /// It was born, or born again.
    Birth,
    /// Its life ended, and the death policy did not spare it.
    Death,
    /// It hit a collider.
    Collision,
    /// One of your own affectors raised this event. The number is from 0 to 15. Higher numbers are never reported.
    User(u8),
}

impl EventKind {
    pub(crate) const USER_KINDS: u8 = 16;
    /// The kinds that can be reported.
    pub(crate) const COUNT: usize = 19;

    #[inline(always)]
    pub(crate) fn bit(self) -> u32 {
        match self {
            Self::User(number) if number >= Self::USER_KINDS => 0,
            Self::User(number) => 1 << number,
            Self::Birth => 1 << 16,
            Self::Death => 1 << 17,
            Self::Collision => 1 << 18,
        }
    }

    pub(crate) fn from_bit_index(index: u32) -> Self {
        match index {
            16 => Self::Birth,
            17 => Self::Death,
            18 => Self::Collision,
            number => Self::User(number as u8),
        }
    }
}

/// The bit of `Raised` for a particle that was moved with no path in between. Only trails are told.
pub(crate) const JUMP: u32 = 1 << EventKind::COUNT;

/// The bits of `Raised` that are requests to the system, and not events.
pub(crate) const REBORN: u32 = 1 << 29;
pub(crate) const KILLED: u32 = 1 << 30;
pub(crate) const SPARED: u32 = 1 << 31;

#[inline_lanes]
impl<P: Particle, L: Lanes> Batch<P, L> {
    /// Raises an event for the particles in `mask`. A particle raises at most one event of each kind in a step.
    ///
    /// It does nothing unless the system listens for that kind.
    pub fn raise(&mut self, kind: EventKind, mask: Mask<L>) {
        self.raise_bits(self.splat(kind.bit()), mask);
    }

    /// Says that the particles in `mask` have been moved with no path in between, so that their trails have a gap.
    pub fn mark_jump(&mut self, mask: Mask<L>) {
        // A trail needs an `Id`.
        if self.has::<Id>() {
            self.raise_bits(self.splat(JUMP), mask);
        }
    }

    pub(crate) fn raise_bits(&mut self, bits: Uint<L>, mask: Mask<L>) {
        self.set_step_value::<Raised>(self.step_value::<Raised>() | mask.select(bits, bits.literal(0)));
    }
}
