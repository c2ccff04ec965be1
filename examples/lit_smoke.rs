//! An oil fire at sunset, whose smoke is lit by the low sun, by the sky and by the fire below it.
//!
//! The effect is `presets/lit_smoke.ron`. Its smoke has six-way maps with an emission channel, and motion vectors between
//! its sixteen frames. It shares a sort group with the flames and the embers, so they pass through one another.

mod harness;

use harness::{Result, Scenery, play_preset, rock};
use motes::prelude::*;
use motes::render::{Fog, Light, PointLight};

const HORIZON: [f32; 3] = [0.5, 0.27, 0.17];

fn main() -> Result {
    let stone = |index: u32| {
        let turn = Quat::from_rotation_y(index as f32 * 0.48);
        (turn * vec3(1.15, 0.08, 0.0), Vec3::splat(0.5 + 0.3 * (index as f32 * 0.618).fract()), turn)
    };
    let mut scenery = Scenery::new([0.05, 0.09, 0.22], HORIZON, 60.0, 0.5)
        .ground([0.06, 0.06, 0.04])?
        .firs(160, 16.0..60.0, 6.0, [0.03, 0.05, 0.03])?
        .props(&rock()?, [0.12, 0.11, 0.1], (0..13).map(stone))?;
    scenery.stage.light = Light::new([-1.0, 0.3, -0.1], [4.5, 2.4, 1.1], [0.14, 0.22, 0.48]);
    scenery.stage.light.points[0] = PointLight::new([0.1, 1.0, 0.4], [14.0, 4.5, 0.9], 9.0);
    scenery.stage.light.points[0].radius = 1.2;
    let stage = scenery.stage.fog(Fog::exponential_squared(Vec3::from(HORIZON).extend(1.0), 1.0 / 60.0));

    let camera = Camera::look_at([1.5, 1.7, 11.5], [2.0, 3.7, 0.0]);
    play_preset(("lit_smoke", camera, 1.0), stage, Vec3::ZERO, move |fire, moment| {
        fire.step(moment.dt)?;
        moment.draw_among(&scenery, fire.draws())
    })
}
