//! A flipbook of a puff that swells, cools and thins, lit from six sides.
//!
//! Each frame is a volume of densities. Light is followed through it along each axis, and then seen from the front.

use crate::noise::cellular;
use crate::{picture, signed, smoothstep};
use image::RgbaImage;
use motes::glam::{Vec2, Vec3, Vec4, vec2, vec3, vec4};

const COLUMNS: usize = 4;
const SIDE: usize = 96;

/// The puff grows by this factor in each frame. lit_smoke.ron has the strength of motion that follows from it.
const GROWTH: f32 = 1.02;

/// The optical depth of a whole side at full density.
const THICKNESS: f32 = 20.0;

/// The two six-way maps and the motion vectors.
pub fn maps() -> [RgbaImage; 3] {
    let frames = Vec::from_iter((0..COLUMNS * COLUMNS).map(render));
    let map = |which: usize| {
        let side = (COLUMNS * SIDE) as u32;
        picture(side, side, |uv| {
            let [x, y] = (uv * side as f32).to_array().map(|texel| texel as usize);
            frames[y / SIDE * COLUMNS + x / SIDE][y % SIDE * SIDE + x % SIDE][which]
        })
    };
    let outward = |uv: Vec2| signed(((uv * COLUMNS as f32).fract_gl() * 2.0 - 1.0) * vec2(1.0, -1.0));
    [map(0), map(1), picture(64, 64, outward)]
}

/// The density and the heat at a point, from -1 to 1 along each axis.
fn sample(at: Vec3, frame: usize) -> Vec2 {
    let age = frame as f32 / (COLUMNS * COLUMNS - 1) as f32;
    let own = at * GROWTH.powi((COLUMNS * COLUMNS - 1 - frame) as i32);
    if own.length() > 1.0 {
        return Vec2::ZERO;
    }
    let drift = vec3(0.0, 0.0, 0.5 * age);
    let hollows = [(2.1, 0.42), (4.7, 0.2), (10.3, 0.1 + 0.05 * age), (21.0, 0.04 + 0.04 * age)];
    let hollow: f32 = hollows.iter().map(|(scale, depth)| depth * cellular(own * *scale + drift + *scale)).sum();
    let depth = 1.13 - own.length() - hollow;
    let density = smoothstep(0.0, 0.06 + 0.2 * age, depth) * smoothstep(1.0, 0.9, own.length()) * (1.0 - 0.6 * age);
    vec2(density, smoothstep(0.02, 0.22, depth - 0.75 * age) * (1.0 - age))
}

/// For each texel, the two maps.
fn render(frame: usize) -> Vec<[Vec4; 2]> {
    // x runs right, y down, and z away from the viewer.
    let strides = [1, SIDE, SIDE * SIDE];
    let center =
        |index: usize| Vec3::from(strides.map(|stride| (index / stride % SIDE) as f32 + 0.5)) * 2.0 / SIDE as f32 - 1.0;
    let voxels = Vec::from_iter((0..SIDE.pow(3)).map(|index| sample(center(index), frame)));
    let depth = |index: usize| voxels[index].x * THICKNESS / SIDE as f32;

    // The optical depth from each voxel to the low side of each axis, and to the high side.
    let depths = strides.map(|stride| {
        let mut both = vec![[0.0; 2]; voxels.len()];
        for first in (0..voxels.len()).filter(|index| index / stride % SIDE == 0) {
            let line = || (0..SIDE).map(move |step| first + step * stride);
            let (mut before, whole) = (0.0, line().map(depth).sum::<f32>());
            for index in line() {
                both[index] = [before, whole - before - depth(index)];
                before += depth(index);
            }
        }
        both
    });
    // The second term stands for light that has been scattered many times.
    let light = |depth: f32| 0.85 * (-1.5 * depth).exp() + 0.15 * (-0.3 * depth).exp();

    let texel = |first: usize| {
        // Texels that see nothing are fully lit, as the thin edge beside them is.
        let (mut sums, mut opacity) = ([vec4(1e-4, 1e-4, 1e-4, 0.0); 2], 1e-4);
        for index in (0..SIDE).map(|z| first + z * strides[2]) {
            let [[left, right], [top, bottom], [front, back]] = depths.each_ref().map(|both| both[index]);
            let weight = (-front).exp() * (1.0 - (-depth(index)).exp());
            sums[0] += vec3(right, top, back).map(light).extend(0.0) * weight;
            sums[1] += vec3(left, bottom, front).map(light).extend(voxels[index].y) * weight;
            opacity += weight;
        }
        [(sums[0] / opacity).with_w(opacity), sums[1] / opacity]
    };
    (0..SIDE * SIDE).map(texel).collect()
}
