//! Reading an effect in any format, with its textures, and checking it.

pub(crate) mod effect_file;
mod export;
pub(crate) mod loader;
