//! Finding and decoding the textures that an effect names.

pub(crate) mod assets;
pub(crate) mod picture;
