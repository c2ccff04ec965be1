//! The same hills as each kind of field.

use motes::affect::{DistanceField, HeightField};
use motes::grid::Grid;
use motes::prelude::*;

fn height_at(at: Vec2) -> f32 {
    0.5 * (0.7 * at.x).sin() + 0.5 * (0.5 * at.y).cos()
}

pub fn heights() -> HeightField {
    HeightField::from_fn([64; 2], Vec2::splat(-8.0)..Vec2::splat(8.0), height_at).unwrap()
}

pub fn distances() -> DistanceField {
    let distance = |at: Vec3| (at.y - height_at(vec2(at.x, at.z))) / 1.1;
    DistanceField::new(Grid::from_fn([32, 16, 32], vec3(-8.0, -2.0, -8.0)..vec3(8.0, 6.0, 8.0), distance).unwrap())
}
