//! A coil that strikes at a wandering point on the ground.
//!
//! The effect is `presets/lightning.ron`. Each bolt is one particle that is drawn as a beam, whose kinks come from its id
//! and its age. The game sets only the parameter `target`.

mod harness;

use harness::{Result, Scenery, lathe, noise, play_preset, rock};
use motes::prelude::*;

const TOP: Vec3 = vec3(-2.4, 2.3, 0.0);

fn main() -> Result {
    let rings = (0..7).flat_map(|ring| {
        [(0.1, 0.0), (0.26, -0.07), (0.1, -0.14)].map(|(radius, y)| (radius, 1.85 - 0.2 * ring as f32 + y))
    });
    let ball = (0..7).map(|step| Vec2::from_angle(step as f32 * 0.45) * 0.2).map(|at| (at.y, TOP.y + at.x));
    let coil = lathe(16, &Vec::from_iter(ball.chain(rings).chain([(0.3, 0.45), (0.5, 0.3), (0.55, 0.0)])), |at| at)?;
    let stone = |index: u32| {
        let place = Vec2::from_angle(index as f32 * 2.4) * (2.6 + 0.25 * index as f32);
        (
            vec3(place.x, 0.0, -place.y.abs() - 0.8),
            Vec3::splat(0.4 + 0.9 * (index as f32 * 0.618).fract()),
            Quat::from_rotation_y(index as f32),
        )
    };
    let mut scenery = Scenery::new([0.003, 0.003, 0.01], [0.018, 0.016, 0.04], 20.0, 0.6)
        .light([0.05, 0.05, 0.1], [0.015, 0.018, 0.04])
        .ground([0.2, 0.2, 0.21])?
        .props(&rock()?, [0.25, 0.25, 0.27], (0..16).map(stone))?
        .props(&coil, [0.9, 0.5, 0.2], [(TOP.with_y(0.0), Vec3::ONE, Quat::IDENTITY)])?;

    let camera = Camera::look_at([0.0, 2.0, 6.2], [0.0, 1.5, 0.0]);
    play_preset(("lightning", camera, 1.45), scenery.stage, TOP, move |arc, moment| {
        let target = vec3(2.0 + 0.9 * (0.8 * moment.time).sin(), 0.05, (1.3 * moment.time).cos());
        arc.set_parameter("target", target - TOP)?;
        arc.step(moment.dt)?;
        let flicker = noise(vec2((18.0 * moment.time).floor() * 7.3, 0.0));
        scenery.lamp(TOP.midpoint(target) + vec3(0.0, 0.7, 0.8), vec3(3.5, 4.0, 11.0) * flicker);
        moment.draw_among(&scenery, arc.draws())
    })
}
