//! The stock parts. A layout pays only for those that it lists.

pub(crate) mod color8;
mod ends;
mod life;
mod plain;

pub use color8::{Color8, WideColor8};
pub use ends::{End, Start};
pub use life::{Life, WideLife};
pub use plain::*;
