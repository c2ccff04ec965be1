//! A policy that is assembled at run time.

use crate::affect::affector::Runner;
use crate::affect::kernel::Kernel;
use crate::{Affector, Batch, Error, Lanes, Particle};
use glam::Vec3;

/// Affectors that run in order, as those of a tuple do, and give the same particles.
///
/// The GPU traces it into one shader. The CPU gives each piece a loop of its own over a tile, so that the choice
/// between pieces is made once a tile.
#[derive(Clone)]
pub struct Chain<A>(pub Vec<A>);

impl<P: Particle, On, A: Affector<P, On>> Affector<P, On> for Chain<A> {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        self.0.iter().for_each(|piece| piece.apply(p));
    }

    fn check(&self) -> Result<(), Error> {
        self.0.iter().try_for_each(A::check)
    }

    fn shift_origin(&mut self, origin: Vec3) {
        self.0.iter_mut().for_each(|piece| piece.shift_origin(origin));
    }

    #[inline(always)]
    fn fuse_after<'a, K: Kernel<P, On>, R: Runner<P, On>>(
        &'a self,
        pending: K,
        runner: &mut R,
    ) -> impl Kernel<P, On> + use<'a, P, On, A, K, R> {
        runner.run_kernel(pending);
        for piece in &self.0 {
            let rest = piece.fuse_after((), runner);
            runner.run_kernel(rest);
        }
    }
}
