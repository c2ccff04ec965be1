//! One control for each kind of value. Each takes a value, and returns the new one if the user has changed it.

mod binding;
mod color;
pub mod control;
pub mod number;
mod text;
mod varied;
