//! A bare list of parts is a particle too, with no derive.

use super::access::{Reader, Writer};
use super::field::{Field, Single};
use super::list::{Cons, Contains, Distinct, Nil, Once};
use crate::{Part, Particle, inline_lanes};

#[inline_lanes]
impl Particle for Nil {
    type Parts = Self;

    fn gather(_: &impl Reader) -> Self {
        Self
    }

    fn scatter(&self, _: &mut impl Writer) {}

    fn part<T: Part>(&self) -> Option<&T> {
        None
    }

    fn part_mut<T: Part>(&mut self) -> Option<&mut T> {
        None
    }
}

#[inline_lanes]
impl<Head: Part, Tail: Particle + Distinct + Contains<Head, Answer: Once<Head>>> Particle for Cons<Head, Tail> {
    type Parts = Self;

    fn gather(from: &impl Reader) -> Self {
        Self(from.read(), Tail::gather(from))
    }

    fn scatter(&self, to: &mut impl Writer) {
        to.write(&self.0);
        self.1.scatter(to);
    }

    fn part<T: Part>(&self) -> Option<&T> {
        Field::<Single>::part(&self.0).or(self.1.part())
    }

    fn part_mut<T: Part>(&mut self) -> Option<&mut T> {
        Field::<Single>::part_mut(&mut self.0).or(self.1.part_mut())
    }
}
