//! Textures made in code.

use motes::Error;
use motes::glam::{UVec2, Vec2, Vec3};
use motes::render::Texture;

/// Cloudy noise from about 0.2 to 0.8, with features about one unit across.
pub fn noise(at: Vec2) -> f32 {
    let corner = |cell: UVec2| {
        let mixed = cell.x.wrapping_mul(0x2c1b_3c6d) ^ cell.y.wrapping_mul(0x297a_2d39);
        ((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 8) as f32 / (1 << 24) as f32
    };
    let octave = |at: Vec2| {
        let (cell, t) = ((at.floor() + 65_536.0).as_uvec2(), at.fract_gl());
        let t = t * t * (3.0 - 2.0 * t);
        let row = |cell: UVec2| corner(cell) * (1.0 - t.x) + corner(cell + UVec2::X) * t.x;
        row(cell) * (1.0 - t.y) + row(cell + UVec2::Y) * t.y
    };
    let turn = Vec2::from_angle(0.9) * 2.0;
    let (mut sum, mut at) = (0.0, at);
    for weight in [0.48, 0.27, 0.16, 0.09] {
        sum += weight * octave(at);
        at = turn.rotate(at) + 7.3;
    }
    sum
}

/// A 4 × 4 flipbook of one ragged puff that churns, for smoke and flame.
pub fn puffs() -> Result<Texture, Error> {
    Texture::from_fn(512, 512, |uv| {
        let (cell, offset) = ((uv * 4.0).floor(), (uv * 4.0).fract_gl() * 2.0 - 1.0);
        let phase = Vec2::from_angle((cell.x + 4.0 * cell.y) / 16.0 * std::f32::consts::TAU);
        let warp = Vec2::new(noise(offset * 1.5 + phase), noise(offset * 1.5 + phase.perp() + 9.0));
        let billow = noise(offset * 3.0 + warp * 2.0);
        let inside = (1.0 - offset.length_squared()).max(0.0);
        let density = (inside * (2.6 * billow - 0.15) - 0.2).clamp(0.0, 1.0);
        Vec3::splat((2.2 * billow - 0.35).clamp(0.15, 1.0)).extend(density * density * (3.0 - 2.0 * density))
    })
}
