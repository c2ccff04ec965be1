//! The village as triangles: rolling ground, and 500 houses in rows, with a torch at each corner.

use motes::prelude::*;

/// From one house to the next, along x and z. The lanes run along z, and one is at x = 0.
pub const PLOT: Vec2 = vec2(11.0, 9.0);
const PLOTS: [i32; 2] = [20, 25];

/// From the middle of a plot to its torches, and from the ground to their flames.
pub const TORCH: Vec3 = vec3(3.9, 1.9, 2.25);

/// Half the width of a house, the height of its walls, and half its length.
const HOUSE: Vec3 = vec3(2.8, 2.4, 3.0);
const ROOF_SLOPE: f32 = 0.75;
const EAVES: f32 = 0.5;

pub type Triangle = [Vec3; 3];

/// village.wgsl has the same formula.
pub fn ground_height(at: Vec2) -> f32 {
    0.6 * (0.17 * at.x).sin() + 1.1 * (0.09 * at.y).sin()
}

fn on_ground(at: Vec2) -> Vec3 {
    vec3(at.x, ground_height(at), at.y)
}

/// The middle of each floor.
fn houses() -> impl Iterator<Item = Vec3> {
    let plot = |index: i32| vec2((index % PLOTS[0] - PLOTS[0] / 2) as f32, (index / PLOTS[0] - PLOTS[1] / 2) as f32);
    (0..PLOTS[0] * PLOTS[1]).map(move |index| on_ground((plot(index) + 0.5) * PLOT))
}

pub fn torches() -> impl Iterator<Item = Vec3> {
    let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)];
    let torch = |house: Vec3, (x, z): (f32, f32)| on_ground(vec2(house.x + x * TORCH.x, house.z + z * TORCH.z));
    houses().flat_map(move |house| corners.map(|corner| torch(house, corner) + Vec3::Y * TORCH.y))
}

/// Whether a point is between the walls of a house, and under its roof.
pub fn is_indoors(point: Vec3) -> bool {
    let house = on_ground(((vec2(point.x, point.z) / PLOT).floor() + 0.5) * PLOT);
    let inside = point - house;
    // The ridge is sharper than the cells of a height field, so a roof counts as 15 cm thick.
    inside.x.abs() < HOUSE.x && inside.z.abs() < HOUSE.z && inside.y < roof_height(inside.x) - 0.15
}

fn roof_height(x: f32) -> f32 {
    HOUSE.y + (HOUSE.x - x.abs()) * ROOF_SLOPE
}

/// The corners go round anticlockwise.
fn quad([a, b, c, d]: [Vec3; 4]) -> [Triangle; 2] {
    [[a, b, c], [a, c, d]]
}

pub fn ground() -> Vec<Triangle> {
    let corner = |x: i32, z: i32| on_ground(vec2(x as f32, z as f32) * 2.0);
    let cell = |x, z| quad([corner(x, z), corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z)]);
    (-60..60).flat_map(|x| (-60..64).flat_map(move |z| cell(x, z))).collect()
}

/// Each half of a house is the other, turned round.
fn for_each_half(half: &[Triangle]) -> Vec<Triangle> {
    let place = |house: Vec3, side: f32, triangle: &Triangle| triangle.map(|at| house + at * vec3(side, 1.0, side));
    let halves = houses().flat_map(|house| [(house, 1.0), (house, -1.0)]);
    halves.flat_map(|(house, side)| half.iter().map(move |triangle| place(house, side, triangle))).collect()
}

pub fn walls() -> Vec<Triangle> {
    let Vec3 { x, y, z } = HOUSE;
    let side = quad([vec3(x, -1.0, z), vec3(x, -1.0, -z), vec3(x, y, -z), vec3(x, y, z)]);
    let end = quad([vec3(-x, -1.0, z), vec3(x, -1.0, z), vec3(x, y, z), vec3(-x, y, z)]);
    let gable = [vec3(-x, y, z), vec3(x, y, z), vec3(0.0, roof_height(0.0), z)];
    for_each_half(&[&side[..], &end, &[gable]].concat())
}

pub fn roofs() -> Vec<Triangle> {
    let (x, z) = (HOUSE.x + EAVES, HOUSE.z + EAVES);
    let corner = |x: f32, z: f32| vec3(x, roof_height(x), z);
    for_each_half(&quad([corner(0.0, z), corner(x, z), corner(x, -z), corner(0.0, -z)]))
}
