//! Values in the cells of a box, which affectors can sample: wind, distances or heights.

mod cells;
mod fga;
mod grid;
mod lower_bounds;
mod sample;
mod vf;

pub use grid::{Grid, GridValue};
pub use lower_bounds::LowerBounds;
pub use sample::Outside;
