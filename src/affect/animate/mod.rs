//! What changes a particle's look as it lives.

mod curve;
mod fading;
mod over_life;

pub use curve::Curve;
pub use fading::Fading;
pub use over_life::{OverLife, ScaleOverLife, over_life, scale_over_life};
