//! Finding and decoding the textures that an effect names.

pub(crate) mod assets;
pub(crate) mod names;
pub(crate) mod picture;
pub(crate) mod source;
mod tiff;
