//! The named values of an effect that the game can set.

use super::error::{FileError, Result};
use super::format::parameter::Declaration;
use crate::piece::Kind;
use crate::{Error, check};
use glam::{Vec3, Vec4};
use std::ops::RangeInclusive;

/// A named value that an effect file declares, and that the game can set.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Parameter {
    /// The name that pieces and the game use.
    pub name: String,
    /// Its value until the game sets it. That also gives its type.
    pub default: ParameterValue,
    /// The valid values of a number, or of each component of a vector. An end that the file leaves out is infinite.
    pub range: RangeInclusive<f32>,
    /// A note for people.
    pub description: String,
}

/// A value of a [`Parameter`]. An `f32`, a `Vec3`, a `Vec4` and a `bool` each convert to one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ParameterValue {
    /// A number, in the file's units. So an angle is in degrees.
    Number(f32),
    /// A vector.
    Vector(Vec3),
    /// A colour: linear, unless the effect blends sRGB numbers.
    Color(Vec4),
    /// True or false.
    Flag(bool),
}

macro_rules! conversions {
    ($($variant:ident($ty:ty)),*) => {$(
        impl From<$ty> for ParameterValue {
            fn from(value: $ty) -> Self {
                Self::$variant(value)
            }
        }
    )*};
}

conversions!(Number(f32), Vector(Vec3), Color(Vec4), Flag(bool));

impl ParameterValue {
    /// The form in which every type is stored.
    pub(super) fn to_floats(self) -> Vec4 {
        match self {
            Self::Number(number) => Vec4::splat(number),
            Self::Vector(vector) => vector.extend(vector.z),
            Self::Color(color) => color,
            Self::Flag(flag) => Vec4::splat(f32::from(u8::from(flag))),
        }
    }

    /// The value of the same type that is stored as `floats`.
    pub(super) fn with_floats(self, floats: Vec4) -> Self {
        match self {
            Self::Number(_) => Self::Number(floats.x),
            Self::Vector(_) => Self::Vector(floats.truncate()),
            Self::Color(_) => Self::Color(floats),
            Self::Flag(_) => Self::Flag(floats.x != 0.0),
        }
    }

    pub(super) fn type_name(self) -> &'static str {
        match self {
            Self::Number(_) => "a number",
            Self::Vector(_) => "a vector",
            Self::Color(_) => "a colour",
            Self::Flag(_) => "true or false",
        }
    }

    /// Whether it can stand for a value of this kind.
    pub(super) fn fits(self, kind: &Kind) -> bool {
        matches!(
            (self, kind),
            (Self::Number(_), Kind::Number | Kind::Rotation)
                | (Self::Vector(_), Kind::Vector | Kind::FlatVector)
                | (Self::Color(_), Kind::Color)
                | (Self::Flag(_), Kind::Flag)
        )
    }
}

impl Parameter {
    pub(super) fn new(declaration: Declaration) -> Result<Self> {
        let (name, default, min, max, description) = match declaration {
            Declaration::Number { name, default, min, max, description } => {
                (name, default.into(), min, max, description)
            }
            Declaration::Vector { name, default, min, max, description } => {
                (name, default.into(), min, max, description)
            }
            Declaration::Color { name, default, description } => (name, default.into(), None, None, description),
            Declaration::Flag { name, default, description } => (name, default.into(), None, None, description),
        };
        min.into_iter().chain(max).try_for_each(|end| check::finite("an end of the range", end))?;
        let (start, end) = (min.unwrap_or(f32::NEG_INFINITY), max.unwrap_or(f32::INFINITY));
        if start > end {
            return Err(Error::ReversedRange { name: "the parameter", start, end }.into());
        }
        let parameter = Self { name, default, range: start..=end, description };
        parameter.check(default)?;
        Ok(parameter)
    }

    /// Refuses a value of another type, or outside the range.
    pub(super) fn check(&self, value: ParameterValue) -> Result<()> {
        let Self { name, default, range, .. } = self;
        if value.type_name() != default.type_name() {
            return Err(FileError::invalid(format!(
                "`{name}` is {}, and not {}",
                default.type_name(),
                value.type_name()
            )));
        }
        check::finite("the parameter", value.to_floats())?;
        match value.to_floats().to_array().into_iter().find(|number| !range.contains(number)) {
            Some(number) => {
                let (min, max) = (range.start(), range.end());
                Err(FileError::invalid(format!("`{name}` is {number}, but must be from {min} to {max}")))
            }
            None => Ok(()),
        }
    }
}

/// The index of the parameter called `name`.
pub(super) fn find(parameters: &[Parameter], name: &str) -> Result<usize> {
    let names = || parameters.iter().map(|parameter| parameter.name.as_str());
    names().position(|known| known == name).ok_or_else(|| FileError::missing("parameter", name, names()))
}
