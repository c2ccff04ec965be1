//! Random numbers in lane code.

use crate::lanes::random::Stream;
use crate::lanes::{Float, Uint};
use crate::layout::step_values::RandomKey;
use crate::parts::{Id, Seed};
use crate::{Batch, Has, Lanes, Particle, inline_lanes};

#[inline_lanes]
impl<P: Particle, L: Lanes> Batch<P, L> {
    /// A new uniform random number in `0.0..1.0` for each particle.
    ///
    /// It is the same on every instruction set and with any number of threads. At birth it is also the same on the GPU.
    /// After birth, it is the same on the GPU only if the layout has the [`Id`] or the [`Seed`] part.
    pub fn random(&mut self) -> Float<L> {
        self.random_bits().unit()
    }

    /// A uniform random number in `0.0..1.0` that stays the same for a particle's whole life. It needs no column. Each
    /// value of `which` gives a different number.
    pub fn lifelong_random(&self, which: u32) -> Float<L>
    where
        P: Has<Id>,
    {
        Stream::new(crate::lanes::random::mix(self.state.seed, which)).next_bits(self.random_key()).unit()
    }

    /// Thirty-two new random bits for each particle, as [`random`](Self::random) uses.
    pub fn random_bits(&mut self) -> Uint<L> {
        self.state.stream.next_bits(self.random_key())
    }

    /// Runs `f` with random numbers of its own. Those after it are the same, however many it draws.
    pub fn with_own_random<T>(&mut self, f: impl FnOnce(&mut Self) -> T) -> T {
        let own = self.state.stream.fork();
        let shared = std::mem::replace(&mut self.state.stream, own);
        let result = f(self);
        self.state.stream = shared;
        result
    }

    /// The key that makes each particle's random numbers different.
    pub(crate) fn random_key(&self) -> Uint<L> {
        match self.try_get::<Seed>() {
            Some(seed) => seed,
            None => self.try_get::<Id>().unwrap_or(self.step_value::<RandomKey>()),
        }
    }
}
