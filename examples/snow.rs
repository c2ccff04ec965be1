//! Snow drifting down through a wood at dusk.
//!
//! The flakes have no `Life`. One that reaches the ground is born again at the top of the box, so the same 40,000 fall
//! for ever. Curl noise makes them wander, and those near the camera show their six arms.

mod harness;

use harness::{Scenery, Show};
use motes::prelude::*;

type Flake = Parts![Pos, Vel, Size, Rotation, Spin];

const FLAKES: usize = 40_000;

fn main() -> harness::Result {
    let mut snow = System::<Flake>::builder(FLAKES)
        .on_birth((Cuboid::new(vec3(26.0, 0.5, 20.0)), set_log_normal::<Size>(0.028, 0.4), set::<Spin>(-1.5..1.5)))
        .on_update((
            CurlNoise::new(0.9, 2.0).drift(Vec3::X * 0.5),
            Wind::new(vec3(0.3, -1.0, 0.0), 2.0),
            Advance,
            Spinning,
            Kill::inside(Plane::GROUND),
        ))
        .on_death(Rebirth)
        .seed(4)
        .build()?;
    // The pool fills in the time that one flake takes to fall.
    snow.add_emitter(Emitter::new(Rate(FLAKES as f32 / 10.0)).at(vec3(-2.0, 9.5, -2.0)))?;
    snow.prewarm(11.0)?;

    // The flakes are all one colour, so their order cannot show and need not be paid for.
    let flakes = Material::alpha().texture(&crystal()?).tint([1.9, 2.0, 2.3, 1.0]).order(Order::Unsorted).cull_each();
    let scenery = Scenery::new([0.02, 0.04, 0.11], [0.42, 0.52, 0.8], 24.0, 0.12)
        .light([0.7, 0.68, 0.7], [0.22, 0.3, 0.5])
        .ground([0.9, 0.92, 0.95])?
        .frost(0.7)
        .firs(130, 6.0..30.0, 4.5, [0.03, 0.085, 0.075])?;

    let camera = Camera::look_at([0.0, 1.5, 7.0], [0.0, 2.3, 0.0]);
    Show::new("snow", camera, 1.0)?.stage(scenery.stage).run(move |moment| {
        snow.step(moment.dt)?;
        moment.draw_among(&scenery, [snow.draw(&flakes)])
    })
}

/// Six feathered arms round a soft core.
fn crystal() -> harness::Result<Texture> {
    let sixth = std::f32::consts::FRAC_PI_3;
    Ok(Texture::from_fn(64, 64, |uv| {
        let (radius, angle) = ((uv * 2.0 - 1.0).length(), (uv - 0.5).to_angle());
        let arm = Vec2::from_angle(angle - (angle / sixth).round() * sixth).abs() * radius;
        let barbs = [0.35, 0.6].map(|from| (arm.x - 0.6 * arm.y - from).abs().max(arm.y - 0.14));
        let ice = (1.3 - arm.y.min(barbs[0]).min(barbs[1]) * 14.0).clamp(0.0, 1.0);
        Vec3::ONE.extend(ice.max(1.0 - 1.6 * radius) * (6.0 - 6.0 * radius).clamp(0.0, 1.0))
    })?)
}
