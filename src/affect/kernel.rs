//! How a chain is cut into loops: lane affectors fuse into one kernel, until plain Rust needs a loop of its own.
#![allow(missing_debug_implementations)]

use super::Tick;
use crate::{Affector, Batch, Lanes, Particle, inline_lanes};

/// Lane code that runs in one loop.
pub trait Kernel<P: Particle, On> {
    const EMPTY: bool = false;
    fn run<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>);
}

/// Runs loops over one tile of rows.
pub trait Runner<P: Particle, On> {
    fn lanes<K: Kernel<P, On>>(&mut self, kernel: K);
    fn plain(&mut self, f: &impl Fn(&mut P, &mut Tick));

    /// Runs one affector in a function of its own, so that a choice between many does not become one huge function.
    #[cfg(feature = "file")]
    fn apart<A: Affector<P, On>>(&mut self, affector: &A);
}

#[inline_lanes]
impl<P: Particle, On> Kernel<P, On> for () {
    const EMPTY: bool = true;
    fn run<L: Lanes<On = On>>(&self, _: &mut Batch<P, L>) {}
}

pub struct Then<'a, K, A>(pub K, pub &'a A);

#[inline_lanes]
impl<P: Particle, On, K: Kernel<P, On>, A: Affector<P, On>> Kernel<P, On> for Then<'_, K, A> {
    fn run<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        self.0.run(p);
        // An affector with no shortcut of its own made no promise for those that it calls.
        let promised = p.pass.shortcuts;
        p.pass.shortcuts &= A::HAS_SHORTCUT;
        self.1.apply(p);
        p.pass.shortcuts = promised;
    }
}
