//! Moving the camera about its target.

use motes::glam::{Quat, Vec2, Vec3};
use motes::render::{Camera, Lens};

pub fn orbit(camera: &mut Camera, turn: Vec2) {
    let arm = camera.eye - camera.target;
    let yaw = arm.x.atan2(arm.z) - turn.x;
    let pitch = ((arm.y / arm.length()).asin() + turn.y).clamp(-1.5, 1.5);
    camera.eye = camera.target + Quat::from_rotation_y(yaw) * Quat::from_rotation_x(-pitch) * Vec3::Z * arm.length();
}

pub fn zoom(camera: &mut Camera, amount: f32) {
    match &mut camera.lens {
        Lens::Orthographic(height) => *height *= (-amount).exp(),
        _ => camera.eye = camera.target + ((camera.eye - camera.target) * (-amount).exp()).clamp_length(0.1, 1e4),
    }
}
