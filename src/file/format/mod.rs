//! Everything in an effect file except its pieces, which describe themselves.
//!
//! These names and defaults must never change, so they are stated here and not taken from other types.
//! The docs on these types become the descriptions in the JSON Schema.

pub(super) mod band;
pub(super) mod effect;
pub(super) mod emitter;
pub(super) mod material;
pub(super) mod parameter;
pub(super) mod raw;
pub(super) mod shading;
