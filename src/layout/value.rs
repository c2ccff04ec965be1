//! The types that a part can hold.

use crate::Sealed;
use crate::inline_lanes;
use crate::lanes::borrowed::{Borrowed, lend};
use crate::lanes::{Float, Float2, Float3, Float4, FloatQuat, Lanes, Operand, Uint, Wide};
use glam::{Quat, Vec2, Vec3, Vec4};
use std::fmt::Debug;

/// What a part holds: `f32`, `u32`, `Vec2`, `Vec3`, `Vec4` or `Quat`. Each component is one column.
///
/// This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "a part cannot hold `{Self}`",
    label = "not a part's value",
    note = "a part holds `f32`, `u32`, `Vec2`, `Vec3`, `Vec4` or `Quat`"
)]
pub trait Value: Copy + Debug + PartialEq + Send + Sync + Sealed + 'static {
    /// How many 32-bit columns it takes.
    const COLUMNS: usize;
    /// Zero, or no rotation. This is a part's default unless the part specifies another.
    #[doc(hidden)]
    const NEUTRAL: Self;
    /// The value in lanes: [`Float`] for `f32`, [`Float3`] for `Vec3`, and so on.
    type Wide<L: Lanes>: Wide<L>;
    /// Its columns: one slice for a scalar, and an array of slices otherwise.
    type Columns<'a>;
    /// Its columns, for writing.
    type ColumnsMut<'a>;

    /// Whether the columns hold floats.
    #[doc(hidden)]
    const FLOATS: bool = true;
    #[doc(hidden)]
    fn to_words(self) -> [u32; 4];
    #[doc(hidden)]
    fn from_words(words: [u32; 4]) -> Self;
    #[doc(hidden)]
    fn splat<L: Lanes>(self, lanes: L) -> Self::Wide<L>;
    /// Puts `value` in `place`, and returns it there.
    #[doc(hidden)]
    fn lend<L: Lanes>(place: &mut Borrowed<L>, value: Self::Wide<L>) -> &mut Self::Wide<L>;
    /// The value in `place`, if it is of this type.
    #[doc(hidden)]
    fn lent<L: Lanes>(place: &Borrowed<L>) -> Option<Self::Wide<L>>;
    #[doc(hidden)]
    fn columns<'a>(columns: impl Iterator<Item = &'a [u32]>) -> Self::Columns<'a>;
    #[doc(hidden)]
    fn columns_mut<'a>(columns: impl Iterator<Item = &'a mut [u32]>) -> Self::ColumnsMut<'a>;
}

/// A value that curves can animate: a float, a vector, a rotation or a colour.
///
/// This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "a part that holds `{Self}` cannot be blended",
    note = "curves and ranges need a float, vector or colour part"
)]
pub trait Interpolate: Value {
    /// `a` at `t = 0` and `b` at `t = 1`. An affector that is generic over a part calls it as `T::Value::lerp`.
    fn lerp<L: Lanes>(a: Self::Wide<L>, b: Self::Wide<L>, t: Float<L>) -> Self::Wide<L>;
    /// `a` times `b`: by component, or composed for rotations.
    fn scale<L: Lanes>(a: Self::Wide<L>, b: Self::Wide<L>) -> Self::Wide<L>;
}

fn first_columns<T, const N: usize>(mut columns: impl Iterator<Item = T>) -> [T; N] {
    std::array::from_fn(|_| columns.next().expect("a layout has a column for each component"))
}

macro_rules! value {
    (
        $plain:ty, $wide:ident, [$word:ty; $columns:literal], $neutral:expr, $floats:literal,
        $shared:ty, $unique:ty, |$all:pat_param| $unwrapped:expr
    ) => {
        impl Sealed for $plain {}

        #[inline_lanes]
        impl Value for $plain {
            const COLUMNS: usize = $columns;
            const NEUTRAL: Self = $neutral;
            const FLOATS: bool = $floats;
            type Wide<L: Lanes> = $wide<L>;
            type Columns<'a> = $shared;
            type ColumnsMut<'a> = $unique;

            lend!($wide);

            fn to_words(self) -> [u32; 4] {
                let mut words = [0; 4];
                words[..$columns].copy_from_slice(&bytemuck::cast::<_, [u32; $columns]>(self));
                words
            }

            fn from_words(words: [u32; 4]) -> Self {
                bytemuck::cast::<[u32; $columns], _>(std::array::from_fn(|index| words[index]))
            }

            fn splat<L: Lanes>(self, lanes: L) -> $wide<L> {
                self.widen(lanes)
            }

            fn columns<'a>(columns: impl Iterator<Item = &'a [u32]>) -> $shared {
                let $all = first_columns(columns.map(bytemuck::cast_slice::<u32, $word>));
                $unwrapped
            }

            fn columns_mut<'a>(columns: impl Iterator<Item = &'a mut [u32]>) -> $unique {
                let $all = first_columns(columns.map(bytemuck::cast_slice_mut::<u32, $word>));
                $unwrapped
            }
        }
    };
}

value!(u32, Uint, [u32; 1], 0, false, &'a [u32], &'a mut [u32], |[one]| one);
value!(f32, Float, [f32; 1], 0.0, true, &'a [f32], &'a mut [f32], |[one]| one);
value!(Vec2, Float2, [f32; 2], Vec2::ZERO, true, [&'a [f32]; 2], [&'a mut [f32]; 2], |all| all);
value!(Vec3, Float3, [f32; 3], Vec3::ZERO, true, [&'a [f32]; 3], [&'a mut [f32]; 3], |all| all);
value!(Vec4, Float4, [f32; 4], Vec4::ZERO, true, [&'a [f32]; 4], [&'a mut [f32]; 4], |all| all);
value!(Quat, FloatQuat, [f32; 4], Quat::IDENTITY, true, [&'a [f32]; 4], [&'a mut [f32]; 4], |all| all);

macro_rules! blend {
    ($($plain:ty),*) => {$(
        #[inline_lanes]
        impl Interpolate for $plain {
            fn lerp<L: Lanes>(a: Self::Wide<L>, b: Self::Wide<L>, t: Float<L>) -> Self::Wide<L> {
                a.lerp(b, t)
            }

            fn scale<L: Lanes>(a: Self::Wide<L>, b: Self::Wide<L>) -> Self::Wide<L> {
                a * b
            }
        }
    )*};
}

blend!(f32, Vec2, Vec3, Vec4, Quat);
