//! A `bool` for each particle.

use super::{Lanes, Mask, Operand, Uint, Wide, operand};
use crate::inline_lanes;
use std::ops::Not;

impl crate::Sealed for bool {}

operand!(Mask, bool, |value, lanes| Mask(lanes, lanes.mask(value)));

#[inline_lanes]
impl<L: Lanes> Mask<L> {
    /// `a` where the mask is set, and `b` elsewhere. Use it instead of `if` in lane code.
    pub fn select<W: Wide<L>>(self, a: impl Operand<L, Wide = W>, b: impl Operand<L, Wide = W>) -> W {
        W::choose(self, a.widen(self.0), b.widen(self.0))
    }

    /// Whether it may be set for any particle. Use it only to skip work that would change nothing.
    pub fn any(self) -> bool {
        self.0.any(self.1)
    }

    pub(crate) fn constant(lanes: L, value: bool) -> Self {
        Self(lanes, lanes.const_mask(value))
    }
}

#[inline_lanes]
impl<L: Lanes> Not for Mask<L> {
    type Output = Self;
    fn not(self) -> Self {
        Self(self.0, self.0.not(self.1))
    }
}

#[inline_lanes]
impl<L: Lanes> Wide<L> for Mask<L> {
    fn to_words(self) -> [Uint<L>; 4] {
        Uint::choose(self, Uint::constant(self.0, 1), Uint::constant(self.0, 0)).to_words()
    }

    fn from_words([word, ..]: [Uint<L>; 4]) -> Self {
        word.ne(Uint::constant(word.0, 0))
    }

    fn choose(mask: Self, a: Self, b: Self) -> Self {
        (mask & a) | (!mask & b)
    }
}
