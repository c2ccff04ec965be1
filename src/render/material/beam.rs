//! The shape of a beam.

use crate::affect::Curve;
use crate::{Error, check};
use glam::{Vec3, Vec4};

/// A band from a particle's `Pos` to its [`BeamEnd`](crate::parts::BeamEnd). Give it to [`beam`](super::material::Material::beam).
///
/// It is as wide as the particle's size. A texture's left edge is at `Pos`.
///
/// ```
/// use motes::parts::BeamEnd;
/// use motes::prelude::*;
/// use motes::render::Beam;
///
/// let bolt = Beam::new().lightning(0.08, 20.0).width([1.0, 0.3]);
/// let material = Material::<Parts![Pos, BeamEnd, Life, Id]>::additive().beam(bolt).size(0.05);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Beam {
    pub(crate) segments: u32,
    pub(crate) bend: [Vec3; 2],
    pub(crate) width: Curve<f32>,
    pub(crate) color: Curve<Vec4>,
    pub(crate) amplitude: f32,
    pub(crate) rate: f32,
    pub(crate) roughness: f32,
}

impl Default for Beam {
    fn default() -> Self {
        Self {
            segments: 64,
            bend: [Vec3::ZERO; 2],
            width: [1.0].into(),
            color: [Vec4::ONE].into(),
            amplitude: 0.0,
            rate: 0.0,
            roughness: 0.5,
        }
    }
}

impl Beam {
    /// A straight beam of even width and colour.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the number of its straight pieces, from 1 to 1,024. The default is 64.
    pub fn segments(self, segments: u32) -> Self {
        Self { segments, ..self }
    }

    /// Makes it a cubic Bézier curve. Its control points are a third of the way from each end, plus these offsets.
    ///
    /// The offsets are in the world, as gravity is, unless the system has an own space.
    pub fn bend(self, near_start: impl Into<Vec3>, near_end: impl Into<Vec3>) -> Self {
        Self { bend: [near_start.into(), near_end.into()], ..self }
    }

    /// Multiplies its width by a curve, from 0 at its start to 1 at its end.
    pub fn width(self, width: impl Into<Curve<f32>>) -> Self {
        Self { width: width.into(), ..self }
    }

    /// Multiplies its colour by a gradient, from 0 at its start to 1 at its end.
    pub fn color(self, color: impl Into<Curve<Vec4>>) -> Self {
        Self { color: color.into(), ..self }
    }

    /// Adds sideways kinks, which change `rate` times in each second of the particle's age. Its ends stay in place.
    ///
    /// The three coarsest kinks reach up to `amplitude` times its length along each axis. Their shape depends on the
    /// system's seed, the particle's `Id` and its age, so it is the same at any frame rate, and in any material.
    pub fn lightning(self, amplitude: f32, rate: f32) -> Self {
        Self { amplitude, rate, ..self }
    }

    /// Sets the reach of each finer level of kinks as a fraction of the one before. The default is 0.5.
    pub fn roughness(self, roughness: f32) -> Self {
        Self { roughness, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check::positive("a beam's number of segments", self.segments as f32)?;
        check::at_most("a beam's number of segments", self.segments as usize, 1024)?;
        self.bend.iter().try_for_each(|&offset| check::finite("a beam's bend", offset))?;
        self.width.check("a beam's width")?;
        self.color.check("a beam's colour")?;
        check::non_negative("the amplitude of lightning", self.amplitude)?;
        check::non_negative("the rate of lightning", self.rate)?;
        check::fraction("the roughness of lightning", self.roughness)
    }
}
