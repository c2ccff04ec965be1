//! The values that a file lets the game set.

use crate::piece::Argument;
use glam::{Vec3, Vec4};

#[derive(Argument, Clone, Debug, PartialEq)]
pub enum Declaration {
    /// A number.
    Number {
        /// The name that pieces and the game use.
        name: String,
        /// Its value until the game sets it.
        default: f32,
        /// The lowest value that the game may set.
        min: Option<f32>,
        /// The highest value that the game may set.
        max: Option<f32>,
        /// A note for people.
        #[param(default)]
        description: String,
    },
    /// A vector.
    Vector {
        /// The name that pieces and the game use.
        name: String,
        /// Its value until the game sets it.
        default: Vec3,
        /// The lowest value of each component.
        min: Option<f32>,
        /// The highest value of each component.
        max: Option<f32>,
        /// A note for people.
        #[param(default)]
        description: String,
    },
    /// A colour.
    Color {
        /// The name that pieces and the game use.
        name: String,
        /// Its value until the game sets it.
        default: Vec4,
        /// A note for people.
        #[param(default)]
        description: String,
    },
    /// True or false.
    Flag {
        /// The name that pieces and the game use.
        name: String,
        /// Its value until the game sets it.
        default: bool,
        /// A note for people.
        #[param(default)]
        description: String,
    },
}

/// The value of a named parameter. It can also be written with only the name.
#[derive(Argument)]
#[allow(dead_code, reason = "`Reading` reads it, without allocating")]
pub struct Reference {
    /// The parameter's name.
    name: String,
    /// Multiplies a number or a vector.
    times: Option<f32>,
    /// Is then added to a number, or to each component of a vector.
    plus: Option<f32>,
}
