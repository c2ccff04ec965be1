//! Where a camera is, and what it sees.

use glam::{Mat4, Vec3, Vec4};

/// A camera, as far as scaling needs to know it. A renderer's `View` converts to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    pub(super) position: Vec3,
    pub(super) planes: [Vec4; 6],
}

impl Viewpoint {
    /// The camera with these matrices. The projection is onto wgpu's depth range of 0 to 1, either way round.
    pub fn new(view: Mat4, projection: Mat4) -> Self {
        Self { position: view.inverse().w_axis.truncate(), planes: frustum_planes(projection * view) }
    }

    /// One that sees in all directions, as a player on a server does.
    pub fn at(position: impl Into<Vec3>) -> Self {
        Self { position: position.into(), planes: [Vec4::W; 6] }
    }
}

/// The sides of a frustum, with unit normals that point inwards.
pub(crate) fn frustum_planes(clip_from_world: Mat4) -> [Vec4; 6] {
    let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_world.row(row));
    [w + x, w - x, w + y, w - y, z, w - z].map(normalize_plane)
}

/// A plane with no normal, such as the far plane of an infinite projection, becomes one that culls nothing.
pub(crate) fn normalize_plane(plane: Vec4) -> Vec4 {
    Some(plane / plane.truncate().length()).filter(|plane| plane.is_finite()).unwrap_or(Vec4::W)
}
