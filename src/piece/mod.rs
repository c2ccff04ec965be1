//! Descriptions of affectors, from which effect files, their checks, their schema and the manual's tables all follow.
//!
//! [`#[derive(Piece)]`](trait@Piece) and [`#[affector]`](macro@crate::affector) write them.

mod argument;
mod arguments;
mod data;
mod description;
mod grids;
mod limit;
pub(crate) mod piece;
pub(crate) mod reading;

pub use argument::Argument;
pub use data::Data;
pub use description::{CurveInput, Description, Field, Kind, Notation, Policy, Referent};
pub use limit::{Limit, Unit};
pub use motes_macros::{Argument, Piece};
pub use piece::Piece;
pub use reading::Reading;
