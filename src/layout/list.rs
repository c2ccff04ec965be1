//! Type-level lists of parts.

use super::column_map::ColumnMap;
use super::key::{No, Same, Yes};
use super::part::WideOf;
use super::slots::{Slot, Slots};
use super::table::Table;
use crate::{Lanes, Part, inline_lanes};

/// The end of a list of parts. Write [`Parts!`](crate::Parts) and [`parts!`](crate::parts!) rather than this.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Nil;

/// A part and the rest of its list. Write [`Parts!`](crate::Parts) and [`parts!`](crate::parts!) rather than this.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
// The compiler quotes the next line when a list has the wrong parts.
pub struct Cons<Head, Tail>(pub Head, pub Tail); // `push` needs all the parts in order, and `push_with` does not.

/// A layout written as a bare list of parts: `type Spark = Parts![Pos, Vel, Life];`.
#[macro_export]
macro_rules! Parts {
    () => { $crate::layout::Nil };
    ($head:ty $(, $tail:ty)* $(,)?) => { $crate::layout::Cons<$head, $crate::Parts![$($tail),*]> };
}

/// A particle of a [`Parts!`] layout: `parts![Pos(Vec3::X), Vel(Vec3::Y)]`.
#[macro_export]
macro_rules! parts {
    () => { $crate::layout::Nil };
    ($head:expr $(, $tail:expr)* $(,)?) => { $crate::layout::Cons($head, $crate::parts![$($tail),*]) };
}

#[doc(hidden)]
pub trait List: Sized + Send + Sync + 'static {
    const TABLE: Table;
    type Slots<L: Lanes>: Slots<L>;
    type Then<Rest: List>: List;

    /// Whether its parts are known only at run time.
    const IS_DYNAMIC: bool = false;
    /// What then says where they are.
    type Map: Copy + Send + Sync;
    fn map_of_type() -> Self::Map;
    #[inline(always)]
    fn column_map(_: Self::Map) -> Option<&'static ColumnMap> {
        None
    }
}

impl List for Nil {
    const TABLE: Table = Table::EMPTY;
    type Slots<L: Lanes> = ();
    type Then<Rest: List> = Rest;
    type Map = ();
    fn map_of_type() {}
}

impl<Head: Part, Tail: List> List for Cons<Head, Tail> {
    const TABLE: Table = Tail::TABLE.prepend::<Head>();
    type Slots<L: Lanes> = (Slot<Head, L>, Tail::Slots<L>);
    type Then<Rest: List> = Cons<Head, Tail::Then<Rest>>;
    type Map = ();
    fn map_of_type() {}
}

/// A list in which no part appears twice.
pub trait Distinct: List {}
impl Distinct for Nil {}
impl<Head: Part, Tail: Distinct + Contains<Head, Answer: Once<Head>>> Distinct for Cons<Head, Tail> {}

#[diagnostic::on_unimplemented(
    message = "the part `{T}` is listed twice in this particle",
    label = "holds `{T}` twice",
    note = "a particle has one of each part: declare a new part for the second value"
)]
pub trait Once<T> {}
#[diagnostic::do_not_recommend]
impl<T> Once<T> for No {}

pub trait Contains<T> {
    type Answer;
}

impl<T> Contains<T> for Nil {
    type Answer = No;
}

impl<T: Part, Head: Part<Key: Same<T::Key, Answer: OrContains<Tail, T>>>, Tail> Contains<T> for Cons<Head, Tail> {
    type Answer = <<Head::Key as Same<T::Key>>::Answer as OrContains<Tail, T>>::Answer;
}

pub trait OrContains<Tail, T> {
    type Answer;
}

impl<Tail, T> OrContains<Tail, T> for Yes {
    type Answer = Yes;
}

impl<Tail: Contains<T>, T> OrContains<Tail, T> for No {
    type Answer = Tail::Answer;
}

/// A list that holds `T`. It can find the value of `T`, for writing.
pub trait Find<T: Part>: List {
    fn slot<L: Lanes>(slots: &mut Self::Slots<L>) -> &mut WideOf<T, L>;
}

#[inline_lanes]
impl<T: Part, Head: Part<Key: Same<T::Key>>, Tail: List> Find<T> for Cons<Head, Tail>
where
    Self: FindAt<T, <Head::Key as Same<T::Key>>::Answer>,
{
    fn slot<L: Lanes>(slots: &mut Self::Slots<L>) -> &mut WideOf<T, L> {
        Self::slot_at(slots)
    }
}

pub trait FindAt<T: Part, AtHead>: List {
    fn slot_at<L: Lanes>(slots: &mut Self::Slots<L>) -> &mut WideOf<T, L>;
}

#[inline_lanes]
impl<T: Part, Tail: List> FindAt<T, Yes> for Cons<T, Tail> {
    fn slot_at<L: Lanes>(slots: &mut Self::Slots<L>) -> &mut WideOf<T, L> {
        slots.0.value_mut()
    }
}

#[inline_lanes]
impl<T: Part, Head: Part, Tail: Find<T>> FindAt<T, No> for Cons<Head, Tail> {
    fn slot_at<L: Lanes>(slots: &mut Self::Slots<L>) -> &mut WideOf<T, L> {
        Tail::slot(&mut slots.1)
    }
}
