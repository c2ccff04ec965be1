//! Reading an effect in any format, with its textures, and checking it.

pub(crate) mod effect_file;
mod export;
pub(super) mod grids;
pub(crate) mod loader;
mod pictures;
