//! Streaks, spirals and ripples for slashes, bolts and portals.

use crate::noise::tiling;
use crate::{picture, signed, smoothstep};
use image::RgbaImage;
use motes::glam::{Vec2, Vec3, Vec4, vec2};
use std::f32::consts::TAU;

fn white(alpha: f32) -> Vec4 {
    Vec4::ONE.with_w(alpha)
}

fn grey(level: f32) -> Vec4 {
    Vec3::splat(level).extend(1.0)
}

/// The head is at the left, and the tip of the blade at the top. It is brightest along that edge.
pub fn slash() -> RgbaImage {
    picture(128, 128, |uv| {
        let streak = smoothstep(0.4, 0.75, tiling(uv, [1, 11], 0));
        let body = (1.0 - uv.y).powi(3) * (0.12 + 0.88 * streak);
        let rim = (-(uv.y - 0.04).abs() * 40.0).exp();
        let color = Vec3::new(0.25, 0.55, 1.0).lerp(Vec3::ONE, (rim + 0.5 * body * body).min(1.0));
        color.extend((0.8 * body + rim).min(1.0) * smoothstep(0.0, 0.03, uv.y))
    })
}

/// An erosion mask in which the hilt's side goes first, in long strands.
pub fn streaks() -> RgbaImage {
    picture(128, 128, |uv| grey(0.55 * smoothstep(0.2, 0.8, tiling(uv, [2, 12], 1)) + 0.45 * (1.0 - uv.y)))
}

/// Across a bolt: a white core in a wide blue glow.
pub fn bolt() -> RgbaImage {
    picture(1, 128, |uv| {
        let away = (2.0 * uv.y - 1.0).abs();
        let core = (-(away * 11.0).powi(2)).exp();
        Vec3::new(0.45, 0.55, 1.0).lerp(Vec3::ONE, core).extend(core + 0.1 * (1.0 - away).powi(3))
    })
}

/// The distance from the middle, and the angle in turns.
fn polar(uv: Vec2) -> (f32, f32) {
    let offset = (uv * 2.0 - 1.0) * vec2(1.0, -1.0);
    (offset.length(), offset.to_angle() / TAU)
}

/// Wisps that wind in from a bright rim.
pub fn spiral() -> RgbaImage {
    picture(256, 256, |uv| {
        let (radius, turn) = polar(uv);
        let wound = vec2(turn + 0.55 * radius.max(0.01).ln(), radius);
        let wisps = smoothstep(0.5, 0.85, tiling(wound, [11, 2], 2));
        white(wisps * radius.powi(4) * 1.8 * smoothstep(1.0, 0.85, radius))
    })
}

pub fn clouds() -> RgbaImage {
    picture(128, 128, |uv| grey(smoothstep(0.2, 0.8, tiling(uv, [6, 6], 3))))
}

/// Offsets that twist and pinch a disc, with ripples.
pub fn whirl() -> RgbaImage {
    picture(128, 128, |uv| {
        let (radius, turn) = polar(uv);
        let outward = Vec2::from_angle(turn * TAU);
        let twisted = Vec2::from_angle(2.0 * (1.0 - radius).max(0.0).powi(2)).rotate(outward) * radius.powf(0.8);
        let ripple = 0.05 * (TAU * (4.0 * radius + 3.0 * turn)).sin() * radius;
        signed((twisted - outward * radius + outward * ripple) * 1.6 * smoothstep(1.0, 0.85, radius))
    })
}

/// Offsets that tile.
pub fn haze() -> RgbaImage {
    picture(64, 64, |uv| signed((vec2(tiling(uv, [4, 4], 4), tiling(uv, [4, 4], 5)) - 0.5) * 3.0))
}
