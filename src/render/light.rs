//! The lights of a view.

use crate::{Error, check};
use glam::{Vec3, Vec4};

/// One directional light, an ambient light and a few point lights, in linear colour.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// The direction from the scene towards the light, of any length.
    pub towards: Vec3,
    /// The colour that the directional light adds to a white surface that faces it.
    pub color: Vec3,
    /// The colour that the ambient light adds to every white surface.
    pub ambient: Vec3,
    /// The point lights. They are all [`OFF`](PointLight::OFF) at first.
    pub points: [PointLight; Self::MAX_POINTS],
}

impl Light {
    /// How many point lights a view can have.
    pub const MAX_POINTS: usize = 8;

    /// A directional light with this `color`, and an `ambient` light. `towards` points from the scene to the light.
    pub fn new(towards: impl Into<Vec3>, color: impl Into<Vec3>, ambient: impl Into<Vec3>) -> Self {
        let points = [PointLight::OFF; Self::MAX_POINTS];
        Self { towards: towards.into(), color: color.into(), ambient: ambient.into(), points }
    }
}

impl Default for Light {
    fn default() -> Self {
        Self::new([0.4, 0.8, 0.5], [0.8; 3], [0.2; 3])
    }
}

/// A light that shines from one point, such as a fire.
///
/// At a distance `d`, a white surface that faces it gets `color × (1 − (d / range)⁴)² / max(d, radius)²`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointLight {
    /// Where it is.
    pub position: Vec3,
    /// About the colour that it adds at a distance of 1.
    pub color: Vec3,
    /// It lights nothing beyond this distance.
    pub range: f32,
    /// It gets no brighter within this distance, so particles that pass through it do not flash. The default is 0.1.
    pub radius: f32,
}

impl PointLight {
    /// It lights nothing, and costs nothing.
    pub const OFF: Self = Self { position: Vec3::ZERO, color: Vec3::ZERO, range: 0.0, radius: 0.1 };

    /// A light with the default radius.
    pub fn new(position: impl Into<Vec3>, color: impl Into<Vec3>, range: f32) -> Self {
        Self { position: position.into(), color: color.into(), range, ..Self::OFF }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        check::finite("a point light's position", self.position)?;
        check::finite("a point light's colour", self.color)?;
        check::non_negative("a point light's range", self.range)?;
        check::non_negative("a point light's radius", self.radius)
    }

    pub(super) fn is_on(&self) -> bool {
        self.range > 0.0 && self.color != Vec3::ZERO
    }

    /// `motes_PointLight` in common.wgsl.
    pub(super) fn uniform(&self) -> [Vec4; 2] {
        let squared = |length: f32| (length * length).max(1e-12);
        [self.position.extend(squared(self.range)), self.color.extend(squared(self.radius))]
    }
}
