//! A campfire in a clearing: flames, embers and smoke.
//!
//! The flames are faint additive streaks that shrink as they rise. Neighbours are given like lifetimes by a patch of
//! noise, so they climb and end together as tongues. Soft particles keep them from cutting into the logs.

mod harness;

use harness::{Scenery, Show, lathe, noise, puffs, rock};
use motes::prelude::*;

type Flame = Parts![Pos, Vel, Life, Color, Size];
type Puff = Parts![Pos, Vel, Life, Color, Size, Rotation, Frame];
type Ember = Parts![Pos, Vel, Life, Color];

/// Lets gas live longer near the middle of the fire, and wherever `gusts` is strong just now.
#[affector]
fn tongues<P: Has<Pos> + Has<Life>, L: Lanes>(p: &mut Batch<P, L>, gusts: CurlNoise) {
    let place = p.get::<Pos>();
    let gust = gusts.field(place, p.time()).y;
    p.get_mut::<Life>().lifetime = (0.8 - place.length() * 0.9 + gust * 0.28).clamp(0.1, 1.1);
}

fn main() -> harness::Result {
    let mut flames = System::<Flame>::builder(12_000)
        .on_birth((Disc::new(0.4), tongues(CurlNoise::new(1.0, 0.2).drift(Vec3::Y * 0.5))))
        .on_update((
            Attractor::new(Vec3::Y * 2.0, 9.5),
            CurlNoise::new(3.2, 0.35).drift(Vec3::Y * 1.3),
            Drag(6.0),
            Advance,
            over_life::<Size>([0.11, 0.1, 0.07, 0.025]),
            over_life::<Color>([
                (0.0, vec4(1.0, 0.45, 0.1, 0.0)),
                (0.2, vec4(1.0, 0.4, 0.06, 0.09)),
                (0.65, vec4(1.0, 0.22, 0.015, 0.26)),
                (1.0, vec4(0.8, 0.06, 0.0, 0.0)),
            ]),
        ))
        .seed(1)
        .build()?;
    flames.add_emitter(Emitter::new(Rate(14_000.0)).at(Vec3::Y * 0.1))?;

    let mut smoke = System::<Puff>::builder(200)
        .on_birth((Sphere::new(0.2), Lifetime::new(3.0..4.0), set::<Rotation>(0.0..6.3), set::<Frame>(0.0..16.0)))
        .on_update((
            Wind::new(vec3(0.3, 0.7, -0.1), 2.0),
            CurlNoise::new(0.5, 0.8),
            Advance,
            Flipbook::new(16, 3.0),
            over_life::<Size>([0.3, 1.6]),
            over_life::<Color>([
                vec4(0.3, 0.1, 0.03, 0.0),
                vec4(0.06, 0.045, 0.045, 0.16),
                vec4(0.03, 0.03, 0.04, 0.0),
            ]),
        ))
        .seed(2)
        .build()?;
    smoke.add_emitter(Emitter::new(Rate(14.0)).at(Vec3::Y * 0.8))?;

    let mut embers = System::<Ember>::builder(200)
        .on_birth((Disc::new(0.3), Spray::new(Vec3::Y, 0.6, 1.0..3.0), Lifetime::new(0.8..2.5)))
        .on_update((
            Wind::new(vec3(0.2, 1.0, 0.0), 1.5),
            CurlNoise::new(3.5, 0.5).drift(Vec3::Y),
            Advance,
            over_life::<Color>([vec4(12.0, 5.0, 1.0, 1.0), vec4(8.0, 1.6, 0.1, 1.0), vec4(3.0, 0.2, 0.0, 0.0)]),
        ))
        .seed(3)
        .build()?;
    embers.add_emitter(Emitter::new(Rate(45.0)).at(Vec3::Y * 0.3))?;

    let gas = Material::additive().stretched(0.09).soft(0.06);
    let haze = Material::alpha().texture(&puffs()?).flipbook(4, 4).blend_frames();
    let spark = Material::additive().stretched(0.025).size(0.011);

    let mut scenery = hearth()?;
    Show::new("campfire", Camera::look_at([0.0, 1.15, 3.1], [0.0, 0.75, 0.0]), 4.0)?.stage(scenery.stage).run(
        move |moment| {
            smoke.step(moment.dt)?;
            flames.step(moment.dt)?;
            embers.step(moment.dt)?;
            scenery.lamp(Vec3::Y * 0.6, vec3(2.6, 0.85, 0.17) * (0.5 + noise(Vec2::X * moment.time * 5.0)));
            moment.draw_among(&scenery, [smoke.draw(&haze), flames.draw(&gas), embers.draw(&spark)])
        },
    )
}

fn hearth() -> harness::Result<Scenery> {
    let round =
        |count: u32| (0..count).map(move |index| Quat::from_rotation_y(0.5 + index as f32 * 6.3 / count as f32));
    let log = lathe(9, &[(0.0, 0.5), (0.8, 0.5), (1.0, 0.1), (1.1, -0.5), (0.0, -0.5)], |at| at)?;
    let logs = round(7)
        .map(|turn| (turn * vec3(0.29, 0.2, 0.0), vec3(0.055, 0.66, 0.055), turn * Quat::from_rotation_z(0.95)));
    let stones = round(15).map(|turn| {
        (turn * vec3(0.8, 0.04, 0.0), vec3(0.3, 0.22, 0.3), turn * turn * turn * Quat::from_rotation_x(0.3))
    });
    Scenery::new([0.001, 0.002, 0.007], [0.012, 0.02, 0.045], 28.0, 0.7)
        .light([0.015, 0.022, 0.045], [0.012, 0.014, 0.022])
        .ground([0.2, 0.17, 0.12])?
        .firs(90, 5.0..22.0, 4.0, [0.06, 0.13, 0.07])?
        .props(&log, [0.1, 0.06, 0.04], logs)?
        .props(&rock()?, [0.3, 0.3, 0.32], stones)
}
