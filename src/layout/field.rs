//! What `#[derive(Particle)]` requires of each field.
#![allow(missing_docs, missing_debug_implementations)]

use super::access::{Reader, Writer};
use super::list::{Cons, List};
use crate::{Part, Particle, inline_lanes};
use std::any::Any;

pub enum Single {}
pub enum Flattened {}

#[diagnostic::on_unimplemented(
    message = "a particle's field must be a part, and `{Self}` is not one",
    label = "not a part",
    note = "wrap the value in a part of its own: `#[derive(Part)] struct Heat(f32);`",
    note = "to take in all the parts of another layout, mark the field `#[particle(flatten)]`"
)]
pub trait Field<Kind>: Sized {
    /// This field's parts, followed by `Rest`.
    type Before<Rest: List>: List;
    fn gather(from: &impl Reader) -> Self;
    fn scatter(&self, to: &mut impl Writer);
    fn part<T: Part>(&self) -> Option<&T>;
    fn part_mut<T: Part>(&mut self) -> Option<&mut T>;
}

#[diagnostic::do_not_recommend]
#[inline_lanes]
impl<F: Part> Field<Single> for F {
    type Before<Rest: List> = Cons<F, Rest>;

    fn gather(from: &impl Reader) -> Self {
        from.read()
    }

    fn scatter(&self, to: &mut impl Writer) {
        to.write(self);
    }

    fn part<T: Part>(&self) -> Option<&T> {
        if const { F::KEY == T::KEY } { (self as &dyn Any).downcast_ref() } else { None }
    }

    fn part_mut<T: Part>(&mut self) -> Option<&mut T> {
        if const { F::KEY == T::KEY } { (self as &mut dyn Any).downcast_mut() } else { None }
    }
}

#[inline_lanes]
impl<F: Particle> Field<Flattened> for F {
    type Before<Rest: List> = <F::Parts as List>::Then<Rest>;

    fn gather(from: &impl Reader) -> Self {
        Particle::gather(from)
    }

    fn scatter(&self, to: &mut impl Writer) {
        Particle::scatter(self, to);
    }

    fn part<T: Part>(&self) -> Option<&T> {
        Particle::part(self)
    }

    fn part_mut<T: Part>(&mut self) -> Option<&mut T> {
        Particle::part_mut(self)
    }
}
