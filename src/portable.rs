//! Quaternion maths that gives the same bits on every platform.
//!
//! glam adds the same products in another order for each instruction set, and takes sines from the platform.
//! Its feature `scalar-math` would change the host's glam too. Its `Vec3` and `Mat3` are scalar, and need nothing here.

use glam::{Quat, Vec3, Vec4};

pub(crate) fn dot(a: impl Into<Vec4>, b: impl Into<Vec4>) -> f32 {
    let [x, y, z, w] = (a.into() * b.into()).to_array();
    (x + z) + (y + w)
}

pub(crate) fn length(rotation: Quat) -> f32 {
    dot(rotation, rotation).sqrt()
}

pub(crate) fn normalize(rotation: Quat) -> Quat {
    Quat::from_vec4(Vec4::from(rotation) / length(rotation))
}

/// Blends along the shorter arc.
pub(crate) fn lerp(from: Quat, to: Quat, t: f32) -> Quat {
    let to = Vec4::from(to) * dot(from, to).signum();
    normalize(Quat::from_vec4(Vec4::from(from) * (1.0 - t) + to * t))
}

/// The rotation `inner`, and then `outer`.
pub(crate) fn compose(outer: Quat, inner: Quat) -> Quat {
    let ([a, b, c, d], [x, y, z, w]) = (outer.to_array(), inner.to_array());
    Quat::from_xyzw(
        (d * x + a * w) + (b * z - c * y),
        (d * y - a * z) + (b * w + c * x),
        (d * z + a * y) + (c * w - b * x),
        (d * w - a * x) + (-(b * y) - c * z),
    )
}

pub(crate) fn rotate(rotation: Quat, vector: Vec3) -> Vec3 {
    let (axis, w) = (rotation.xyz(), rotation.w);
    vector * (w * w - axis.length_squared()) + axis * (vector.dot(axis) * 2.0) + axis.cross(vector) * (w * 2.0)
}

/// A direction is opposite to +y if `1 + y` is below this.
pub(crate) const OPPOSITE: f32 = 1e-6;

/// The shortest turn from +y to `direction`, which has a length of 1. The turn to -y is about z, as 2D games need.
pub(crate) fn turn_from_y(direction: Vec3) -> Quat {
    let Vec3 { x, y, z } = direction;
    if 1.0 + y < OPPOSITE {
        Quat::from_xyzw(0.0, 0.0, 1.0, 0.0)
    } else {
        normalize(Quat::from_xyzw(z, 0.0, -x, 1.0 + y))
    }
}

/// A rotation by these radians about the fixed x, y and z axes in turn, as an effect file means it.
///
/// Unlike glam's constructors, it gives the same bits on every platform.
pub fn rotation_from_angles(angles: impl Into<Vec3>) -> Quat {
    let [(sin_x, cos_x), (sin_y, cos_y), (sin_z, cos_z)] = (angles.into() * 0.5).to_array().map(libm::sincosf);
    let z_after_x = Vec4::new(sin_x * cos_z, sin_x * sin_z, cos_x * sin_z, cos_x * cos_z);
    let [x, y, z, w] = z_after_x.to_array();
    Quat::from_vec4(z_after_x * cos_y + Vec4::new(-z, w, -x, y) * sin_y)
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::EulerRot;

    #[test]
    fn it_agrees_with_glam_apart_from_rounding() {
        let turns = [Vec3::new(0.3, -1.1, 2.0), Vec3::new(-2.9, 0.4, 0.7), Vec3::new(1.0, 4.0, -0.2), Vec3::ZERO];
        let rotations = turns.map(rotation_from_angles);
        for (turn, a) in turns.into_iter().zip(rotations) {
            assert!(a.abs_diff_eq(Quat::from_euler(EulerRot::XYZEx, turn.x, turn.y, turn.z), 1e-6));
            assert!(normalize(a * 3.0).abs_diff_eq(a, 1e-6));
            for (vector, b) in turns.into_iter().zip(rotations) {
                assert!(compose(a, b).abs_diff_eq(a * b, 1e-6));
                assert!(rotate(a, vector).abs_diff_eq(a * vector, 1e-5));
                assert!(lerp(a, b, 0.3).abs_diff_eq(a.lerp(b, 0.3), 1e-6));
            }
        }
    }
}
