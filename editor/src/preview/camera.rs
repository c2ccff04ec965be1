//! The camera of the viewport.

use motes::file::record::Framing;
use motes::glam::{EulerRot, Quat, Vec2, Vec3};
use motes::render::{Camera, Lens};
use serde::{Deserialize, Serialize};

/// The height that a perspective of 45° shows at a distance of 1.
const HEIGHT_AT_ONE: f32 = 0.828_427;
const MAX_PITCH: f32 = 1.55;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Orbit {
    pub target: [f32; 3],
    pub distance: f32,
    pub yaw: f32,
    pub pitch: f32,
    /// Whether it looks straight at the xy plane, with no perspective.
    pub is_flat: bool,
}

impl Orbit {
    pub const START: Self = Self { target: [0.0, 1.5, 0.0], distance: 7.0, yaw: 0.0, pitch: 0.245, is_flat: false };

    pub fn fitting(framing: Framing, aspect: f32) -> Self {
        let Camera { eye, target, lens, .. } = framing.camera(aspect, if framing.flat { 0.95 } else { 1.2 }, 0.0);
        let distance =
            if let Lens::Orthographic(height) = lens { height / HEIGHT_AT_ONE } else { eye.distance(target) };
        Self { target: target.into(), distance, is_flat: framing.flat, ..Self::START }
    }

    pub fn camera(self) -> Camera {
        let target = Vec3::from(self.target);
        match self.is_flat {
            true => Camera::flat(target.truncate(), self.height()),
            false => Camera::look_at(target + self.rotation() * Vec3::Z * self.distance, target),
        }
    }

    /// How much of the world the picture shows from top to bottom, at the target.
    pub fn height(self) -> f32 {
        self.distance * HEIGHT_AT_ONE
    }

    /// `by` is in heights of the picture, with y down.
    pub fn turn(&mut self, by: Vec2) {
        self.yaw -= 3.0 * by.x;
        self.pitch = (self.pitch + 3.0 * by.y).clamp(-MAX_PITCH, MAX_PITCH);
    }

    /// `by` is as in [`turn`](Self::turn).
    pub fn pan(&mut self, by: Vec2) {
        self.target = (Vec3::from(self.target) + self.rotation() * Vec3::new(-by.x, by.y, 0.0) * self.height()).into();
    }

    pub fn zoom(&mut self, factor: f32) {
        self.distance = (self.distance / factor).clamp(1e-3, 1e6);
    }

    fn rotation(self) -> Quat {
        if self.is_flat { Quat::IDENTITY } else { Quat::from_euler(EulerRot::YXZ, self.yaw, -self.pitch, 0.0) }
    }
}
