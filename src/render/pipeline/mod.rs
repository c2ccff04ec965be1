//! What a material needs on the device: its pipeline, textures and uniforms.

pub(crate) mod cache;
pub(crate) mod style_uniform;
pub(crate) mod uniforms;
mod variant;
