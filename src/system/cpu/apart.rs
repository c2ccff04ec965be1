//! One affector of a run-time chain, as a SIMD job of its own.

use super::chains::worth_a_copy;
use super::tile::{Sweep, Tile};
use crate::lanes::simd::{Job, Registers, Simd};
use crate::{Affector, Particle, inline_lanes};

pub(super) struct Apart<'a, 't, P>(pub &'a mut Tile<'t, P>);

#[inline_lanes]
impl<P: Particle, A: Affector<P>> Job<A> for Apart<'_, '_, P> {
    type Output = ();

    fn run<S: Simd>(self, lanes: Registers<'_, S>, affector: &A) {
        if const { worth_a_copy::<P, A>() } && self.0.allows_shortcuts(affector) {
            return self.sweep(lanes, affector, true);
        }
        self.sweep(lanes, affector, false);
    }
}

#[inline_lanes]
impl<P: Particle> Apart<'_, '_, P> {
    fn sweep<S: Simd>(self, lanes: Registers<'_, S>, affector: &impl Affector<P>, shortcuts: bool) {
        let mut sweep = Sweep(lanes, self.0.reborrow());
        sweep.1.pass.shortcuts = shortcuts;
        sweep.each_batch(|batch, _| affector.apply(batch));
        self.0.pass.stream = sweep.1.pass.stream;
    }
}
