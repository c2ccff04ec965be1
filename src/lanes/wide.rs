//! What all lane values have in common.

use super::{Lanes, Mask, Uint};

/// A value with one entry for each particle of a batch, such as a [`Float`](super::Float) or a
/// [`Float3`](super::Float3).
///
/// This trait is sealed.
pub trait Wide<L: Lanes>: Operand<L, Wide = Self> + crate::Sealed {
    /// The components' bits. Entries after the last component are unused.
    #[doc(hidden)]
    fn to_words(self) -> [Uint<L>; 4];
    #[doc(hidden)]
    fn from_words(words: [Uint<L>; 4]) -> Self;
    #[doc(hidden)]
    fn choose(mask: Mask<L>, a: Self, b: Self) -> Self;
}

/// A lane value, or a plain `f32`, `u32` or glam value that all the particles share.
///
/// This trait is sealed.
pub trait Operand<L: Lanes>: Copy + crate::Sealed {
    /// The lane type that this converts to.
    type Wide: Wide<L>;
    #[doc(hidden)]
    fn widen(self, lanes: L) -> Self::Wide;
}

/// Implements [`Operand`], `Debug` and the seal for a lane type, and `Operand` for the plain type that it widens.
macro_rules! operand {
    ($wide:ident, $plain:ty, |$value:ident, $lanes:ident| $widen:expr) => {
        impl<L: Lanes> $crate::Sealed for $wide<L> {}

        impl<L: Lanes> $crate::lanes::Operand<L> for $wide<L> {
            type Wide = Self;
            #[inline(always)]
            fn widen(self, _: L) -> Self {
                self
            }
        }

        impl<L: Lanes> $crate::lanes::Operand<L> for $plain {
            type Wide = $wide<L>;
            #[inline(always)]
            fn widen(self, $lanes: L) -> $wide<L> {
                let $value = self;
                $widen
            }
        }

        impl<L: Lanes> std::fmt::Debug for $wide<L> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($wide)).finish_non_exhaustive()
            }
        }
    };
}
pub(crate) use operand;
