//! Random numbers and directions that are not uniform in `0.0..1.0`.

use crate::lanes::{Float, Float2, Float3};
use crate::{Batch, Lanes, Particle, inline_lanes};
use std::f32::consts::FRAC_PI_2;

#[inline_lanes]
impl<P: Particle, L: Lanes> Batch<P, L> {
    /// A new random number for each particle, from the exponential distribution with mean 1.
    pub fn random_exponential(&mut self) -> Float<L> {
        let uniform = self.random();
        (uniform.literal(1.0) - uniform).ln().abs()
    }

    /// A new random number for each particle, from the normal distribution with mean 0 and standard deviation 1.
    pub fn random_normal(&mut self) -> Float<L> {
        // The Box-Muller transform.
        let half_square = self.random_exponential();
        (half_square + half_square).sqrt() * self.random_on_circle().x
    }

    /// A new uniform random direction in 2D for each particle.
    pub fn random_on_circle(&mut self) -> Float2<L> {
        // An angle within ±π/4 needs only a short series. The doubled angle covers half the circle, and a spare bit
        // mirrors it to the other half.
        let bits = self.random_bits();
        let uniform = bits.unit();
        let number = |value| uniform.literal(value);
        let angle = (uniform - number(0.5)) * number(FRAC_PI_2);
        let square = angle * angle;
        let series = number(-1.0 / 6.0) + square * (number(1.0 / 120.0) + square * number(-1.0 / 5040.0));
        let sin = angle + angle * square * series;
        let cos_squared = number(1.0) - sin * sin;
        let x = Float::from_bits((cos_squared - sin * sin).to_bits() ^ (bits << 31));
        Float2::new(x, (sin + sin) * cos_squared.sqrt())
    }

    /// A new uniform random direction in 3D for each particle.
    pub fn random_on_sphere(&mut self) -> Float3<L> {
        self.random_on_cap(Float::constant(self.lanes, 2.0))
    }

    /// A new uniform random direction for each particle, whose z is within `depth` of 1. A hemisphere has a depth of 1.
    pub fn random_on_cap(&mut self, depth: Float<L>) -> Float3<L> {
        // Slices of a sphere that are equally thick have equal areas.
        let drop = self.random() * depth;
        let radius = (drop * (drop.literal(2.0) - drop)).sqrt();
        (self.random_on_circle() * radius).extend(drop.literal(1.0) - drop)
    }
}
