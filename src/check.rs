//! Checks of numbers, for [`Affector::check`](crate::Affector::check). Each error calls the value `name`.

use crate::Error;
use crate::layout::Value;
use glam::{Quat, Vec2, Vec3, Vec4};
use std::any::Any;
use std::ops::Range;

/// The maximum magnitude of a valid number. A product of up to three valid numbers stays finite.
pub(crate) const LARGEST: f32 = 1e12;

/// Unless `holds`, refuses `value` because it must be `expected`.
pub fn that(holds: bool, name: &'static str, value: f32, expected: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Invalid { name, value, expected }) }
}

/// Every float in `value` must be within ±10¹².
pub fn finite<V: Value>(name: &'static str, value: V) -> Result<(), Error> {
    let floats = value.to_words().map(f32::from_bits).into_iter().take(if V::FLOATS { V::COLUMNS } else { 0 });
    { floats }.try_for_each(|float| that(float.abs() <= LARGEST, name, float, "a number within ±1e12"))
}

/// It must be finite, and zero or more.
pub fn non_negative(name: &'static str, value: f32) -> Result<(), Error> {
    finite(name, value)?;
    that(value >= 0.0, name, value, "zero or more")
}

/// It must be finite, and above zero.
pub fn positive(name: &'static str, value: f32) -> Result<(), Error> {
    finite(name, value)?;
    that(value > 0.0, name, value, "above zero")
}

/// Both ends must be finite, and in order.
pub fn range(name: &'static str, &Range { start, end }: &Range<f32>) -> Result<(), Error> {
    finite(name, Vec2::new(start, end))?;
    if start <= end { Ok(()) } else { Err(Error::ReversedRange { name, start, end }) }
}

/// A count must not be above `limit`.
pub fn at_most(name: &'static str, value: usize, limit: usize) -> Result<(), Error> {
    if value <= limit { Ok(()) } else { Err(Error::TooLarge { name, value: value as u64, limit: limit as u64 }) }
}

/// Checks a parameter of an `#[affector]` function, if it is of a type that holds floats.
#[doc(hidden)]
pub fn parameter(name: &'static str, value: &dyn Any) -> Result<(), Error> {
    fn check_as<V: Value>(name: &'static str, value: &dyn Any) -> Result<(), Error> {
        value.downcast_ref::<V>().map_or(Ok(()), |&value| finite(name, value))
    }
    let checks = [check_as::<f32>, check_as::<Vec2>, check_as::<Vec3>, check_as::<Vec4>, check_as::<Quat>];
    checks.iter().try_for_each(|check| check(name, value))?;
    value.downcast_ref().map_or(Ok(()), |value| range(name, value))
}

pub(crate) fn fraction(name: &'static str, value: f32) -> Result<(), Error> {
    that((0.0..=1.0).contains(&value), name, value, "from 0 to 1")
}

/// Checks a vector that will be normalised.
pub(crate) fn direction(name: &'static str, value: Vec3) -> Result<(), Error> {
    finite(name, value)?;
    that(value.length() >= 1.0 / LARGEST, name, value.length(), "a vector with a direction")
}

pub(crate) fn rotation(name: &'static str, value: Quat) -> Result<(), Error> {
    that(value.is_normalized(), name, value.length(), "a quaternion of length 1")
}

pub(crate) fn half_turn(name: &'static str, value: f32) -> Result<(), Error> {
    that((0.0..=std::f32::consts::PI).contains(&value), name, value, "from 0 to π radians")
}
