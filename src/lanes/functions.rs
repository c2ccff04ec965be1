//! Transcendental functions. Each uses range reduction and a Taylor series, so every back end computes the same result.

use super::{Float, Lanes, Operand};
use crate::inline_lanes;
use std::f32::consts::{FRAC_1_SQRT_2, FRAC_2_PI, FRAC_PI_2, FRAC_PI_4, LN_2, LOG2_E, PI};

/// Evaluates a polynomial by Horner's rule. The constant term comes first.
macro_rules! series {
    ($x:ident; $last:expr) => { $x.literal($last) };
    ($x:ident; $first:expr, $($rest:expr),+) => { $x.literal($first) + $x * series!($x; $($rest),+) };
}

#[inline_lanes]
impl<L: Lanes> Float<L> {
    /// The sine and cosine of an angle in radians, within 10⁻⁶ for angles up to 10,000.
    pub fn sin_cos(self) -> (Self, Self) {
        let quarters = (self * self.literal(FRAC_2_PI) + self.literal(0.5)).floor();
        // π/2 is subtracted in two pieces. The first has few bits, so that its product is exact.
        let rest = self - quarters * self.literal(1.570_312_5) - quarters * self.literal(4.838_268e-4);
        let x = rest.clamp(self.literal(-1.0), self.literal(1.0));
        let square = x * x;
        let sin = x * series!(square; 1.0, -1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0);
        let cos = series!(square; 1.0, -0.5, 1.0 / 24.0, -1.0 / 720.0, 1.0 / 40_320.0);

        let quadrant = ((quarters * self.literal(0.25)).fract_gl().saturate() * self.literal(4.0)).to_int_bits();
        let one = quadrant.literal(1);
        let two = quadrant.literal(2);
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
        let exponent = (x * x.literal(LOG2_E) + x.literal(0.5)).floor();
        let rest = x - exponent * x.literal(0.693_359_4) + exponent * x.literal(2.121_944_4e-4);
        let scale = Self::from_bits((exponent + x.literal(127.0)).to_int_bits() << 23);
        scale * series!(rest; 1.0, 1.0, 0.5, 1.0 / 6.0, 1.0 / 24.0, 1.0 / 120.0, 1.0 / 720.0)
    }

    /// The natural logarithm. Zero and negative values give about -87.3, the logarithm of the smallest normal float.
    pub fn ln(self) -> Self {
        let bits = self.max(self.literal(f32::MIN_POSITIVE)).to_bits();
        // Splits off the power of two that leaves a mantissa in √½..√2.
        let shifted = bits + bits.literal(1f32.to_bits() - FRAC_1_SQRT_2.to_bits());
        let exponent = (shifted >> 23).to_float() - self.literal(127.0);
        let mantissa = Self::from_bits((shifted & bits.literal(0x7f_ffff)) + bits.literal(FRAC_1_SQRT_2.to_bits()));
        let ratio = (mantissa - self.literal(1.0)) / (mantissa + self.literal(1.0));
        let square = ratio * ratio;
        exponent * self.literal(LN_2) + ratio * series!(square; 2.0, 2.0 / 3.0, 2.0 / 5.0, 2.0 / 7.0, 2.0 / 9.0)
    }

    /// `self` to a power, for `self` above zero.
    pub fn powf(self, power: impl Operand<L, Wide = Self>) -> Self {
        (self.ln() * power.widen(self.0)).exp()
    }

    /// The angle of the point (`x`, `self`) from +x, in `-π..=π`, within 10⁻⁶. The origin gives 0.
    pub fn atan2(self, x: impl Operand<L, Wide = Self>) -> Self {
        let x = x.widen(self.0);
        let one = self.literal(1.0);
        let (abs_x, abs_y) = (x.abs(), self.abs());
        let slope = abs_x.min(abs_y) * abs_x.max(abs_y).recip_or_zero();
        let above_pi_8 = slope.gt(self.literal(0.414_213_57));
        let t: Self = above_pi_8.select((slope - one) / (slope + one), slope);
        let square = t * t;
        let angle = t * series!(square; 1.0, -1.0 / 3.0, 0.2, -1.0 / 7.0, 1.0 / 9.0, -1.0 / 11.0, 1.0 / 13.0);
        let angle: Self = above_pi_8.select(angle + self.literal(FRAC_PI_4), angle);
        let angle: Self = abs_y.gt(abs_x).select(self.literal(FRAC_PI_2) - angle, angle);
        x.lt(self.literal(0.0)).select(self.literal(PI) - angle, angle) * self.signum()
    }
}
