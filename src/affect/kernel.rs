//! A kernel: the affectors of a policy that share one loop.
//!
//! Lane affectors are fused into one kernel. Plain Rust ends that kernel, because it needs a loop of its own.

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
