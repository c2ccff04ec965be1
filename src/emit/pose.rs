//! A position, a rotation and a scale.

use crate::{Error, check};
use glam::{Affine3A, Mat3, Mat4, Quat, Vec2, Vec3};

/// The position, rotation and scale of an emitter.
///
/// These types convert to a pose: `Vec2`, `Vec3`, `[f32; 2]`, `[f32; 3]`, `(Vec3, Quat)`, `Affine3A` and `Mat4`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pose {
    /// Its origin.
    pub position: Vec3,
    /// Its rotation. It does not have to be normalised.
    pub rotation: Quat,
    /// Its scale along its own axes.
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
        check::positive("the length of a pose's rotation", self.rotation.length())?;
        Ok(Self { rotation: self.rotation.normalize(), ..self })
    }

    /// The world pose of something that has this pose within `parent`.
    pub(crate) fn within(self, parent: Option<Self>) -> Self {
        parent.map_or(self, |parent| Self {
            position: parent.position + parent.rotation * (parent.scale * self.position),
            rotation: parent.rotation * self.rotation,
            scale: parent.scale * self.scale,
        })
    }

    pub(crate) fn lerp(self, other: Self, t: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, t),
            rotation: self.rotation.lerp(other.rotation, t),
            scale: self.scale.lerp(other.scale, t),
        }
    }

    /// The factor for particle sizes: the median of the three scales.
    pub(crate) fn size(self) -> f32 {
        let Vec3 { x, y, z } = self.scale.abs();
        x.min(y).max(x.max(y).min(z))
    }

    /// The linear map from vectors placed by `self` to those placed by `other`. A flattened axis is left unscaled.
    pub(crate) fn change_to(self, other: Self) -> Mat3 {
        let ratio = Vec3::from(std::array::from_fn(|axis| ratio(self.scale[axis], other.scale[axis])));
        Mat3::from_quat(other.rotation) * Mat3::from_diagonal(ratio) * Mat3::from_quat(self.rotation.conjugate())
    }
}

/// The factor from one scale to another, or 1 if the first is zero.
pub(crate) fn ratio(from: f32, to: f32) -> f32 {
    if from.abs() > 1e-12 { to / from } else { 1.0 }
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
