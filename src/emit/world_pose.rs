//! An emitter's pose within the pose of its system.
//!
//! An uneven scale around a rotation is a shear, which one [`Pose`] cannot hold. So the two levels are kept apart.

use super::Pose;
use crate::portable;
use glam::{Quat, Vec3};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct WorldPose {
    pub position: Vec3,
    /// The emitter's own, which is applied first.
    pub inner: RotationScale,
    /// That of the system.
    pub outer: RotationScale,
}

/// A pose without its position. Only the x of its scale can be negative, and that means a mirror.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RotationScale {
    pub rotation: Quat,
    pub scale: Vec3,
}

impl WorldPose {
    pub const IDENTITY: Self =
        Self { position: Vec3::ZERO, inner: RotationScale::IDENTITY, outer: RotationScale::IDENTITY };

    pub fn new(pose: Pose, parent: Option<Pose>) -> Self {
        let inner = RotationScale::of(pose);
        match parent {
            None => Self { position: pose.position, inner, outer: RotationScale::IDENTITY },
            Some(parent) => Self {
                position: parent.position + portable::rotate(parent.rotation, parent.scale * pose.position),
                inner,
                outer: RotationScale::of(parent),
            },
        }
    }

    /// Whether one of the levels is mirrored in `self` and not in `other`, or the reverse.
    ///
    /// Two such poses cannot be interpolated.
    pub fn changes_mirroring(&self, other: &Self) -> bool {
        self.inner.hand() != other.inner.hand() || self.outer.hand() != other.outer.hand()
    }

    pub fn lerp(&self, other: &Self, t: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, t),
            inner: self.inner.lerp(other.inner, t),
            outer: self.outer.lerp(other.outer, t),
        }
    }
}

impl From<Pose> for WorldPose {
    fn from(pose: Pose) -> Self {
        Self::new(pose, None)
    }
}

impl RotationScale {
    pub const IDENTITY: Self = Self { rotation: Quat::IDENTITY, scale: Vec3::ONE };

    /// Negating two axes is the same as a half turn about the third.
    fn of(Pose { rotation, scale, .. }: Pose) -> Self {
        let (half_turn, signs) = match (scale.y < 0.0, scale.z < 0.0) {
            (false, false) => return Self { rotation, scale },
            (true, true) => (Vec3::X, Vec3::new(1.0, -1.0, -1.0)),
            (false, true) => (Vec3::Y, Vec3::new(-1.0, 1.0, -1.0)),
            (true, false) => (Vec3::Z, Vec3::new(-1.0, -1.0, 1.0)),
        };
        Self { rotation: portable::compose(rotation, Quat::from_vec4(half_turn.extend(0.0))), scale: scale * signs }
    }

    /// Its handedness: -1 if it is mirrored, and otherwise 1.
    pub fn hand(self) -> f32 {
        if self.scale.x < 0.0 { -1.0 } else { 1.0 }
    }

    /// The factor for particle sizes: the median of the three scales.
    pub fn size(self) -> f32 {
        let Vec3 { x, y, z } = self.scale.abs();
        x.min(y).max(x.max(y).min(z))
    }

    fn lerp(self, other: Self, t: f32) -> Self {
        if self == other {
            return self;
        }
        Self { rotation: portable::lerp(self.rotation, other.rotation, t), scale: self.scale.lerp(other.scale, t) }
    }
}
