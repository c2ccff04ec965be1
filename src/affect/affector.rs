//! The one trait for behaviour.

use super::kernel::{Kernel, Runner, Then};
use crate::{Batch, Cpu, Error, Lanes, Particle, Sealed};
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

    /// Whether `apply` has a shorter path for some parameters, which it takes when the pass says `shortcuts`.
    #[doc(hidden)]
    const HAS_SHORTCUT: bool = false;

    /// Whether the parameters allow that path.
    #[doc(hidden)]
    #[inline(always)]
    fn takes_shortcut(&self) -> bool {
        true
    }

    /// Shows itself to `visitor`, and then each affector that it holds.
    #[doc(hidden)]
    fn visit(&mut self, visitor: &mut dyn FnMut(&mut dyn Any)) {
        visitor(self);
    }

    /// Joins the lane code that is waiting to be run over a tile. An affector that needs a loop of its own runs
    /// `pending` first.
    #[doc(hidden)]
    #[inline(always)]
    fn feed<'a, K: Kernel<P, On>, R: Runner<P, On>>(
        &'a self,
        pending: K,
        _runner: &mut R,
    ) -> impl Kernel<P, On> + use<'a, Self, P, On, K, R> {
        Then(pending, self)
    }
}

/// The back ends that can run plain Rust: only [`Cpu`].
///
/// This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "this works only on the CPU",
    label = "not for a system on the GPU",
    note = "`each`, `set_from` and ray queries run plain Rust: write an `#[affector]` on lanes instead",
    note = "events and threads need the particles in main memory"
)]
pub trait CpuOnly: Sealed + 'static {}

impl Sealed for Cpu {}

#[diagnostic::do_not_recommend]
impl CpuOnly for Cpu {}
