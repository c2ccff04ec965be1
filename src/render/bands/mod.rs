//! Bands: ribbons, which join the particles of an emitter, and trails, which follow one particle.

mod frame_samples;
pub(crate) mod history;
pub(crate) mod join;
mod matching;
mod plays;
mod point_store;
mod points;
mod recording;
pub(crate) mod ribbons;
mod trail;
mod trail_bands;
pub(crate) mod trails;
