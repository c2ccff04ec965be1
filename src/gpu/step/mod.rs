//! A system's memory on the device, and the shaders and jobs that step it.

mod events;
pub(crate) mod jobs;
mod pages;
pub(crate) mod policies;
pub(crate) mod shape;
pub(crate) mod store;
pub(crate) mod survey;
pub(crate) mod tracing;
pub(crate) mod trails;
