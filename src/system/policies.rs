//! A system's three policies, and their parameters with the types erased.

use crate::affect::kernel::Kernel;
use crate::lanes::{Mask, Operand};
use crate::layout::slots::Slots;
use crate::parts::{Life, Pos, PrevPos};
use crate::{Affector, Batch, Error, Lanes, Particle, inline_lanes};
use glam::Vec3;
use std::any::{Any, TypeId};
use std::marker::PhantomData;

pub(crate) struct Policies<P, On, B, U, D> {
    pub birth: B,
    pub update: U,
    pub death: D,
    pub marker: PhantomData<fn() -> (P, On)>,
}

impl<P, On, B: Clone, U: Clone, D: Clone> Clone for Policies<P, On, B, U, D> {
    fn clone(&self) -> Self {
        Self { birth: self.birth.clone(), update: self.update.clone(), death: self.death.clone(), marker: PhantomData }
    }
}

pub trait Parameters: Send + Sync {
    fn check(&self) -> Result<(), Error>;
    /// Shows `visitor` every affector and tuple: those of birth, then update, then death.
    fn visit(&mut self, visitor: &mut dyn FnMut(&mut dyn Any));
    fn shift_origin(&mut self, origin: Vec3);
    fn has_death_policy(&self) -> bool;
    fn revives(&self) -> bool;
    /// Whether it revives, or could by the flip of a switch.
    #[cfg(feature = "gpu")]
    fn can_revive(&mut self) -> bool;
}

impl<P: Particle, On, B, U, D> Parameters for Policies<P, On, B, U, D>
where
    B: Affector<P, On>,
    U: Affector<P, On>,
    D: Affector<P, On>,
{
    fn check(&self) -> Result<(), Error> {
        self.birth.check().and(self.update.check()).and(self.death.check())
    }

    fn visit(&mut self, visitor: &mut dyn FnMut(&mut dyn Any)) {
        self.birth.visit(visitor);
        self.update.visit(visitor);
        self.death.visit(visitor);
    }

    fn shift_origin(&mut self, origin: Vec3) {
        self.update.shift_origin(origin);
        self.death.shift_origin(origin);
    }

    fn has_death_policy(&self) -> bool {
        TypeId::of::<D>() != TypeId::of::<()>()
    }

    fn revives(&self) -> bool {
        self.death.revives()
    }

    #[cfg(feature = "gpu")]
    fn can_revive(&mut self) -> bool {
        let mut found = self.revives();
        self.death.visit(&mut |affector| found |= affector.is::<crate::affect::Rebirth>());
        found
    }
}

/// What comes before the update policy.
pub(crate) struct Age;

#[inline_lanes]
impl<P: Particle, On> Kernel<P, On> for Age {
    fn run<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        p.dying = Mask::constant(p.lanes, false);
        if let Some(life) = p.try_get::<Life>() {
            p.parts.set_word::<Life>(0, (life.age + p.dt()).to_bits());
        }
        if let Some(previous) = p.try_get::<PrevPos>() {
            p.try_set::<PrevPos>(p.pass.carried.widen(p.lanes).select(previous, p.get_or_default::<Pos>()));
        }
    }
}

/// What comes after the update policy. A NaN life ends too.
#[inline_lanes]
pub(crate) fn expire<P: Particle, L: Lanes>(p: &mut Batch<P, L>) {
    if let Some(life) = p.try_get::<Life>() {
        p.kill(Mask(p.lanes, p.lanes.not_lt(life.age.1, life.lifetime.1)));
    }
}
