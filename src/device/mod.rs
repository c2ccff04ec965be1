//! The wgpu helpers that the renderer and the GPU back end share.

pub(crate) mod bind;
pub(crate) mod errors;
pub(crate) mod limits;
pub(crate) mod lock;
pub(crate) mod staging;
