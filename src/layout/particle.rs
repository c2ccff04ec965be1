//! A layout, and the bound that requires it to have a part.

use super::Value;
use super::access::{Reader, Writer};
use super::list::{Cons, Distinct, Find, List, Nil};
use super::slots::Slot;
use super::table::Table;
use crate::{Lanes, Part, inline_lanes};
use std::marker::PhantomData;

/// A layout: up to 32 distinct parts. Derive it on a struct, or write a [`Parts!`](crate::Parts) list.
///
/// ```
/// use motes::prelude::*;
///
/// type Spark = Parts![Pos, Vel, Life];
///
/// #[derive(Particle)]
/// struct Ember {
///     #[particle(flatten)]
///     spark: Spark,
///     size: Size,
/// }
///
/// assert_eq!((Ember::PARTS, Ember::BYTES), (4, 36));
/// assert_eq!(Ember::from_defaults().get::<Size>(), 1.0);
/// ```
///
/// Only the derive and [`Parts!`](crate::Parts) implement this trait.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a particle",
    label = "not a particle",
    note = "add `#[derive(Particle)]` to a struct of parts, or write `Parts![Pos, Vel]`, whose values are `parts![..]`"
)]
#[inline_lanes]
pub trait Particle: Sized + Send + Sync + 'static {
    /// How many parts it has.
    const PARTS: usize = table::<Self>().entries().len();
    /// How many bytes one particle takes in a system.
    const BYTES: usize = table::<Self>().columns() * 4;

    /// A particle with every part at its default.
    fn from_defaults() -> Self {
        Self::gather(&Defaults)
    }

    /// The value of a part.
    fn get<T: Part>(&self) -> T::Value
    where
        Self: Has<T>,
    {
        self.try_get::<T>().expect("`Has` proves that the part is there")
    }

    /// The value of a part, for writing.
    fn get_mut<T: Part>(&mut self) -> &mut T::Value
    where
        Self: Has<T>,
    {
        self.try_get_mut::<T>().expect("`Has` proves that the part is there")
    }

    /// Replaces the value of a part.
    fn set<T: Part>(&mut self, value: T::Value)
    where
        Self: Has<T>,
    {
        *self.get_mut::<T>() = value;
    }

    /// The value of a part, if the layout has it. This is decided at compile time.
    fn try_get<T: Part>(&self) -> Option<T::Value> {
        self.part::<T>().map(T::value)
    }

    /// The value of a part, for writing, if the layout has it.
    fn try_get_mut<T: Part>(&mut self) -> Option<&mut T::Value> {
        self.part_mut::<T>().map(T::value_mut)
    }

    #[doc(hidden)]
    type Parts: Distinct;
    #[doc(hidden)]
    fn gather(from: &impl Reader) -> Self;
    #[doc(hidden)]
    fn scatter(&self, to: &mut impl Writer);
    #[doc(hidden)]
    fn part<T: Part>(&self) -> Option<&T>;
    #[doc(hidden)]
    fn part_mut<T: Part>(&mut self) -> Option<&mut T>;
}

/// A layout that has the part `T`. Affectors state their needs with it: `P: Has<Pos> + Has<Vel>`.
///
/// It is implemented automatically for every [`Particle`] that has the part. Never implement it by hand.
#[diagnostic::on_unimplemented(
    message = "this particle has no `{T}` part",
    label = "needs `{T}`",
    note = "add `{T}` to the layout or, in a generic function, add the bound `Has<{T}>`"
)]
pub trait Has<T: Part>: Particle {
    #[doc(hidden)]
    fn slot<L: Lanes>(slots: &mut <Self::Parts as List>::Slots<L>) -> &mut Slot<T, L>;
}

#[diagnostic::do_not_recommend]
#[inline_lanes]
impl<T: Part, P: Particle<Parts: Find<T>>> Has<T> for P {
    fn slot<L: Lanes>(slots: &mut <P::Parts as List>::Slots<L>) -> &mut Slot<T, L> {
        P::Parts::slot(slots)
    }
}

/// A list whose parts are all in the layout `P`.
pub trait Within<P> {}
impl<P> Within<P> for Nil {}
impl<P: Has<Head>, Head: Part, Tail: Within<P>> Within<P> for Cons<Head, Tail> {}

pub(crate) const fn table<P: Particle>() -> &'static Table {
    &P::Parts::TABLE
}

#[inline(always)]
pub(crate) const fn columns<P: Particle>() -> usize {
    const { table::<P>().columns() }
}

/// The first column of `T`, if `P` has it.
#[inline(always)]
pub(crate) const fn column_of<P: Particle, T: Part>() -> Option<usize> {
    const { table::<P>().first_column(T::KEY) }
}

#[inline(always)]
pub(crate) const fn has<P: Particle, T: Part>() -> bool {
    const { column_of::<P, T>().is_some() }
}

/// Reads one part of a `P` from its words, given by column.
#[inline_lanes]
pub(crate) fn read_part<P: Particle, T: Part>(word: impl Fn(usize) -> u32) -> Option<T::Value> {
    let first = column_of::<P, T>()?;
    let at = |index| if index < T::Value::COLUMNS { word(first + index) } else { 0 };
    Some(Value::from_words([at(0), at(1), at(2), at(3)]))
}

/// Writes one part of a `P` as words, by column. A part that `P` lacks is skipped.
#[inline_lanes]
pub(crate) fn write_part<P: Particle, T: Part>(value: T::Value, mut put: impl FnMut(usize, u32)) {
    let Some(first) = column_of::<P, T>() else { return };
    let words = value.to_words();
    for (index, &word) in words[..T::Value::COLUMNS].iter().enumerate() {
        put(first + index, word);
    }
}

/// Builds a particle from its words.
#[inline_lanes]
pub(crate) fn read<P: Particle>(word: impl Fn(usize) -> u32) -> P {
    P::gather(&Words::<P, _>(word, PhantomData))
}

/// Writes `particle` as the words of a `P`. Parts that `P` lacks are skipped.
#[inline_lanes]
pub(crate) fn write<P: Particle>(particle: &impl Particle, put: impl FnMut(usize, u32)) {
    particle.scatter(&mut Words::<P, _>(put, PhantomData));
}

struct Words<P, F>(F, PhantomData<P>);

#[inline_lanes]
impl<P: Particle, F: Fn(usize) -> u32> Reader for Words<P, F> {
    fn read<T: Part>(&self) -> T {
        T::from_value(read_part::<P, T>(|column| self.0(column)).unwrap_or_else(T::default_value))
    }
}

#[inline_lanes]
impl<P: Particle, F: FnMut(usize, u32)> Writer for Words<P, F> {
    fn write<T: Part>(&mut self, part: &T) {
        write_part::<P, T>(part.value(), |column, word| self.0(column, word));
    }
}

struct Defaults;

impl Reader for Defaults {
    fn read<T: Part>(&self) -> T {
        T::from_value(T::default_value())
    }
}
