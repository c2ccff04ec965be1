//! The stock parts. A layout pays only for those that it lists.

mod band;
pub(crate) mod color8;
mod ends;
mod life;
mod plain;
mod steering;

pub use crate::lanes::borrowed::{WideColor8, WideLife};
pub use band::{Axis, BeamEnd, Strip, Travel};
pub use color8::Color8;
pub use ends::{End, Start};
pub use life::Life;
pub use plain::*;
pub use steering::{Heading, Speed};
