//! Numbers and ranges, as importers read and write them.

use crate::check::LARGEST;
use crate::file::error::{FileError, Result};
use crate::piece::Data;
use glam::Vec3;
use std::ops::{Add, Mul};

/// Reads a number, and leaves room for the sums and products that a translation makes.
pub fn parse(text: &str) -> Result<f32> {
    match text.parse::<f32>() {
        Ok(number) if number.abs() <= LARGEST / 1000.0 => Ok(number),
        Ok(_) => Err(FileError::invalid(format!("{text} is not a number within ±1e9"))),
        Err(_) => Err(FileError::syntax(format!("{text:?} is not a number; write one like 1234.5"))),
    }
}

/// Rounds to six decimal places and removes the sign of zero, so that a converted file is easy to read.
pub fn tidy(number: f32) -> f32 {
    ((f64::from(number) * 1e6).round() / 1e6) as f32 + 0.0
}

pub fn number(number: f32) -> Data {
    tidy(number).into()
}

pub fn numbers<const N: usize>(numbers: impl Into<[f32; N]>) -> Data {
    numbers.into().map(tidy).into()
}

/// A z of 0 is left out.
pub fn vector(vector: Vec3) -> Data {
    if tidy(vector.z) == 0.0 { numbers(vector.truncate()) } else { numbers(vector) }
}

/// A vector or a colour whose components are drawn separately.
pub fn varied<const N: usize>(components: [Uniform; N]) -> Data {
    let (min, max) = (numbers(components.map(|it| it.min)), numbers(components.map(|it| it.max)));
    if min == max { min } else { Data::record([("min", min), ("max", max)]) }
}

/// A uniform random number.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Uniform {
    pub min: f32,
    pub max: f32,
}

impl Uniform {
    pub const ZERO: Self = Self::constant(0.0);
    pub const ONE: Self = Self::constant(1.0);

    /// The ends may be in either order.
    pub fn new(first: f32, second: f32) -> Self {
        Self { min: first.min(second), max: first.max(second) }
    }

    pub const fn constant(value: f32) -> Self {
        Self { min: value, max: value }
    }

    pub fn mean(self) -> f32 {
        self.at(0.5)
    }

    pub fn at(self, fraction: f32) -> f32 {
        self.min + (self.max - self.min) * fraction
    }

    pub fn is_constant(self) -> bool {
        self.min == self.max
    }

    pub fn is_zero(self) -> bool {
        self == Self::ZERO
    }

    pub fn map(self, f: impl Fn(f32) -> f32) -> Self {
        Self::new(f(self.min), f(self.max))
    }
}

impl Mul<f32> for Uniform {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        self.map(|end| end * factor)
    }
}

/// The range of the sum. The sum is itself uniform only if one of the two is constant.
impl Add for Uniform {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { min: self.min + other.min, max: self.max + other.max }
    }
}

impl From<Uniform> for Data {
    fn from(Uniform { min, max }: Uniform) -> Self {
        if tidy(min) == tidy(max) { number(min) } else { numbers([min, max]) }
    }
}
