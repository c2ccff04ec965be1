//! The part of the world that a camera sees.

use crate::scaling::viewpoint::normalize_plane;
use glam::{Mat4, Vec3, Vec4};

/// What culling and sorting need to know about a view.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frustum {
    /// The sides of the frustum, with unit normals that point inwards.
    pub planes: [Vec4; 6],
    /// The dot product of this with `(position, 1)` is the distance in front of the camera.
    pub depth: Vec4,
}

impl Frustum {
    /// The same frustum, in the coordinates of another space.
    pub fn seen_from(&self, world_from_own: Mat4) -> Self {
        let plane_in_own = world_from_own.transpose();
        Self {
            planes: self.planes.map(|plane| normalize_plane(plane_in_own * plane)),
            depth: plane_in_own * self.depth,
        }
    }

    /// The same depths, with sides that leave nothing out.
    pub fn unbounded(&self) -> Self {
        Self { planes: [Vec4::W; 6], ..*self }
    }

    /// False only if the box is completely outside the frustum.
    pub fn intersects_box(&self, min: Vec3, max: Vec3) -> bool {
        !self.planes.iter().any(|plane| {
            let innermost_corner = Vec3::select(plane.truncate().cmpge(Vec3::ZERO), max, min);
            plane.dot(innermost_corner.extend(1.0)) < 0.0
        })
    }

    pub fn intersects_sphere(&self, center: Vec3, radius: f32) -> bool {
        self.planes.iter().all(|plane| plane.dot(center.extend(1.0)) >= -radius)
    }
}
