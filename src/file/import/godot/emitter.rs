//! What the parts of the translation need to know about one particle node.

use super::properties::Properties;
use super::tree::Placement;
use crate::file::error::Result;
use crate::file::import::number::{number, numbers, tidy, vector};
use crate::file::import::system::System;
use glam::{Mat3, Vec3};

pub struct Emitter {
    pub node: Properties,
    /// Where the motion is: the process material, or a CPU node itself.
    pub process: Properties,
    pub is_gpu: bool,
    /// Whether it is a 2D node.
    pub is_flat: bool,
    /// Whether its particles follow the node. Only then do the node's axes act on their forces and sizes.
    pub is_local: bool,
    /// Its `speed_scale`.
    pub pace: f32,
    /// In Godot's seconds, which run at that pace.
    pub lifetime: f32,
    /// -1 if y must be turned over, and otherwise 1.
    pub y: f32,
    pub pose: Pose,
}

/// A node's transform, with y up.
pub struct Pose {
    position: Vec3,
    pub rotation: Mat3,
    /// Only x can be negative.
    pub scale: Vec3,
}

impl Pose {
    pub fn new(placement: &Placement, y: f32) -> Self {
        let flip = Mat3::from_diagonal(Vec3::new(1.0, y, 1.0));
        let basis = flip * Mat3::from(placement.transform.matrix3) * flip;
        let hand = if basis.determinant() < 0.0 { -1.0 } else { 1.0 };
        let scale = Vec3::new(hand * basis.x_axis.length(), basis.y_axis.length(), basis.z_axis.length());
        let rotation = basis * Mat3::from_diagonal(scale.recip());
        let rotation = if rotation.is_finite() { rotation } else { Mat3::IDENTITY };
        Self { position: flip * Vec3::from(placement.transform.translation), rotation, scale: scale.map(tidy) }
    }

    /// The degrees about x, y and z in turn.
    pub fn angles(&self) -> Vec3 {
        let Mat3 { x_axis, y_axis, z_axis } = self.rotation;
        let pitch = libm::atan2f(-x_axis.z, libm::hypotf(x_axis.x, x_axis.y));
        // With x along z, the turns about those two are about the same line.
        let [roll, yaw] = match x_axis.z.abs() < 0.999_999 {
            true => [libm::atan2f(y_axis.z, z_axis.z), libm::atan2f(x_axis.y, x_axis.x)],
            false => [0.0, libm::atan2f(-y_axis.x, y_axis.y)],
        };
        Vec3::new(roll, pitch, yaw).map(|angle| (angle.to_degrees() * 1e3).round() / 1e3)
    }

    pub fn set_on_emitters(&self, system: &mut System) {
        if self.position != Vec3::ZERO {
            system.set_on_emitters("position", vector(self.position));
        }
        match self.angles().to_array() {
            [0.0, 0.0, 0.0] => {}
            [0.0, 0.0, angle] => system.set_on_emitters("rotation", number(angle)),
            angles => system.set_on_emitters("rotation", numbers(angles)),
        }
    }
}

impl Emitter {
    /// From Godot's axes to those with y up. In 2D it also flattens.
    pub fn flip(&self) -> Vec3 {
        Vec3::new(1.0, self.y, if self.is_flat { 0.0 } else { 1.0 })
    }

    /// Whether particles keep to the xy plane by Godot's rules for 2D.
    pub fn is_planar(&self) -> Result<bool> {
        Ok(self.process.flag("particle_flag_disable_z")? || self.is_flat && !self.is_gpu)
    }

    /// The scale of the particles themselves.
    pub fn particle_scale(&self) -> Vec3 {
        if self.is_local { self.pose.scale } else { Vec3::ONE }
    }

    /// What the node multiplies a length by, where that has no direction.
    pub fn length_unit(&self) -> f32 {
        let scale = self.particle_scale().abs();
        if self.is_flat { scale.x.midpoint(scale.y) } else { scale.element_sum() / 3.0 }
    }

    /// A vector of the space in which Godot steps the particles, in the effect's space.
    pub fn to_effect(&self, vector: Vec3) -> Vec3 {
        if self.is_local { self.pose.rotation * (vector * self.flip() * self.pose.scale) } else { vector * self.flip() }
    }
}
