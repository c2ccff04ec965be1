//! The one trait for behaviour.

use super::Tick;
use super::kernel::Kernel;
use crate::{Batch, Cpu, Error, Lanes, Particle, inline_lanes};
use glam::Vec3;
use std::any::Any;

/// A behaviour, for use at birth, in the update or at death. A tuple of affectors is one too, and runs in order.
///
/// [`#[affector]`](macro@crate::affector) writes this impl from a function. By hand, mark it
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

    /// Refuses bad parameters. A system asks when it is built and whenever it is tuned.
    fn check(&self) -> Result<(), Error> {
        Ok(())
    }

    /// Subtracts `origin` from any world position among the parameters. Birth policies are not asked, since they work
    /// in the emitter's space.
    fn shift_origin(&mut self, origin: Vec3) {
        let _ = origin;
    }

    /// Whether it may apply [`Rebirth`](super::Rebirth). An affector that calls that itself must say so here.
    fn revives(&self) -> bool {
        false
    }

    /// Whether `apply` has a faster path for some parameters. It takes that path when the pass says `fast_path`.
    #[doc(hidden)]
    const HAS_FAST_PATH: bool = false;

    /// Whether the parameters allow that path.
    #[doc(hidden)]
    #[inline(always)]
    fn allows_fast_path(&self) -> bool {
        true
    }

    /// Shows itself to `visitor`, and then each affector that it holds.
    #[doc(hidden)]
    fn visit(&mut self, visitor: &mut dyn FnMut(&mut dyn Any)) {
        visitor(self);
    }

    /// Returns a kernel that runs `pending` and then this affector.
    ///
    /// An affector that needs a loop of its own uses `runner` to run both at once, and returns an empty kernel.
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

    /// Calls plain Rust once for each particle.
    fn run_scalar(&mut self, f: &impl Fn(&mut P, &mut Tick));

    /// Runs one affector in a function of its own, so that a choice between many does not become one huge function.
    fn run_unfused<A: Affector<P, On>>(&mut self, affector: &A);
}

/// A kernel followed by one more affector.
struct Then<'a, K, A>(K, &'a A);

#[inline_lanes]
impl<P: Particle, On, K: Kernel<P, On>, A: Affector<P, On>> Kernel<P, On> for Then<'_, K, A> {
    fn run<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        self.0.run(p);
        // An affector with no fast path has not checked the parameters of the affectors that it calls.
        let fast_path = p.pass.fast_path;
        p.pass.fast_path &= A::HAS_FAST_PATH;
        self.1.apply(p);
        p.pass.fast_path = fast_path;
    }
}
