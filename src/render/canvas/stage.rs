//! The background, light and film of a canvas.

use crate::render::{Fog, Light};
use glam::Vec3;

/// How a [`Canvas`](crate::render::Canvas) turns light into a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Film {
    /// Blends in linear light with no upper limit, then adds bloom and shifts bright colours towards white.
    /// [`Film::hdr`] makes one.
    #[non_exhaustive]
    Hdr {
        /// The factor that multiplies all light.
        exposure: f32,
        /// The fraction of the light that spreads into a glow, from 0 to 1.
        bloom: f32,
    },
    /// Blends 8-bit sRGB numbers and shows them unchanged, as most 2D engines do.
    Plain,
}

impl Film {
    /// [`Film::Hdr`] with this exposure and bloom.
    pub const fn hdr(exposure: f32, bloom: f32) -> Self {
        Self::Hdr { exposure, bloom }
    }
}

/// The background, light and film of a [`Canvas`](crate::render::Canvas).
///
/// ```
/// use motes::render::{Film, Stage};
///
/// let dusk = Stage::default().background([0.01, 0.01, 0.04], [0.2, 0.06, 0.03]).film(Film::hdr(1.5, 0.1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
#[non_exhaustive]
pub struct Stage {
    /// The background's linear colour at the top of the picture and at the bottom.
    pub background: [Vec3; 2],
    /// The light on meshes and on lit materials.
    pub light: Light,
    /// The fog on fogged materials.
    pub fog: Option<Fog>,
    /// How light becomes a picture.
    pub film: Film,
}

impl Stage {
    /// Sets the background's linear colour at the top of the picture and at the bottom.
    pub fn background(self, top: impl Into<Vec3>, bottom: impl Into<Vec3>) -> Self {
        Self { background: [top.into(), bottom.into()], ..self }
    }

    /// Sets the light on meshes and on lit materials.
    pub fn light(self, light: Light) -> Self {
        Self { light, ..self }
    }

    /// Sets the fog on fogged materials.
    pub fn fog(self, fog: Fog) -> Self {
        Self { fog: Some(fog), ..self }
    }

    /// Sets how light becomes a picture.
    pub fn film(self, film: Film) -> Self {
        Self { film, ..self }
    }
}

impl Default for Stage {
    /// A night sky, and a little bloom.
    fn default() -> Self {
        Self {
            background: [Vec3::new(0.001, 0.0015, 0.004), Vec3::new(0.005, 0.007, 0.016)],
            light: Light::default(),
            fog: None,
            film: Film::hdr(1.0, 0.15),
        }
    }
}
