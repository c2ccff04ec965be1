//! Bands: ribbons, which join the particles of an emitter, and trails, which follow one particle.

mod frame_samples;
pub(crate) mod history;
mod join;
mod matching;
mod plays;
mod point_store;
mod points;
mod recording;
pub(crate) mod ribbons;
mod sample;
mod trail;
pub(crate) mod trail_bands;
pub(crate) mod trails;
pub(crate) mod visible_trails;
pub(crate) mod writer;
