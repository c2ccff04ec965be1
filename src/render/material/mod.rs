//! How particles look, as plain data that belongs to no device.

mod active_options;
mod atlas;
mod band_options;
pub(crate) mod beam;
pub(crate) mod blend;
pub(crate) mod cells;
pub(crate) mod erosion;
pub(crate) mod lighting;
pub(crate) mod maps;
pub(crate) mod material;
pub(crate) mod model;
pub(crate) mod options;
pub(crate) mod order;
pub(crate) mod part_columns;
mod quad_options;
mod shading_options;
pub(crate) mod style;
pub(crate) mod texture;

pub(crate) use atlas::Atlas;
