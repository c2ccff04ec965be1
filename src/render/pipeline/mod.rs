//! What a material needs on the device: its pipeline, textures and uniforms.

pub(crate) mod cache;
pub(crate) mod frame_materials;
mod options_uniform;
mod source;
pub(crate) mod style_uniform;
mod switches;
mod textures;
pub(crate) mod uniforms;
mod variant;
