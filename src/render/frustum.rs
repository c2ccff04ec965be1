//! The part of the world that a camera sees.

use glam::{Vec3, Vec4};

/// What culling and sorting need to know of a view.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frustum {
    /// The sides of the frustum, with unit normals that point inwards.
    pub planes: [Vec4; 6],
    /// Its dot product with `(position, 1)` is the distance in front of the camera.
    pub depth: Vec4,
}

impl Frustum {
    /// False only if the box is wholly outside the frustum.
    pub fn sees_box(&self, min: Vec3, max: Vec3) -> bool {
        !self.planes.iter().any(|plane| {
            let deepest = Vec3::select(plane.truncate().cmpge(Vec3::ZERO), max, min);
            plane.dot(deepest.extend(1.0)) < 0.0
        })
    }

    pub fn sees_sphere(&self, center: Vec3, radius: f32) -> bool {
        self.planes.iter().all(|plane| plane.dot(center.extend(1.0)) >= -radius)
    }
}
