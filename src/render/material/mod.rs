//! How particles look, as plain data that belongs to no device.

pub(crate) mod blend;
pub(crate) mod cells;
pub(crate) mod material;
pub(crate) mod model;
pub(crate) mod order;
pub(crate) mod style;
pub(crate) mod texture;
