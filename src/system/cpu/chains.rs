//! Each policy as one SIMD job over a tile. This is where their types are erased.

use super::measure::Reach;
use super::tile::{Sweep, Tile};
use crate::affect::kernel::{Kernel, Runner};
use crate::lanes::simd::{Isa, Job, Registers, Simd};
use crate::parts::Pos;
use crate::system::policies::{Age, Parameters, Policies, expire};
use crate::{Affector, Cpu, Particle, inline_lanes};

pub(crate) trait Chains<P>: Parameters {
    fn birth(&self, isa: Isa, job: Timeless<'_, P, false>);
    fn update(&self, isa: Isa, job: Update<'_, '_, P>);
    fn death(&self, isa: Isa, job: Timeless<'_, P, true>);
    fn copy(&self) -> Box<dyn Chains<P>>;
}

impl<P: Particle, B: Affector<P>, U: Affector<P>, D: Affector<P>> Chains<P> for Policies<P, Cpu, B, U, D> {
    fn birth(&self, isa: Isa, job: Timeless<'_, P, false>) {
        isa.run(&self.birth, job);
    }

    fn update(&self, isa: Isa, job: Update<'_, '_, P>) {
        isa.run(&self.update, job);
    }

    fn death(&self, isa: Isa, job: Timeless<'_, P, true>) {
        isa.run(&self.death, job);
    }

    fn copy(&self) -> Box<dyn Chains<P>> {
        Box::new(self.clone())
    }
}

#[inline_lanes]
impl<'a, P: Particle, S: Simd> Sweep<'a, P, S> {
    /// Restates the pass's flags as constants, so that no loop tests them.
    fn new(lanes: Registers<'a, S>, mut tile: Tile<'a, P>, mourning: bool, shortcuts: bool) -> Self {
        (tile.pass.mourning, tile.pass.shortcuts) = (mourning, shortcuts);
        Self(lanes, tile)
    }
}

/// The optimiser leaves branches on parameters inside a loop, which shows in the `throughput` example. So the common
/// case has a copy without them, except in dev builds, which must compile quickly.
pub(super) const fn worth_a_copy<P: Particle, A: Affector<P>>() -> bool {
    A::HAS_SHORTCUT && !cfg!(debug_assertions)
}

/// Two words, so that it is passed in registers. Copying the tile for each call shows in the `throughput` example.
pub(crate) struct Update<'a, 't, P> {
    pub(super) tile: &'a mut Tile<'t, P>,
    pub(super) reach: &'a mut Reach,
}

#[inline_lanes]
impl<P: Particle, A: Affector<P>> Job<A> for Update<'_, '_, P> {
    type Output = ();

    fn run<S: Simd>(self, lanes: Registers<'_, S>, policy: &A) {
        if const { worth_a_copy::<P, A>() } && self.tile.allows_shortcuts(policy) {
            return self.sweep(lanes, policy, true);
        }
        self.sweep(lanes, policy, false);
    }
}

#[inline_lanes]
impl<P: Particle> Update<'_, '_, P> {
    fn sweep<S: Simd>(self, lanes: Registers<'_, S>, policy: &impl Affector<P>, shortcuts: bool) {
        let mut sweep = Sweep::new(lanes, self.tile.reborrow(), false, shortcuts);
        let kernel = policy.feed(Age, &mut sweep);
        let mut reach = self.reach.load(lanes);
        sweep.each_batch(|batch, _| {
            kernel.run(batch);
            expire(batch);
            let skipped = if shortcuts { batch.dying } else { batch.dying | batch.dt().ne(batch.dt()) };
            reach.include(batch, batch.get_or_default::<Pos>(), skipped);
        });
        *self.reach = reach.store();
    }
}

/// A birth policy, or a death policy if `MOURNING`.
pub(crate) struct Timeless<'a, P, const MOURNING: bool>(pub(super) Tile<'a, P>);

#[inline_lanes]
impl<P: Particle, A: Affector<P>, const MOURNING: bool> Job<A> for Timeless<'_, P, MOURNING> {
    type Output = ();

    fn run<S: Simd>(self, lanes: Registers<'_, S>, policy: &A) {
        let mut sweep = Sweep::new(lanes, self.0, MOURNING, false);
        let kernel = policy.feed((), &mut sweep);
        sweep.lanes(kernel);
    }
}
