//! Each policy as one SIMD job over a tile.

use super::bounds::LaneBounds;
use super::tile::{Tile, TileLoop, has_fast_loop};
use crate::affect::affector::Runner;
use crate::affect::kernel::Kernel;
use crate::lanes::isa::{AnyWidthJob, Isa, Job};
use crate::lanes::ops::MAX_WIDTH;
use crate::lanes::registers::Registers;
use crate::lanes::simd::{Simd, SimdLanes};
use crate::layout::particle::{is_dynamic, may_have};
use crate::layout::slots::Slots;
use crate::layout::step_values::StartVel;
use crate::parts::{Pos, Scale};
use crate::sim::life::{Age, expire};
use crate::sim::policies::{ErasedPolicies, Policies};
use crate::{Affector, Cpu, Particle, inline_lanes};

/// Policies with their types erased, so that users name only `System<P>`. That costs a virtual call for each `Tile`.
pub(crate) trait CpuPolicies<P: Particle>: ErasedPolicies {
    fn birth(&self, isa: Isa, tile: &mut Tile<'_, P>);
    fn update(&self, isa: Isa, tile: &mut Tile<'_, P>, bounds: &mut LaneBounds);
    fn death(&self, isa: Isa, tile: &mut Tile<'_, P>);
    fn clone_box(&self) -> Box<dyn CpuPolicies<P>>;
}

impl<P: Particle, B: Affector<P>, U: Affector<P>, D: Affector<P>> CpuPolicies<P> for Policies<P, Cpu, B, U, D> {
    fn birth(&self, isa: Isa, tile: &mut Tile<'_, P>) {
        isa.run(&self.birth, BirthOrDeathJob::<P, false>(tile));
    }

    fn update(&self, isa: Isa, tile: &mut Tile<'_, P>, bounds: &mut LaneBounds) {
        let is_whole = tile.rows.len().is_multiple_of(MAX_WIDTH);
        let job = UpdateJob { tile, bounds };
        if let Err(job) = if is_whole { isa.run_if_wide(&self.update, job) } else { Err(job) } {
            isa.run(&self.update, job);
        }
    }

    fn death(&self, isa: Isa, tile: &mut Tile<'_, P>) {
        isa.run(&self.death, BirthOrDeathJob::<P, true>(tile));
    }

    fn clone_box(&self) -> Box<dyn CpuPolicies<P>> {
        Box::new(self.clone())
    }
}

/// It holds two pointers, so it is passed in registers. The `throughput` example shows the cost of copying the tile.
struct UpdateJob<'a, 't, P: Particle> {
    tile: &'a mut Tile<'t, P>,
    bounds: &'a mut LaneBounds,
}

#[inline_lanes]
impl<P: Particle, A: Affector<P>> Job<A> for UpdateJob<'_, '_, P> {
    type Output = ();

    fn run<S: Simd>(self, lanes: SimdLanes<'_, S>, policy: &A) {
        AnyWidthJob::run(self, lanes, policy);
    }
}

#[inline_lanes]
impl<P: Particle, A: Affector<P>> AnyWidthJob<A> for UpdateJob<'_, '_, P> {
    fn run<S: Registers<N>, const N: usize>(self, lanes: SimdLanes<'_, S, N>, policy: &A) {
        if const { has_fast_loop::<P, A, S>() } && self.tile.allows_fast_path(policy) {
            return self.run_loop(lanes, policy, true);
        }
        self.run_loop(lanes, policy, false);
    }
}

#[inline_lanes]
impl<P: Particle> UpdateJob<'_, '_, P> {
    /// The update loop: ageing, the policy, finding the dead and measuring the bounds, all in one.
    fn run_loop<S: Registers<N>, const N: usize>(
        self,
        lanes: SimdLanes<'_, S, N>,
        policy: &impl Affector<P>,
        fast_path: bool,
    ) {
        let mut tile_loop = loop_with_flags(lanes, self.tile.reborrow(), false, fast_path);
        // This joins `Age` and the affectors into one kernel.
        // An affector that needs its own loop, such as `each`, runs during this call, after those before it.
        // The kernel then holds only the affectors that follow it.
        let kernel = policy.fuse_after(Age, &mut tile_loop);
        let was_scaled = tile_loop.tile.may_have_set::<Scale>();
        self.tile.count = finish_update(tile_loop, kernel, self.bounds, was_scaled, fast_path);
    }
}

/// The last loop of an update: `kernel`, finding the dead and measuring the bounds.
///
/// `was_scaled` says whether any `Scale` may have been set before. The `kernel` of a dynamic layout must not set it.
/// Returns how many rows it took.
#[inline_lanes]
pub(super) fn finish_update<P: Particle, S: Registers<N>, const N: usize>(
    mut tile_loop: TileLoop<'_, P, S, N>,
    kernel: impl Kernel<P, Cpu>,
    lane_bounds: &mut LaneBounds,
    was_scaled: bool,
    fast_path: bool,
) -> usize {
    let mut bounds = lane_bounds.load(tile_loop.lanes);
    tile_loop.batch_loop::<true>(|batch, _| {
        kernel.run(batch);
        expire(batch);
        // No loop follows this one, so nothing will read it.
        batch.step_values.held.discard::<StartVel>();
        // Padding has a `dt` of NaN, which is not equal to itself. The fast path has no padding.
        let skipped = if fast_path { batch.dying } else { batch.dying | batch.dt().ne(batch.dt()) };
        let sets_scale = const { !is_dynamic::<P>() } && batch.parts.is_written::<Scale>();
        let scaled = const { may_have::<P, Scale>() } && (was_scaled || sets_scale);
        bounds.include(batch, batch.get_or_default::<Pos>(), scaled, skipped);
    });
    bounds.store(lane_bounds);
    tile_loop.tile.count
}

struct BirthOrDeathJob<'a, 't, P: Particle, const DEATH: bool>(&'a mut Tile<'t, P>);

#[inline_lanes]
impl<P: Particle, A: Affector<P>, const DEATH: bool> Job<A> for BirthOrDeathJob<'_, '_, P, DEATH> {
    type Output = ();

    fn run<S: Simd>(self, lanes: SimdLanes<'_, S>, policy: &A) {
        let mut tile_loop = loop_with_flags(lanes, self.0.reborrow(), DEATH, false);
        let kernel = policy.fuse_after((), &mut tile_loop);
        tile_loop.run_kernel(kernel);
    }
}

/// Sets the flags of the `PolicyState` from constants, so that the compiled loop does not test them.
#[inline_lanes]
pub(super) fn loop_with_flags<'a, P: Particle, S, const N: usize>(
    lanes: SimdLanes<'a, S, N>,
    mut tile: Tile<'a, P>,
    in_death_policy: bool,
    fast_path: bool,
) -> TileLoop<'a, P, S, N> {
    tile.state.in_death_policy = in_death_policy;
    tile.state.fast_path = fast_path;
    TileLoop { lanes, tile }
}
