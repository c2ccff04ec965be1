//! Values in the cells of a box, which affectors can sample: wind, distances or heights. Also sheets of images.

mod fga;
mod grid;
mod packed_images;
mod sample;
mod vf;

pub use grid::{Grid, GridValue};
pub use packed_images::PackedImages;
pub use sample::Outside;
