//! The camera as it is seen from an own space.
//!
//! The vertex shader builds each quad in that space, and then applies the pose. So the picture is the exact image of
//! the unposed one, even under a mirror or an uneven scale.

use super::view::ViewUniform;
use crate::emit::transform::PLANAR_TOLERANCE;
use crate::emit::world_pose::WorldPose;
use crate::sim::space::OwnSpace;
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};

/// `motes_OwnView` in common.wgsl.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct OwnViewUniform {
    world_from_own: Mat4,
    /// The columns of the matrix that takes normals into the world.
    normal_axes: [Vec4; 3],
    eye: Vec4,
    right: Vec3,
    pixel: f32,
    up: Vec3,
    handedness: f32,
}

impl OwnViewUniform {
    pub fn new(view: &ViewUniform, space: OwnSpace) -> Self {
        let to_own = space.to_own();
        let pose = WorldPose::from(space.0).inner;
        let unscaled = Mat3::from_quat(pose.rotation) * Mat3::from_diagonal(Vec3::new(pose.hand(), 1.0, 1.0));

        // As in world space, sprites turn only with a pose that keeps the xy plane.
        let is_planar = unscaled.z_axis.truncate().length_squared() < 4.0 * PLANAR_TOLERANCE;
        let sprite_x = if is_planar { unscaled.x_axis.truncate() } else { Vec2::X * pose.hand() };
        let sprite_y = if is_planar { unscaled.y_axis.truncate() } else { Vec2::Y };
        let own_axis =
            |on_screen: Vec2| unscaled.transpose() * (view.right * on_screen.x + view.up * on_screen.y).truncate();

        let eye = view.eye.truncate();
        let own_eye = if view.eye.w == 0.0 { to_own.matrix() * eye } else { to_own.point(eye) };
        Self {
            world_from_own: space.world_from_own(),
            normal_axes: [0, 1, 2].map(|axis| (to_own.matrix().row(axis) * pose.size()).extend(0.0)),
            eye: own_eye.extend(view.eye.w),
            right: own_axis(sprite_x),
            pixel: if pose.size() > 1e-12 { view.pixel / pose.size() } else { 0.0 },
            up: own_axis(sprite_y),
            handedness: view.handedness * pose.hand() * sprite_x.perp_dot(sprite_y).signum(),
        }
    }
}
