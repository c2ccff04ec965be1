//! A position, a rotation and a scale.

use crate::{Error, check, portable};
use glam::{Affine3A, Mat4, Quat, Vec2, Vec3};

/// The position, rotation and scale of an emitter.
///
/// These types convert to a pose: `Vec2`, `Vec3`, `[f32; 2]`, `[f32; 3]`, `(Vec3, Quat)`, `Affine3A` and `Mat4`.
/// A matrix loses its shear. One pose within another keeps the shear that they make together.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pose {
    /// Its origin.
    pub position: Vec3,
    /// Its rotation. It does not have to be normalised.
    pub rotation: Quat,
    /// Its scale along its own axes. A negative scale mirrors it.
    ///
    /// Particle sizes are multiplied by the median of the three, so a 2D game can leave z at 1.
    pub scale: Vec3,
}

impl Pose {
    /// At the origin, with no rotation and a scale of 1.
    pub const IDENTITY: Self = Self { position: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    /// This pose with its rotation normalised, if it is valid.
    pub(crate) fn checked(self) -> Result<Self, Error> {
        check::finite("a pose's position", self.position)?;
        check::finite("a pose's rotation", self.rotation)?;
        check::finite("a pose's scale", self.scale)?;
        check::positive("the length of a pose's rotation", portable::length(self.rotation))?;
        Ok(Self { rotation: portable::normalize(self.rotation), ..self })
    }
}

impl Default for Pose {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl From<Vec3> for Pose {
    fn from(position: Vec3) -> Self {
        Self { position, ..Self::IDENTITY }
    }
}

impl From<[f32; 3]> for Pose {
    fn from(position: [f32; 3]) -> Self {
        Vec3::from(position).into()
    }
}

impl From<Vec2> for Pose {
    fn from(position: Vec2) -> Self {
        position.extend(0.0).into()
    }
}

impl From<[f32; 2]> for Pose {
    fn from(position: [f32; 2]) -> Self {
        Vec2::from(position).into()
    }
}

impl From<(Vec3, Quat)> for Pose {
    fn from((position, rotation): (Vec3, Quat)) -> Self {
        Self { position, rotation, scale: Vec3::ONE }
    }
}

impl From<Affine3A> for Pose {
    fn from(transform: Affine3A) -> Self {
        let (scale, rotation, position) = transform.to_scale_rotation_translation();
        // A matrix that flattens an axis has no rotation to recover.
        Self { position, rotation: if rotation.is_finite() { rotation } else { Quat::IDENTITY }, scale }
    }
}

impl From<Mat4> for Pose {
    fn from(transform: Mat4) -> Self {
        Affine3A::from_mat4(transform).into()
    }
}
