//! Whole pictures, for programs that have no renderer of their own.

pub(crate) mod camera;
pub(crate) mod canvas;
pub(crate) mod image;
pub(crate) mod offscreen;
mod post;
pub(crate) mod readable;
pub(crate) mod stage;
