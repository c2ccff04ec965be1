//! The fog of a view.

use crate::{Error, check};
use glam::Vec4;

/// The host's fog, which [`fogged`](super::Material::fogged) materials take on.
///
/// Its colour is linear, and its alpha is the most that it hides. Distances are from the eye, or from the camera's plane
/// in an orthographic view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    color: Vec4,
    falloff: Falloff,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Falloff {
    Linear { start: f32, end: f32 },
    Exponential(f32),
    ExponentialSquared(f32),
}

impl Fog {
    /// It grows evenly from nothing at the distance `start` to all at `end`.
    pub fn linear(color: impl Into<Vec4>, start: f32, end: f32) -> Self {
        Self { color: color.into(), falloff: Falloff::Linear { start, end } }
    }

    /// It leaves `exp(−density × distance)` of a particle's colour.
    pub fn exponential(color: impl Into<Vec4>, density: f32) -> Self {
        Self { color: color.into(), falloff: Falloff::Exponential(density) }
    }

    /// It leaves `exp(−(density × distance)²)` of a particle's colour.
    pub fn exponential_squared(color: impl Into<Vec4>, density: f32) -> Self {
        Self { color: color.into(), falloff: Falloff::ExponentialSquared(density) }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        check::finite("the fog's colour", self.color)?;
        match self.falloff {
            Falloff::Linear { start, end } => check::range("the fog's distances", &(start..end)),
            Falloff::Exponential(density) | Falloff::ExponentialSquared(density) => {
                check::non_negative("the fog's density", density)
            }
        }
    }

    /// `fog` and `fog_falloff` in common.wgsl.
    pub(super) fn uniform(&self) -> [Vec4; 2] {
        let falloff = match self.falloff {
            Falloff::Linear { start, end } => Vec4::new(start, (end - start).max(1e-9).recip(), 0.0, 0.0),
            Falloff::Exponential(density) => Vec4::Z * density,
            Falloff::ExponentialSquared(density) => Vec4::W * density,
        };
        [self.color, falloff]
    }
}
