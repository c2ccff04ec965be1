//! Tuples of affectors. Nest them for more than sixteen.

use super::affector::Runner;
use super::kernel::Kernel;
use crate::{Affector, Batch, Error, Lanes, Particle};
use glam::Vec3;
use std::any::Any;

impl<P: Particle, On> Affector<P, On> for () {
    #[inline(always)]
    fn apply<L: Lanes<On = On>>(&self, _: &mut Batch<P, L>) {}

    #[inline(always)]
    fn fuse_after<'a, K: Kernel<P, On>, R: Runner<P, On>>(
        &'a self,
        pending: K,
        _: &mut R,
    ) -> impl Kernel<P, On> + use<'a, P, On, K, R> {
        pending
    }
}

macro_rules! impl_tuples {
    ([$($done:tt)*]) => {};
    ([$($done:tt)*] $affector:ident $index:tt $($rest:tt)*) => {
        impl_tuple!($($done)* $affector $index);
        impl_tuples!([$($done)* $affector $index] $($rest)*);
    };
}

macro_rules! impl_tuple {
    ($($affector:ident $index:tt)*) => {
        impl<P: Particle, On, $($affector: Affector<P, On>),*> Affector<P, On> for ($($affector,)*) {
            #[inline(always)]
            fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
                $(
                    p.lanes.note::<$affector>();
                    self.$index.apply(p);
                )*
            }

            const HAS_FAST_PATH: bool = $($affector::HAS_FAST_PATH)||*;

            #[inline(always)]
            fn allows_fast_path(&self) -> bool {
                $(self.$index.allows_fast_path())&&*
            }

            fn check(&self) -> Result<(), Error> {
                $(self.$index.check()?;)*
                Ok(())
            }

            fn shift_origin(&mut self, origin: Vec3) {
                $(self.$index.shift_origin(origin);)*
            }

            fn revives(&self) -> bool {
                $(self.$index.revives())||*
            }

            fn visit(&mut self, visitor: &mut dyn FnMut(&mut dyn Any)) {
                visitor(self);
                $(self.$index.visit(visitor);)*
            }

            #[inline(always)]
            fn fuse_after<'a, K: Kernel<P, On>, R: Runner<P, On>>(
                &'a self,
                pending: K,
                runner: &mut R,
            ) -> impl Kernel<P, On> + use<'a, P, On, K, R, $($affector),*> {
                $(let pending = self.$index.fuse_after(pending, runner);)*
                pending
            }
        }
    };
}

impl_tuples!([] A0 0 A1 1 A2 2 A3 3 A4 4 A5 5 A6 6 A7 7 A8 8 A9 9 A10 10 A11 11 A12 12 A13 13 A14 14 A15 15);
