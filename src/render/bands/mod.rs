//! Bands: ribbons, which join the particles of an emitter, and trails, which follow one particle.

pub(crate) mod history;
pub(crate) mod join;
mod sharing;
mod trail;
pub(crate) mod trails;
