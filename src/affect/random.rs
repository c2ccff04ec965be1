//! Random numbers in lane code.

use crate::lanes::random::Stream;
use crate::lanes::{Float, Uint};
use crate::layout::step_values::RandomKey;
use crate::parts::Id;
use crate::{Batch, Has, Lanes, Particle, inline_lanes};

#[inline_lanes]
impl<P: Particle, L: Lanes> Batch<P, L> {
    /// A fresh uniform number in `0.0..1.0` for each particle.
    ///
    /// It is the same on every instruction set and any number of threads. At birth it is the same on the GPU too;
    /// later in life, that needs the [`Id`] part.
    pub fn random(&mut self) -> Float<L> {
        self.random_bits().unit()
    }

    /// A uniform number in `0.0..1.0` that each particle keeps for life, with no column to hold it. Each `which` gives
    /// another.
    pub fn lifelong_random(&self, which: u32) -> Float<L>
    where
        P: Has<Id>,
    {
        Stream::new(crate::lanes::random::mix(self.pass.seed, which)).draw(self.get::<Id>()).unit()
    }

    pub(crate) fn random_bits(&mut self) -> Uint<L> {
        self.pass.stream.draw(self.random_key())
    }

    /// What tells one particle's draws from another's.
    pub(crate) fn random_key(&self) -> Uint<L> {
        self.try_get::<Id>().unwrap_or(self.step_value::<RandomKey>())
    }
}
