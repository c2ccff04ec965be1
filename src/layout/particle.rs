//! A layout, and the bound that requires it to have a part.

use super::access::{Reader, Writer};
use super::column_map::Row;
use super::list::{Cons, Distinct, Find, List, Nil};
use super::part::WideOf;
use super::table::Table;
use crate::{Lanes, Part, inline_lanes};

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
    /// Only a dynamic particle is a row.
    #[doc(hidden)]
    fn as_row(&self) -> Option<&Row> {
        None
    }
    #[doc(hidden)]
    fn from_row(_: Row) -> Self {
        unreachable!("only a dynamic layout has a column map")
    }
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
    fn slot<L: Lanes>(slots: &mut <Self::Parts as List>::Slots<L>) -> &mut WideOf<T, L>;
}

#[diagnostic::do_not_recommend]
#[inline_lanes]
impl<T: Part, P: Particle<Parts: Find<T>>> Has<T> for P {
    fn slot<L: Lanes>(slots: &mut <P::Parts as List>::Slots<L>) -> &mut WideOf<T, L> {
        P::Parts::slot(slots)
    }
}

/// A list whose parts are all in the layout `P`.
pub trait Within<P> {}
impl<P> Within<P> for Nil {}
impl<P: Has<Head>, Head: Part, Tail: Within<P>> Within<P> for Cons<Head, Tail> {}

/// The table of a static layout. Code that a dynamic layout can reach asks its `Layout` instead.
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
pub(crate) const fn is_dynamic<P: Particle>() -> bool {
    P::Parts::IS_DYNAMIC
}

/// Whether `P` has `T`. A dynamic layout may have any part.
#[inline(always)]
pub(crate) const fn may_have<P: Particle, T: Part>() -> bool {
    const { is_dynamic::<P>() || column_of::<P, T>().is_some() }
}

struct Defaults;

impl Reader for Defaults {
    fn read<T: Part>(&self) -> T {
        T::from_value(T::default_value())
    }
}

/// A particle with these parts, and the rest at their defaults.
pub(crate) fn filled_from<P: Particle>(parts: &impl Particle) -> P {
    P::gather(&OrDefaults(parts))
}

struct OrDefaults<'a, Given>(&'a Given);

impl<Given: Particle> Reader for OrDefaults<'_, Given> {
    fn read<T: Part>(&self) -> T {
        self.0.try_get::<T>().map_or_else(|| Defaults.read(), T::from_value)
    }
}
