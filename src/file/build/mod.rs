//! From a document to the library's own affectors, emitters and materials.

mod birth;
mod chain;
mod emitter;
mod fused;
mod links;
mod list;
#[cfg(feature = "render")]
pub(super) mod material;
pub(super) mod pieces;
mod solids;
pub(super) mod spec;
mod update;
