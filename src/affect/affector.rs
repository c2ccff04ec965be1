//! The one trait for behaviour.

use super::Tick;
use super::kernel::{Kernel, SparseKernel};
use crate::{Batch, Cpu, Error, Lanes, Particle, inline_lanes};
use glam::Vec3;
use std::any::Any;

/// A behaviour for the birth, update or death policy. A tuple of affectors is also an affector, and runs them in order.
///
/// [`#[affector]`](macro@crate::affector) writes this impl from a function. If you write the impl by hand, mark it
/// [`#[inline_lanes]`](crate::inline_lanes), and leave `On` generic so that it also runs on the GPU:
///
/// ```
/// use motes::prelude::*;
///
/// #[derive(Clone)]
/// struct Floor(f32);
///
/// #[inline_lanes]
/// impl<P: Has<Pos>, On> Affector<P, On> for Floor {
///     fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
///         p.kill(p.get::<Pos>().y.lt(self.0));
///     }
///
///     fn check(&self) -> Result<(), motes::Error> {
///         let refusal = motes::Error::Invalid { name: "the floor", value: self.0, expected: "finite" };
///         if self.0.is_finite() { Ok(()) } else { Err(refusal) }
///     }
///
///     fn shift_origin(&mut self, origin: Vec3) {
///         self.0 -= origin.y;
///     }
/// }
///
/// let refused = System::<Parts![Pos]>::builder(1).on_update(Floor(f32::NAN)).build().unwrap_err();
/// assert_eq!(refused.to_string(), "the floor is NaN, but must be finite");
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an affector of this particle",
    label = "not an affector",
    note = "mark a function over a batch `#[affector]`, or wrap a closure over one particle in `each`"
)]
pub trait Affector<P: Particle, On = Cpu>: Clone + Send + Sync + 'static {
    /// Acts on a batch of particles.
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>);

    /// Returns an error if a parameter is invalid. A system calls this when it is built and whenever it is tuned.
    fn check(&self) -> Result<(), Error> {
        Ok(())
    }

    /// Subtracts `origin` from every parameter that is a world position. It is not called on birth policies, because
    /// they work in the emitter's space.
    fn shift_origin(&mut self, origin: Vec3) {
        let _ = origin;
    }

    /// Whether it may apply [`Rebirth`](super::Rebirth). An affector that applies `Rebirth` itself must return true.
    fn revives(&self) -> bool {
        false
    }

    /// Whether to compile a second update loop for it, in which [`Batch::is_fast_path`] is true and all the particles
    /// have the same `dt`. The optimiser can then compute what depends only on `dt` once.
    ///
    /// Both loops must give the same particles.
    const HAS_FAST_PATH: bool = false;

    /// Whether its parameters allow the [fast path](Self::HAS_FAST_PATH).
    #[inline(always)]
    fn allows_fast_path(&self) -> bool {
        true
    }

    /// Calls `visitor` with this affector, and then with each affector that it holds.
    ///
    /// An affector that holds others overrides it, so that [`tune`](crate::System::tune) finds them.
    fn visit(&mut self, visitor: &mut dyn FnMut(&mut dyn Any)) {
        visitor(self);
    }

    /// Returns a kernel that runs `pending` and then this affector.
    ///
    /// An affector that needs its own loop runs `pending` and itself now, with `runner`, and returns an empty kernel.
    #[doc(hidden)]
    #[inline(always)]
    fn fuse_after<'a, K: Kernel<P, On>, R: Runner<P, On>>(
        &'a self,
        pending: K,
        _runner: &mut R,
    ) -> impl Kernel<P, On> + use<'a, Self, P, On, K, R> {
        Then(pending, self)
    }
}

/// Runs loops over one tile of rows.
pub trait Runner<P: Particle, On> {
    fn run_kernel<K: Kernel<P, On>>(&mut self, kernel: K);

    /// Runs `pending` on all the rows, and then `sparse` on those that it selects.
    fn run_sparse<K: Kernel<P, On>>(&mut self, pending: K, sparse: &impl SparseKernel<P>);

    /// Calls plain Rust once for each particle.
    fn run_scalar(&mut self, f: &impl Fn(&mut P, &mut Tick));
}

/// A kernel followed by one more affector.
struct Then<'a, K, A>(K, &'a A);

#[inline_lanes]
impl<P: Particle, On, K: Kernel<P, On>, A: Affector<P, On>> Kernel<P, On> for Then<'_, K, A> {
    fn run<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        self.0.run(p);
        // This affector may call others, such as `Gravity`.
        // If it has no fast path itself, nobody asked them `allows_fast_path`, so the flag is off while it runs.
        let fast_path = p.state.fast_path;
        p.state.fast_path &= A::HAS_FAST_PATH;
        self.1.apply(p);
        p.state.fast_path = fast_path;
    }
}
