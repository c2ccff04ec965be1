//! A rotation for each particle.

use super::{Float, Float3, Float4, Lanes, Mask, Operand, Uint, Wide, operand};
use crate::inline_lanes;
use glam::{Quat, Vec4};
use std::ops::Mul;

/// A [`Quat`] for each particle, as its x, y, z and w.
#[derive(Clone, Copy)]
pub struct FloatQuat<L: Lanes>(pub Float4<L>);

operand!(FloatQuat, Quat, |value, lanes| FloatQuat(Vec4::from(value).widen(lanes)));

#[inline_lanes]
impl<L: Lanes> FloatQuat<L> {
    /// A right-handed rotation of `angle` radians about `axis`, which has length 1.
    pub fn from_axis_angle(axis: impl Operand<L, Wide = Float3<L>>, angle: Float<L>) -> Self {
        let (sin, cos) = (angle * angle.literal(0.5)).sin_cos();
        Self((axis.widen(angle.0) * sin).extend(cos))
    }

    /// A rotation about this vector. The vector's length is the angle in radians.
    pub fn from_scaled_axis(turn: Float3<L>) -> Self {
        let angle = turn.length();
        Self::from_axis_angle(turn * angle.recip_or_zero(), angle)
    }

    /// The quaternion scaled to length 1. Zero gives the identity.
    pub fn normalize(self) -> Self {
        let scale = self.0.length().recip_or_zero();
        let unit = self.0 * scale;
        Self(Float4 { w: scale.gt(scale.literal(0.0)).select(unit.w, scale.literal(1.0)), ..unit })
    }

    /// Blends towards `other` along the shorter arc.
    pub fn lerp(self, other: impl Operand<L, Wide = Self>, t: impl Operand<L, Wide = Float<L>>) -> Self {
        let other = other.widen(self.0.x.0).0;
        Self(self.0.lerp(other * self.0.dot(other).signum(), t)).normalize()
    }
}

#[inline_lanes]
impl<L: Lanes> Mul for FloatQuat<L> {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        let (a, b) = (self.0.truncate(), other.0.truncate());
        Self((b * self.0.w + a * other.0.w + a.cross(b)).extend(self.0.w * other.0.w - a.dot(b)))
    }
}

#[inline_lanes]
impl<L: Lanes> Mul<Float3<L>> for FloatQuat<L> {
    type Output = Float3<L>;
    fn mul(self, vector: Float3<L>) -> Float3<L> {
        let axis = self.0.truncate();
        let half = axis.cross(vector);
        let twist = half + half;
        vector + twist * self.0.w + axis.cross(twist)
    }
}

#[inline_lanes]
impl<L: Lanes> Wide<L> for FloatQuat<L> {
    fn to_words(self) -> [Uint<L>; 4] {
        self.0.to_words()
    }

    fn from_words(words: [Uint<L>; 4]) -> Self {
        Self(Float4::from_words(words))
    }

    fn choose(mask: Mask<L>, a: Self, b: Self) -> Self {
        Self(Float4::choose(mask, a.0, b.0))
    }
}
