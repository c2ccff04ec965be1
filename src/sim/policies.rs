//! A system's three policies: birth, update and death.

use crate::{Affector, Error, Particle};
use glam::Vec3;
use std::any::{Any, TypeId};
use std::marker::PhantomData;

#[allow(missing_debug_implementations)]
pub struct Policies<P, On, B, U, D> {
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

/// What can be done to policies without knowing their types.
pub trait ErasedPolicies: Any + Send + Sync {
    fn check(&self) -> Result<(), Error>;
    /// Calls `visitor` on every affector and tuple: those of birth, then update, then death.
    fn visit(&mut self, visitor: &mut dyn FnMut(&mut dyn Any));
    /// Like [`visit`](Self::visit). That leaves out the pieces of a file, which may have a copy for each play.
    fn visit_pieces(&mut self, visitor: &mut dyn FnMut(&mut dyn Any)) {
        self.visit(visitor);
    }
    /// `other` must be of the same type.
    fn replace(&mut self, other: Box<dyn Any>);
    fn shift_origin(&mut self, origin: Vec3);
    fn has_death_policy(&self) -> bool;
    /// Whether the death policy applies `Rebirth`.
    fn revives(&self) -> bool;
    /// Whether it applies `Rebirth`, or would if a `Switch` were turned on.
    fn can_revive(&mut self) -> bool;
}

impl<P: Particle, On: 'static, B, U, D> ErasedPolicies for Policies<P, On, B, U, D>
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

    fn replace(&mut self, other: Box<dyn Any>) {
        *self = *other.downcast().expect("the caller has compared the types");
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

    fn can_revive(&mut self) -> bool {
        let mut found = self.revives();
        self.death.visit(&mut |affector| found |= affector.is::<crate::affect::Rebirth>());
        found
    }
}

impl dyn ErasedPolicies {
    pub(crate) fn is_same_type(&self, other: &Self) -> bool {
        (self as &dyn Any).type_id() == (other as &dyn Any).type_id()
    }

    /// Calls `f` on the affector of type `A` that has `nth` others of that type before it.
    pub(crate) fn with_affector<A: 'static, R>(&mut self, nth: usize, f: impl FnOnce(&mut A) -> R) -> Result<R, Error> {
        let mut seen = 0;
        let mut f = Some(f);
        let mut result = None;
        self.visit(&mut |affector| {
            if let Some(affector) = affector.downcast_mut() {
                if seen == nth {
                    result = f.take().map(|f| f(affector));
                }
                seen += 1;
            }
        });
        result.ok_or(Error::NoSuchAffector { name: std::any::type_name::<A>() })
    }
}
