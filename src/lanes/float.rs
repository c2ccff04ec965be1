//! A float for each particle.

use super::{Float, Lanes, Mask, Operand, Uint, Wide, operand};
use crate::inline_lanes;
use std::ops::Neg;

operand!(Float, f32, |value, lanes| Float(lanes, lanes.float(value)));

#[inline_lanes]
impl<L: Lanes> Float<L> {
    /// `self < other`.
    #[doc(alias = "<")]
    pub fn lt(self, other: impl Operand<L, Wide = Self>) -> Mask<L> {
        Mask(self.0, self.0.lt(self.1, other.widen(self.0).1))
    }

    /// `self <= other`.
    #[doc(alias = "<=")]
    pub fn le(self, other: impl Operand<L, Wide = Self>) -> Mask<L> {
        Mask(self.0, self.0.le(self.1, other.widen(self.0).1))
    }

    /// `self > other`.
    #[doc(alias = ">")]
    pub fn gt(self, other: impl Operand<L, Wide = Self>) -> Mask<L> {
        other.widen(self.0).lt(self)
    }

    /// `self >= other`.
    #[doc(alias = ">=")]
    pub fn ge(self, other: impl Operand<L, Wide = Self>) -> Mask<L> {
        other.widen(self.0).le(self)
    }

    /// `self == other`.
    #[doc(alias = "==")]
    pub fn eq(self, other: impl Operand<L, Wide = Self>) -> Mask<L> {
        Mask(self.0, self.0.eq(self.1, other.widen(self.0).1))
    }

    /// `self != other`.
    #[doc(alias = "!=")]
    pub fn ne(self, other: impl Operand<L, Wide = Self>) -> Mask<L> {
        !self.eq(other)
    }

    /// The smaller of the two; `other` if either is NaN.
    pub fn min(self, other: impl Operand<L, Wide = Self>) -> Self {
        Self(self.0, self.0.min(self.1, other.widen(self.0).1))
    }

    /// The larger of the two; `other` if either is NaN.
    pub fn max(self, other: impl Operand<L, Wide = Self>) -> Self {
        Self(self.0, self.0.max(self.1, other.widen(self.0).1))
    }

    /// The nearest value in `min..=max`. NaN gives `min`.
    pub fn clamp(self, min: impl Operand<L, Wide = Self>, max: impl Operand<L, Wide = Self>) -> Self {
        self.max(min).min(max)
    }

    /// The nearest value in `0.0..=1.0`. NaN gives 0.
    pub fn saturate(self) -> Self {
        self.clamp(self.literal(0.0), self.literal(1.0))
    }

    /// The absolute value.
    pub fn abs(self) -> Self {
        Self(self.0, self.0.abs(self.1))
    }

    /// -1 below zero, and 1 elsewhere.
    pub fn signum(self) -> Self {
        self.lt(self.literal(0.0)).select(self.literal(-1.0), self.literal(1.0))
    }

    /// The square root.
    pub fn sqrt(self) -> Self {
        Self(self.0, self.0.sqrt(self.1))
    }

    /// `1 / self`.
    pub fn recip(self) -> Self {
        self.literal(1.0) / self
    }

    /// `1 / self`, or zero where the magnitude of `self` is under 10⁻¹⁸.
    pub fn recip_or_zero(self) -> Self {
        self.abs().gt(self.literal(1e-18)).select(self.recip(), self.literal(0.0))
    }

    /// The largest whole number that is not above `self`.
    pub fn floor(self) -> Self {
        Self(self.0, self.0.floor(self.1))
    }

    /// `self - self.floor()`.
    pub fn fract_gl(self) -> Self {
        self - self.floor()
    }

    /// `self` at `t = 0` and `other` at `t = 1`.
    pub fn lerp(self, other: impl Operand<L, Wide = Self>, t: impl Operand<L, Wide = Self>) -> Self {
        self + (other.widen(self.0) - self) * t.widen(self.0)
    }

    /// Rises smoothly from 0 at `from` to 1 at `to`.
    pub fn smoothstep(self, from: impl Operand<L, Wide = Self>, to: impl Operand<L, Wide = Self>) -> Self {
        let from = from.widen(self.0);
        let t = ((self - from) / (to.widen(self.0) - from)).saturate();
        t * t * (t.literal(3.0) - t - t)
    }

    /// Rounds down to an integer, clamped to `0..2³¹`. NaN gives 0.
    pub fn to_uint(self) -> Uint<L> {
        self.clamp(self.literal(0.0), self.literal(2_147_483_520.0)).to_int_bits()
    }

    /// The float's bits.
    pub fn to_bits(self) -> Uint<L> {
        Uint(self.0, self.0.float_bits(self.1))
    }

    /// The float with these bits.
    pub fn from_bits(bits: Uint<L>) -> Self {
        Self(bits.0, bits.0.bits_float(bits.1))
    }

    /// The remainder of `self / divisor`, where neither is negative.
    pub(crate) fn remainder(self, divisor: Self) -> Self {
        Self(self.0, self.0.rem(self.1, divisor.1))
    }

    /// Rounds towards zero, to the bits of an `i32`. The result differs between machines unless it fits one.
    pub fn to_int_bits(self) -> Uint<L> {
        Uint(self.0, self.0.truncate(self.1))
    }

    pub(crate) fn constant(lanes: L, value: f32) -> Self {
        Self(lanes, lanes.const_float(value))
    }

    /// A constant on the same lanes as `self`.
    ///
    /// On the GPU it is part of the shader, which is quicker than a plain `f32`. So another value builds a new shader.
    pub fn literal(self, value: f32) -> Self {
        Self::constant(self.0, value)
    }
}

#[inline_lanes]
impl<L: Lanes> Neg for Float<L> {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0, self.0.neg(self.1))
    }
}

#[inline_lanes]
impl<L: Lanes> Wide<L> for Float<L> {
    fn to_words(self) -> [Uint<L>; 4] {
        self.to_bits().to_words()
    }

    fn from_words([word, ..]: [Uint<L>; 4]) -> Self {
        Self::from_bits(word)
    }

    fn choose(mask: Mask<L>, a: Self, b: Self) -> Self {
        Self(a.0, a.0.select(mask.1, a.1, b.1))
    }
}
