//! A floodlit fountain of 200,000 droplets: one tall jet, and a ring of twelve that arch inwards.
//!
//! The thirteen emitters feed one system, so all the water is one pass and one draw call. Each droplet has its own
//! `Airiness`, a part declared here, which decides how soon it falls out of its jet as spray.

mod harness;

use harness::{Scenery, Show, lathe, noise};
use motes::prelude::*;

#[derive(Part)]
struct Airiness(f32);

#[derive(Particle)]
struct Droplet {
    pos: Pos,
    vel: Vel,
    life: Life,
    color: Color,
    airiness: Airiness,
}

/// The air slows light droplets, and the breeze carries them off.
#[affector]
fn breeze<P: Has<Vel> + Has<Airiness>, L: Lanes>(p: &mut Batch<P, L>, wind: Vec3) {
    let grip = (p.get::<Airiness>() * p.dt()).min(1.0);
    p.set::<Vel>(p.get::<Vel>().lerp(wind, grip));
}

fn main() -> harness::Result {
    let glint = [(0.0, vec4(0.5, 0.8, 1.0, 0.1)), (0.4, vec4(0.45, 0.75, 1.0, 0.32)), (1.0, vec4(0.1, 0.4, 1.0, 0.15))];
    let mut water = System::<Droplet>::builder(210_000)
        .on_birth((Spray::new(Vec3::Y, 0.045, 6.1..6.3), set_exponential::<Airiness>(0.13), Lifetime::new(1.7..2.3)))
        .on_update((
            Gravity(Vec3::Y * -9.8),
            breeze(Vec3::X * 1.2),
            Advance,
            Collide::new(Plane::new(Vec3::Y * 0.2, Vec3::Y)).bounce(0.2).friction(0.25),
            over_life::<Color>(glint),
        ))
        .seed(1)
        .build()?;

    let tall = Pose { position: Vec3::Y * 0.3, scale: vec3(3.8, 1.47, 3.8), ..Pose::IDENTITY };
    let column = water.add_emitter(Emitter::new(Rate(52_000.0)).at(tall))?;
    for jet in 0..12 {
        let turn = Quat::from_rotation_y((jet as f32 + 0.3) * std::f32::consts::TAU / 12.0);
        water.add_emitter(
            Emitter::new(Rate(4000.0)).at((turn * vec3(3.7, 0.3, 0.0), turn * Quat::from_rotation_z(0.4))),
        )?;
    }
    let droplets = Material::additive().stretched(0.012).size(0.02);

    let one = [(Vec3::ZERO, Vec3::ONE, Quat::IDENTITY)];
    let rim =
        lathe(64, &[(3.9, 0.0), (3.9, 0.32), (3.98, 0.4), (4.35, 0.4), (4.4, 0.3), (4.3, 0.25), (4.3, 0.0)], |at| at)?;
    let mut scenery = Scenery::new([0.002, 0.004, 0.012], [0.02, 0.03, 0.06], 35.0, 0.3)
        .light([0.04, 0.05, 0.08], [0.02, 0.025, 0.04])
        .ground([0.25, 0.24, 0.24])?
        .firs(60, 14.0..35.0, 6.0, [0.05, 0.12, 0.1])?
        .props(&rim, [0.6, 0.56, 0.5], one)?
        .props(&lathe(64, &[(0.0, 0.18), (3.9, 0.18)], |at| at)?, [0.01, 0.09, 0.16], one)?;
    scenery.lamp(Vec3::Y * 2.5, vec3(5.0, 7.5, 10.0));

    let camera = Camera::look_at([0.0, 2.9, 8.8], [0.0, 1.75, 0.0]);
    Show::new("fountain", camera, 3.0)?.stage(scenery.stage).run(move |moment| {
        // The pressure wavers, which breaks the tall jet into surges.
        let surge = Vec3::ONE + Vec3::Y * 0.09 * (noise(Vec2::X * moment.time * 12.0) - 0.5);
        water.emitter_mut(column).move_to(Pose { scale: tall.scale * surge, ..tall })?;
        water.step(moment.dt)?;
        moment.draw_among(&scenery, [water.draw(&droplets)])
    })
}
