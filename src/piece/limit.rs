//! What a parameter's numbers mean, and which of them are valid.

use crate::{Error, check};
use glam::Vec3;

/// The valid values of a parameter. Every number must also be within ±10¹².
///
/// It applies to each component of a vector, and to both ends of a range.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Limit {
    /// Any number.
    Any,
    /// Zero or more.
    NonNegative,
    /// Above zero.
    Positive,
    /// From 0 to 1.
    Fraction,
    /// From 0 to π radians, which a file writes as 180 degrees.
    HalfTurn,
    /// A vector of any length except zero.
    Direction,
    /// From `min` to `max`, in the units of Rust.
    Range {
        /// The lowest valid value.
        min: f32,
        /// The highest valid value.
        max: f32,
        /// How an error says it.
        words: &'static str,
    },
}

impl Limit {
    /// The lowest and the highest valid number, which may be infinite.
    pub fn ends(self) -> (f32, f32) {
        match self {
            Self::Any | Self::Direction => (f32::NEG_INFINITY, f32::INFINITY),
            Self::NonNegative | Self::Positive => (0.0, f32::INFINITY),
            Self::Fraction => (0.0, 1.0),
            Self::HalfTurn => (0.0, std::f32::consts::PI),
            Self::Range { min, max, .. } => (min, max),
        }
    }

    /// Returns an error that calls the number `name`, unless it is valid.
    pub fn check(self, name: &'static str, value: f32) -> Result<(), Error> {
        match self {
            Self::Any | Self::Direction => check::finite(name, value),
            Self::NonNegative => check::non_negative(name, value),
            Self::Positive => check::positive(name, value),
            Self::Fraction => check::fraction(name, value),
            Self::HalfTurn => check::half_turn(name, value),
            Self::Range { min, max, words } => check::that((min..=max).contains(&value), name, value, words),
        }
    }

    pub(super) fn check_vector(self, name: &'static str, vector: Vec3) -> Result<(), Error> {
        if self == Self::Direction {
            return check::direction(name, vector);
        }
        check::finite(name, vector)?;
        vector.to_array().into_iter().try_for_each(|component| self.check(name, component))
    }

    /// The same limit, for an angle that is still in degrees.
    pub(super) fn in_degrees(self) -> Self {
        match self {
            Self::HalfTurn => Self::Range { min: 0.0, max: 180.0, words: "from 0 to 180 degrees" },
            // The affector's own check applies it to the radians.
            Self::Range { .. } | Self::Fraction => Self::Any,
            other => other,
        }
    }
}

/// What the numbers of a parameter measure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unit {
    /// Anything else. Its documentation says what.
    #[default]
    Plain,
    /// A time.
    Seconds,
    /// An angle, or an angle for each second. Files hold degrees, and Rust holds radians.
    Degrees,
    /// A position, which [`shift_origin`](crate::System::shift_origin) moves.
    Position,
    /// A position that is measured from the particle's [`Anchor`](crate::parts::Anchor), if the layout has one.
    ///
    /// The layout of an effect file always has one for it.
    Anchored,
    /// A factor for each axis. A file that gives only x and y means a z of 1.
    Scale,
    /// The unit of the part that a generic piece is registered for.
    Part,
}
