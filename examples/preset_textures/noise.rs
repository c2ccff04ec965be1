//! Noise that can repeat.

use motes::glam::{IVec3, Vec2, Vec3};

/// From 0 to 1.
pub fn hash(cell: IVec3) -> f32 {
    let mix = |bits: u32, word: i32| {
        let mixed = (bits ^ word.cast_unsigned()).wrapping_mul(0x2c1b_3c6d);
        (mixed ^ mixed >> 15).wrapping_mul(0x297a_2d39)
    };
    (cell.to_array().into_iter().fold(0x9e37_79b9, mix) >> 8) as f32 / (1 << 24) as f32
}

/// Smooth noise from 0 to 1, with features one unit across. It repeats after `period`.
pub fn value(at: Vec3, period: IVec3) -> f32 {
    let (cell, t) = (at.floor().as_ivec3(), at.fract_gl());
    let t = t * t * (3.0 - 2.0 * t);
    let corner = |index: i32| {
        let offset = IVec3::new(index & 1, index >> 1 & 1, index >> 2);
        hash((cell + offset).rem_euclid(period)) * (1.0 - (t - offset.as_vec3()).abs()).element_product()
    };
    (0..8).map(corner).sum()
}

/// Four octaves that tile the unit square. The coarsest has so many `cells` along each side.
pub fn tiling(uv: Vec2, cells: [i32; 2], layer: i32) -> f32 {
    let octave = |level: i32| {
        let period = IVec3::new(cells[0] << level, cells[1] << level, 999);
        value((uv * period.truncate().as_vec2()).extend((4 * layer + level) as f32), period) / (1 << level) as f32
    };
    (0..4).map(octave).sum::<f32>() / 1.875
}

/// The distance to the nearest of some points that are about one unit apart. Its hollows are round, as billows are.
pub fn cellular(at: Vec3) -> f32 {
    let first = (at - 0.5).floor().as_ivec3();
    let distance = |index: i32| {
        let cell = first + IVec3::new(index & 1, index >> 1 & 1, index >> 2);
        let jitter = Vec3::from([0, 57, 113].map(|shift| hash(cell + shift)));
        at.distance(cell.as_vec3() + 0.2 + 0.6 * jitter)
    };
    (0..8).map(distance).fold(1.0, f32::min)
}
