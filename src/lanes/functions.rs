//! Transcendental functions, as range reduction and a Taylor series, so that every back end computes the same thing.

use super::{Float, Lanes, Operand};
use crate::inline_lanes;
use std::f32::consts::{FRAC_1_SQRT_2, FRAC_2_PI, FRAC_PI_2, FRAC_PI_4, LN_2, LOG2_E, PI};

/// Horner's rule, from the constant term up.
macro_rules! series {
    ($x:ident; $last:expr) => { $x.literal($last) };
    ($x:ident; $first:expr, $($rest:expr),+) => { $x.literal($first) + $x * series!($x; $($rest),+) };
}

#[inline_lanes]
impl<L: Lanes> Float<L> {
    /// The sine and cosine of an angle in radians, within 10⁻⁶ for angles up to 10,000.
    pub fn sin_cos(self) -> (Self, Self) {
        let quarters = (self * self.literal(FRAC_2_PI) + self.literal(0.5)).floor();
        // π/2 in two pieces. The first has few bits, so that its product is exact.
        let rest = self - quarters * self.literal(1.570_312_5) - quarters * self.literal(4.838_268e-4);
        let x = rest.clamp(self.literal(-1.0), self.literal(1.0));
        let square = x * x;
        let sin = x * series!(square; 1.0, -1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0);
        let cos = series!(square; 1.0, -0.5, 1.0 / 24.0, -1.0 / 720.0, 1.0 / 40_320.0);

        let quadrant = ((quarters * self.literal(0.25)).fract_gl().saturate() * self.literal(4.0)).truncate();
        let (one, two) = (quadrant.literal(1), quadrant.literal(2));
        let swap = (quadrant & one).eq(one);
        let sin_sign = (quadrant & two) << 30;
        let cos_sign = ((quadrant + one) & two) << 30;
        let (sin, cos): (Self, Self) = (swap.select(cos, sin), swap.select(sin, cos));
        (Self::from_bits(sin.to_bits() ^ sin_sign), Self::from_bits(cos.to_bits() ^ cos_sign))
    }

    /// The sine of an angle in radians.
    pub fn sin(self) -> Self {
        self.sin_cos().0
    }

    /// The cosine of an angle in radians.
    pub fn cos(self) -> Self {
        self.sin_cos().1
    }

    /// `e` to this power, within one part in 10⁶. It is 0 below -88, and stops growing at 88.
    pub fn exp(self) -> Self {
        let x = self.clamp(self.literal(-88.0), self.literal(88.0));
        let twos = (x * x.literal(LOG2_E) + x.literal(0.5)).floor();
        let rest = x - twos * x.literal(0.693_359_4) + twos * x.literal(2.121_944_4e-4);
        let scale = Self::from_bits((twos + x.literal(127.0)).truncate() << 23);
        scale * series!(rest; 1.0, 1.0, 0.5, 1.0 / 6.0, 1.0 / 24.0, 1.0 / 120.0, 1.0 / 720.0)
    }

    /// The natural logarithm. Zero and below give that of the smallest normal float, about -87.3.
    pub fn ln(self) -> Self {
        let bits = self.max(self.literal(f32::MIN_POSITIVE)).to_bits();
        // Splits off the power of two that leaves a mantissa in √½..√2.
        let shifted = bits + bits.literal(1f32.to_bits() - FRAC_1_SQRT_2.to_bits());
        let twos = (shifted >> 23).to_float() - self.literal(127.0);
        let mantissa = Self::from_bits((shifted & bits.literal(0x7f_ffff)) + bits.literal(FRAC_1_SQRT_2.to_bits()));
        let ratio = (mantissa - self.literal(1.0)) / (mantissa + self.literal(1.0));
        let square = ratio * ratio;
        twos * self.literal(LN_2) + ratio * series!(square; 2.0, 2.0 / 3.0, 2.0 / 5.0, 2.0 / 7.0, 2.0 / 9.0)
    }

    /// `self` to a power, for `self` above zero.
    pub fn powf(self, power: impl Operand<L, Wide = Self>) -> Self {
        (self.ln() * power.widen(self.0)).exp()
    }

    /// The angle of the point (`x`, `self`) from +x, in `-π..=π`, within 10⁻⁶. The origin gives 0.
    pub fn atan2(self, x: impl Operand<L, Wide = Self>) -> Self {
        let (x, one) = (x.widen(self.0), self.literal(1.0));
        let (across, up) = (x.abs(), self.abs());
        let slope = across.min(up) * across.max(up).recip_or_zero();
        let past_eighth = slope.gt(self.literal(0.414_213_57));
        let t: Self = past_eighth.select((slope - one) / (slope + one), slope);
        let square = t * t;
        let angle = t * series!(square; 1.0, -1.0 / 3.0, 0.2, -1.0 / 7.0, 1.0 / 9.0, -1.0 / 11.0, 1.0 / 13.0);
        let angle: Self = past_eighth.select(angle + self.literal(FRAC_PI_4), angle);
        let angle: Self = up.gt(across).select(self.literal(FRAC_PI_2) - angle, angle);
        x.lt(self.literal(0.0)).select(self.literal(PI) - angle, angle) * self.signum()
    }
}
