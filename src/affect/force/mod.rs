//! Affectors that change velocity or move particles.

mod accelerate;
mod advance;
mod approach;
mod attractor;
mod center;
mod curl_noise;
mod drag;
mod falloff;
mod gravity;
mod lifelong;
mod mass;
mod orbit;
mod speed_limit;
mod spiral;
mod swirl;
mod varied_swirl;
mod vector_field;
mod vortex;

pub use accelerate::Accelerate;
pub use advance::Advance;
pub use approach::Approach;
pub use attractor::Attractor;
pub use curl_noise::CurlNoise;
pub use drag::Drag;
pub use falloff::Falloff;
pub use gravity::Gravity;
pub use mass::{Force, Wind};
pub use orbit::Orbit;
pub use speed_limit::SpeedLimit;
pub use spiral::Spiral;
pub use swirl::Swirl;
pub use varied_swirl::VariedSwirl;
pub use vector_field::VectorField;
pub use vortex::Vortex;
