//! Bands: ribbons, which join the particles of an emitter, and trails, which follow one particle.

pub(crate) mod history;
pub(crate) mod join;
mod matching;
mod point_store;
mod recording;
pub(crate) mod ribbons;
mod sharing;
mod trail;
mod trail_bands;
pub(crate) mod trails;
