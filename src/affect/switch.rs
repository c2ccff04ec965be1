//! Turning an affector off.

use crate::{Affector, Batch, Error, Lanes, Particle};
use glam::Vec3;
use std::any::Any;

/// Any affector, with a switch to turn it off at run time: `system.tune(|wind: &mut Switch<Wind>| wind.on = false)`.
///
/// The random numbers of the rest of the policy do not depend on the switch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Switch<A> {
    /// Whether the affector runs.
    pub on: bool,
    /// The affector.
    pub affector: A,
}

impl<A> Switch<A> {
    /// `affector`, switched on.
    pub fn on(affector: A) -> Self {
        Self { on: true, affector }
    }

    /// `affector`, switched off.
    pub fn off(affector: A) -> Self {
        Self { on: false, affector }
    }
}

impl<P: Particle, On, A: Affector<P, On>> Affector<P, On> for Switch<A> {
    #[crate::inline_lanes]
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        p.with_own_random(|p| {
            if !L::BRANCHES {
                p.when(p.flag(self.on), |p| self.affector.apply(p));
            } else if self.on {
                self.affector.apply(p);
            }
        });
    }

    fn check(&self) -> Result<(), Error> {
        self.affector.check()
    }

    fn shift_origin(&mut self, origin: Vec3) {
        self.affector.shift_origin(origin);
    }

    fn revives(&self) -> bool {
        self.on && self.affector.revives()
    }

    fn visit(&mut self, visitor: &mut dyn FnMut(&mut dyn Any)) {
        visitor(self);
        self.affector.visit(visitor);
    }
}
