//! One affector in a loop of its own, for policies that are put together at run time.

use super::tile::{Tile, TileLoop, has_fast_loop};
use crate::lanes::isa::Job;
use crate::lanes::simd::{Simd, SimdLanes};
use crate::{Affector, Particle, inline_lanes};

pub(super) struct UnfusedJob<'a, 't, P: Particle>(pub &'a mut Tile<'t, P>);

#[inline_lanes]
impl<P: Particle, A: Affector<P>> Job<A> for UnfusedJob<'_, '_, P> {
    type Output = ();

    fn run<S: Simd>(self, lanes: SimdLanes<'_, S>, affector: &A) {
        if const { has_fast_loop::<P, A>() } && self.0.allows_fast_path(affector) {
            return self.run_loop(lanes, affector, true);
        }
        self.run_loop(lanes, affector, false);
    }
}

#[inline_lanes]
impl<P: Particle> UnfusedJob<'_, '_, P> {
    fn run_loop<S: Simd>(self, lanes: SimdLanes<'_, S>, affector: &impl Affector<P>, fast_path: bool) {
        let mut tile_loop = TileLoop { lanes, tile: self.0.reborrow() };
        tile_loop.tile.state.fast_path = fast_path;
        tile_loop.each_batch(|batch, _| affector.apply(batch));
        self.0.state.stream = tile_loop.tile.state.stream;
    }
}
