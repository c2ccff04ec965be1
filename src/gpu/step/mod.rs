//! The shaders that step particles, and the buffers that hold them.

pub(crate) mod pages;
pub(crate) mod policies;
pub(crate) mod upkeep;
