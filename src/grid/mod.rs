//! Values in the cells of a box, which affectors can sample: wind, distances or heights.

mod fga;
mod grid;
mod sample;
mod vf;

pub(crate) use grid::to_floats;
pub use grid::{Grid, GridValue};
pub use sample::Outside;
