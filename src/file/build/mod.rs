//! From checked data to the library's own affectors, layouts, emitters and materials.

mod emitter;
pub(super) mod layout;
pub(super) mod links;
mod list;
#[cfg(feature = "render")]
pub(super) mod material;
#[cfg(feature = "render")]
pub(super) mod material_options;
pub(super) mod piece;
pub(super) mod spec;
pub(super) mod warnings;
