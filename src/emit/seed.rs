//! The `Seed` of a newborn.

use super::birth_run::BirthRun;
use super::transform::field;
use crate::lanes::Uint;
use crate::lanes::random::{fold_seed, mix};
use crate::{Lanes, inline_lanes};

/// Hashes two numbers into a seed for a run. It is never 0, which means that a run has none.
pub(crate) fn own_seed(a: u32, b: u32) -> u32 {
    mix(a, b).max(1)
}

/// The same, from a user's seed.
pub(crate) fn fold_own_seed(seed: u64) -> u32 {
    fold_seed(seed).max(1)
}

impl BirthRun {
    /// The `Seed` of the newborn with this `id`, at `index` among the births of the step.
    ///
    /// The births are counted back from the newest, because a full pool drops the oldest.
    /// The factor is odd, so no two births of one seed get the same result.
    #[inline]
    pub fn seed_of(&self, index: u32, id: u32) -> u32 {
        let number = self.seed_births.wrapping_sub(self.end() - index);
        if self.seed == 0 { id } else { number.wrapping_mul(self.seed | 1).wrapping_add(self.seed) }
    }
}

/// [`BirthRun::seed_of`] on lanes. `run` gives the words of each particle's run.
#[inline_lanes]
pub(crate) fn seed_of<L: Lanes>(run: impl Fn(usize) -> Uint<L>, index: Uint<L>, id: Uint<L>) -> Uint<L> {
    let first: Uint<L> = field!(run, BirthRun, first);
    let count: Uint<L> = field!(run, BirthRun, count);
    let seed: Uint<L> = field!(run, BirthRun, seed);
    let seed_births: Uint<L> = field!(run, BirthRun, seed_births);
    let number = seed_births - (first + count - index);
    seed.eq(seed.literal(0)).select(id, number * (seed | seed.literal(1)) + seed)
}
