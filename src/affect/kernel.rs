//! A kernel: the affectors of a policy that share one loop.
//!
//! Lane affectors are fused into one kernel. Plain Rust or a sparse kernel ends it, because each needs a loop of its own.

use crate::lanes::Mask;
use crate::{Batch, Lanes, Particle, inline_lanes};

/// Lane code that runs in one loop.
pub trait Kernel<P: Particle, On> {
    const EMPTY: bool = false;
    fn run<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>);
}

#[inline_lanes]
impl<P: Particle, On> Kernel<P, On> for () {
    const EMPTY: bool = true;
    fn run<L: Lanes<On = On>>(&self, _: &mut Batch<P, L>) {}
}

/// Costly lane code that most particles do not need. It gets a loop of its own, over only those that do.
pub trait SparseKernel<P: Particle> {
    /// All the parts that `run` uses. One that the layout lacks has its default.
    type Used: Particle;

    /// Finishes the simple cases, and returns the particles that need `run`.
    fn select<L: Lanes>(&self, p: &mut Batch<P, L>) -> Mask<L>;

    /// It must draw no random numbers, and spare no particle.
    fn run<L: Lanes>(&self, p: &mut Batch<Self::Used, L>);
}
