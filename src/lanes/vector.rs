//! A vector for each particle.

use super::{Float, Lanes, Mask, Operand, Uint, Wide, operand};
use crate::inline_lanes;
use glam::{Vec2, Vec3, Vec4};
use std::ops::Neg;

macro_rules! vector {
    ($wide:ident, $plain:ident, $($index:literal $axis:ident),*) => {
        #[doc = concat!("A [`", stringify!($plain), "`] for each particle.")]
        #[derive(Clone, Copy)]
        pub struct $wide<L: Lanes> {
            $(#[doc = concat!("The ", stringify!($axis), " component.")] pub $axis: Float<L>,)*
        }

        operand!($wide, $plain, |value, lanes| $wide { $($axis: value.$axis.widen(lanes)),* });

        #[inline_lanes]
        impl<L: Lanes> $wide<L> {
            /// A vector of these components.
            pub fn new($($axis: Float<L>),*) -> Self {
                Self { $($axis),* }
            }

            /// A vector with `value` in every component.
            pub fn splat(value: Float<L>) -> Self {
                Self { $($axis: value),* }
            }

            /// Applies `f` to each component.
            pub fn map(self, mut f: impl FnMut(Float<L>) -> Float<L>) -> Self {
                Self { $($axis: f(self.$axis)),* }
            }

            /// The dot product.
            pub fn dot(self, other: impl Operand<L, Wide = Self>) -> Float<L> {
                self.sum_of_products(other.widen(self.x.0))
            }

            /// Unlike `dot`, it is compiled once for all types of operand.
            fn sum_of_products(self, other: Self) -> Float<L> {
                self.x.0.inline_late(|| fold!(+; $(self.$axis * other.$axis),*))
            }

            /// The square of the length. It is faster than the length, because it needs no square root.
            pub fn length_squared(self) -> Float<L> {
                self.dot(self)
            }

            /// The length.
            pub fn length(self) -> Float<L> {
                self.length_squared().sqrt()
            }

            /// The distance to another point.
            pub fn distance(self, other: impl Operand<L, Wide = Self>) -> Float<L> {
                (self - other.widen(self.x.0)).length()
            }

            /// The vector scaled to length 1, or zero if it has no direction.
            pub fn normalize_or_zero(self) -> Self {
                self * self.length().recip_or_zero()
            }

            /// The vector scaled to length 1, or `fallback` if it has no direction.
            pub fn normalize_or(self, fallback: impl Operand<L, Wide = Self>) -> Self {
                let scale = self.length().recip_or_zero();
                scale.gt(scale.literal(0.0)).select(self * scale, fallback)
            }

            /// The vector, shortened to `max` if it is longer.
            pub fn clamp_length_max(self, max: impl Operand<L, Wide = Float<L>>) -> Self {
                let length = self.length();
                let max = max.widen(self.x.0);
                length.gt(max).select(self * (max / length), self)
            }

            /// The absolute value of each component.
            pub fn abs(self) -> Self {
                self.map(|component| component.abs())
            }

            /// Each component rounded down.
            pub fn floor(self) -> Self {
                self.map(|component| component.floor())
            }

            /// The smaller of each pair of components.
            pub fn min(self, other: impl Operand<L, Wide = Self>) -> Self {
                let other = other.widen(self.x.0);
                Self { $($axis: self.$axis.min(other.$axis)),* }
            }

            /// The larger of each pair of components.
            pub fn max(self, other: impl Operand<L, Wide = Self>) -> Self {
                let other = other.widen(self.x.0);
                Self { $($axis: self.$axis.max(other.$axis)),* }
            }

            /// The smallest component.
            pub fn min_element(self) -> Float<L> {
                fold!(min; $(self.$axis),*)
            }

            /// The largest component.
            pub fn max_element(self) -> Float<L> {
                fold!(max; $(self.$axis),*)
            }

            /// `self` at `t = 0` and `other` at `t = 1`.
            pub fn lerp(self, other: impl Operand<L, Wide = Self>, t: impl Operand<L, Wide = Float<L>>) -> Self {
                self + (other.widen(self.x.0) - self) * t.widen(self.x.0)
            }
        }

        #[inline_lanes]
        impl<L: Lanes> Neg for $wide<L> {
            type Output = Self;
            fn neg(self) -> Self {
                self.map(|component| -component)
            }
        }

        #[inline_lanes]
        impl<L: Lanes> Wide<L> for $wide<L> {
            fn to_words(self) -> [Uint<L>; 4] {
                self.x.0.inline_late(|| {
                    let mut words = self.x.to_words();
                    $(words[$index] = self.$axis.to_bits();)*
                    words
                })
            }

            fn from_words(words: [Uint<L>; 4]) -> Self {
                words[0].0.inline_late(|| Self { $($axis: Float::from_bits(words[$index])),* })
            }

            fn choose(mask: Mask<L>, a: Self, b: Self) -> Self {
                mask.0.inline_late(|| Self { $($axis: Float::choose(mask, a.$axis, b.$axis)),* })
            }
        }
    };
}

macro_rules! fold {
    (+; $first:expr $(, $rest:expr)*) => { $first $(+ $rest)* };
    ($method:ident; $first:expr $(, $rest:expr)*) => { $first $(.$method($rest))* };
}

vector!(Float2, Vec2, 0 x, 1 y);
vector!(Float3, Vec3, 0 x, 1 y, 2 z);
vector!(Float4, Vec4, 0 x, 1 y, 2 z, 3 w);

#[inline_lanes]
impl<L: Lanes> Float2<L> {
    /// Adds a z component.
    pub fn extend(self, z: impl Operand<L, Wide = Float<L>>) -> Float3<L> {
        Float3::new(self.x, self.y, z.widen(self.x.0))
    }
}

#[inline_lanes]
impl<L: Lanes> Float3<L> {
    /// The cross product.
    pub fn cross(self, other: impl Operand<L, Wide = Self>) -> Self {
        let (a, b) = (self, other.widen(self.x.0));
        Self::new(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)
    }

    /// The vector without its component along `normal`, which has length 1.
    pub fn reject_from_normalized(self, normal: impl Operand<L, Wide = Self>) -> Self {
        let normal = normal.widen(self.x.0);
        self - normal * self.dot(normal)
    }

    /// Adds a w component.
    pub fn extend(self, w: impl Operand<L, Wide = Float<L>>) -> Float4<L> {
        Float4::new(self.x, self.y, self.z, w.widen(self.x.0))
    }

    /// Drops z.
    pub fn truncate(self) -> Float2<L> {
        Float2::new(self.x, self.y)
    }
}

#[inline_lanes]
impl<L: Lanes> Float4<L> {
    /// Drops w.
    pub fn truncate(self) -> Float3<L> {
        Float3::new(self.x, self.y, self.z)
    }
}
