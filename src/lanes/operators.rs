//! Binary operators between lane values and plain ones.

use super::{Float, Float2, Float3, Float4, Lanes, Mask, Operand, Uint};
use glam::{Vec2, Vec3, Vec4};
use std::ops::{
    Add, AddAssign, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Div, DivAssign, Mul, MulAssign,
    Sub, SubAssign,
};

/// One operator for one pair of types.
macro_rules! binary {
    ($op:ident $f:ident, |$a:ident: $left:ty, $b:ident: $right:ty| -> $output:ty $body:block) => {
        impl<L: Lanes> $op<$right> for $left {
            type Output = $output;
            #[inline(always)]
            fn $f(self, $b: $right) -> $output {
                let $a = self;
                $body
            }
        }
    };
}

/// The assigning form of an operator, for every right-hand side that the operator takes.
macro_rules! assign {
    ($wide:ident, $op:ident $f:ident $assign:ident $assign_f:ident) => {
        impl<L: Lanes, R> $assign<R> for $wide<L>
        where
            Self: $op<R, Output = Self>,
        {
            #[inline(always)]
            fn $assign_f(&mut self, other: R) {
                *self = (*self).$f(other);
            }
        }
    };
}

macro_rules! scalar {
    ($wide:ident $plain:ty: $($op:ident $f:ident $assign:ident $assign_f:ident => $primitive:ident),*) => {$(
        binary!($op $f, |a: $wide<L>, b: $wide<L>| -> $wide<L> { $wide(a.0, a.0.$primitive(a.1, b.1)) });
        binary!($op $f, |a: $wide<L>, b: $plain| -> $wide<L> { a.$f(b.widen(a.0)) });
        binary!($op $f, |a: $plain, b: $wide<L>| -> $wide<L> { a.widen(b.0).$f(b) });
        assign!($wide, $op $f $assign $assign_f);
    )*};
}

macro_rules! vector {
    ($wide:ident $plain:ident $($axis:ident)*; $op:ident $f:ident $assign:ident $assign_f:ident) => {
        binary!($op $f, |a: $wide<L>, b: $wide<L>| -> $wide<L> {
            a.x.0.inline_late(#[inline(always)] || $wide { $($axis: a.$axis.$f(b.$axis)),* })
        });
        binary!($op $f, |a: $wide<L>, b: $plain| -> $wide<L> { a.$f(b.widen(a.x.0)) });
        binary!($op $f, |a: $plain, b: $wide<L>| -> $wide<L> { a.widen(b.x.0).$f(b) });
        binary!($op $f, |a: $wide<L>, b: Float<L>| -> $wide<L> {
            b.0.inline_late(#[inline(always)] || $wide { $($axis: a.$axis.$f(b)),* })
        });
        binary!($op $f, |a: Float<L>, b: $wide<L>| -> $wide<L> { $wide::splat(a).$f(b) });
        binary!($op $f, |a: $wide<L>, b: f32| -> $wide<L> { a.$f(b.widen(a.x.0)) });
        binary!($op $f, |a: f32, b: $wide<L>| -> $wide<L> { a.widen(b.x.0).$f(b) });
        binary!($op $f, |a: Float<L>, b: $plain| -> $wide<L> { a.$f(b.widen(a.0)) });
        binary!($op $f, |a: $plain, b: Float<L>| -> $wide<L> { a.widen(b.0).$f(b) });
        assign!($wide, $op $f $assign $assign_f);
    };
}

macro_rules! arithmetic {
    ($($op:ident $f:ident $assign:ident $assign_f:ident),*) => {$(
        scalar!(Float f32: $op $f $assign $assign_f => $f);
        vector!(Float2 Vec2 x y; $op $f $assign $assign_f);
        vector!(Float3 Vec3 x y z; $op $f $assign $assign_f);
        vector!(Float4 Vec4 x y z w; $op $f $assign $assign_f);
    )*};
}

arithmetic!(
    Add add AddAssign add_assign,
    Sub sub SubAssign sub_assign,
    Mul mul MulAssign mul_assign,
    Div div DivAssign div_assign
);
scalar!(Uint u32:
    Add add AddAssign add_assign => uint_add,
    Sub sub SubAssign sub_assign => uint_sub,
    Mul mul MulAssign mul_assign => uint_mul,
    BitAnd bitand BitAndAssign bitand_assign => uint_and,
    BitOr bitor BitOrAssign bitor_assign => uint_or,
    BitXor bitxor BitXorAssign bitxor_assign => uint_xor
);
scalar!(Mask bool:
    BitAnd bitand BitAndAssign bitand_assign => and,
    BitOr bitor BitOrAssign bitor_assign => or
);
