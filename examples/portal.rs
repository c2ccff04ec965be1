//! A portal in a ring of stones, which twists the forest behind it.
//!
//! The effect is `presets/portal.ron`. One quad distorts the scene, which the canvas copies for it. Over that go eroding
//! spirals, and sparks with trails.

mod harness;

use harness::{Result, Scenery, play_preset, rock};
use motes::prelude::*;
use std::f32::consts::TAU;

const CENTER: Vec3 = vec3(0.0, 1.75, 0.0);
const STONES: u32 = 17;

fn main() -> Result {
    let stone = |index: u32| {
        let turn = Quat::from_rotation_z(TAU * index as f32 / STONES as f32);
        (CENTER + turn * Vec3::X * 1.88, vec3(0.62, 0.95, 0.7), turn * Quat::from_rotation_y(index as f32))
    };
    let mut scenery = Scenery::new([0.02, 0.05, 0.14], [0.6, 0.36, 0.3], 45.0, 0.6)
        .light([0.35, 0.3, 0.35], [0.07, 0.09, 0.15])
        .ground([0.07, 0.1, 0.07])?
        .firs(120, 12.0..40.0, 5.5, [0.04, 0.09, 0.06])?
        .props(&rock()?, [0.12, 0.125, 0.12], (0..STONES).map(stone))?;
    scenery.lamp(CENTER + Vec3::Z * 0.7, vec3(3.0, 2.2, 9.0));

    let camera = Camera::look_at([2.0, 1.6, 6.0], CENTER);
    play_preset(("portal", camera, 1.0), scenery.stage, CENTER, move |portal, moment| {
        portal.step(moment.dt)?;
        moment.draw_among(&scenery, portal.draws())
    })
}
