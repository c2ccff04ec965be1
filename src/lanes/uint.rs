//! An integer for each particle.

use super::ops::PICK;
use super::repeat::wrap_floats;
use super::{Float, Lanes, Mask, Operand, Uint, Wide, operand};
use crate::inline_lanes;
use std::ops::{Shl, Shr};

operand!(Uint, u32, |value, lanes| Uint(lanes, lanes.uint(value)));

#[inline_lanes]
impl<L: Lanes> Uint<L> {
    /// `self < other`.
    pub fn lt(self, other: impl Operand<L, Wide = Self>) -> Mask<L> {
        Mask(self.0, self.0.uint_lt(self.1, other.widen(self.0).1))
    }

    /// `self > other`.
    pub fn gt(self, other: impl Operand<L, Wide = Self>) -> Mask<L> {
        other.widen(self.0).lt(self)
    }

    /// `self <= other`.
    pub fn le(self, other: impl Operand<L, Wide = Self>) -> Mask<L> {
        !self.gt(other)
    }

    /// `self >= other`.
    pub fn ge(self, other: impl Operand<L, Wide = Self>) -> Mask<L> {
        !self.lt(other)
    }

    /// `self == other`.
    pub fn eq(self, other: impl Operand<L, Wide = Self>) -> Mask<L> {
        Mask(self.0, self.0.uint_eq(self.1, other.widen(self.0).1))
    }

    /// `self != other`.
    pub fn ne(self, other: impl Operand<L, Wide = Self>) -> Mask<L> {
        !self.eq(other)
    }

    /// The number as a float. Values of 2³¹ or more count as negative, as in an `i32`.
    pub fn to_float(self) -> Float<L> {
        Float(self.0, self.0.convert(self.1))
    }

    /// `table[self]`, or zero past its end.
    ///
    /// On the GPU the table is uploaded as data. A table of more than 1,024 floats is read again only when it has moved
    /// in memory or the system has been tuned.
    pub fn lookup(self, table: &[f32]) -> Float<L> {
        Float(self.0, self.0.gather(table, self.1))
    }

    /// Like [`lookup`](Self::lookup), for a large table. Tuning the system neither copies it nor reads it again.
    pub fn lookup_shared(self, table: &std::sync::Arc<[f32]>) -> Float<L> {
        Float(self.0, self.0.gather_shared(table, self.1))
    }

    /// Like [`lookup_shared`](Self::lookup_shared) at 2 or 4 indices in a row, but quicker.
    pub(crate) fn lookup_run<const LEN: usize>(self, table: &std::sync::Arc<[f32]>) -> [Float<L>; LEN] {
        wrap_floats(self.0, self.0.gather_run(table, self.1))
    }

    pub(crate) fn pick(self, table: &[u32; PICK], used: usize) -> Self {
        Self(self.0, self.0.pick(table, used, self.1))
    }

    pub(crate) fn constant(lanes: L, value: u32) -> Self {
        Self(lanes, lanes.const_uint(value))
    }

    /// A constant on the same lanes as `self`. See [`Float::literal`].
    pub fn literal(self, value: u32) -> Self {
        Self::constant(self.0, value)
    }
}

#[inline_lanes]
impl<L: Lanes> Shl<u32> for Uint<L> {
    type Output = Self;
    fn shl(self, bits: u32) -> Self {
        Self(self.0, self.0.uint_shl(self.1, bits.min(31)))
    }
}

#[inline_lanes]
impl<L: Lanes> Shr<u32> for Uint<L> {
    type Output = Self;
    fn shr(self, bits: u32) -> Self {
        Self(self.0, self.0.uint_shr(self.1, bits.min(31)))
    }
}

#[inline_lanes]
impl<L: Lanes> Wide<L> for Uint<L> {
    fn to_words(self) -> [Self; 4] {
        // Unlike `[self; 4]`, this is not a loop that the optimiser must unroll: see `scripts/race-release build`.
        [self, self, self, self]
    }

    fn from_words([word, ..]: [Self; 4]) -> Self {
        word
    }

    fn choose(mask: Mask<L>, a: Self, b: Self) -> Self {
        Self(a.0, a.0.uint_select(mask.1, a.1, b.1))
    }
}
