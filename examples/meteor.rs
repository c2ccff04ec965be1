//! A meteor crosses the night sky, shedding fire, sparks and a long trail of smoke.
//!
//! The whole `Effect` is moved each frame, and births are spread along its path, so the tail has no gaps. The rock is
//! a single mesh particle of a local emitter, which carries it along. Each new pass starts with a teleport.

mod harness;

use harness::{Scenery, Show, puffs, rock};
use motes::prelude::*;

type Stone = Parts![Pos, Orientation, AngularVel, Owner];
type Puff = Parts![Pos, Vel, Life, Color, Size, Rotation, Frame];
type Spark = Parts![Pos, Vel, Life, Color];

const START: Vec3 = vec3(-48.0, 38.0, -22.0);
const VELOCITY: Vec3 = vec3(20.0, -9.0, 8.0);
const PERIOD: f32 = 4.5;

fn main() -> harness::Result {
    let mut stone = System::<Stone>::builder(1).on_birth(set::<AngularVel>(Vec3::ONE)).on_update(Tumbling).build()?;
    stone.add_local_emitter(Emitter::new(Pulse::new(1)))?;

    // Fire and smoke are one system type with different numbers.
    let plume = |rate, inherited, life: std::ops::Range<f32>, sizes: [f32; 3], colors: [(f32, Vec4); 4]| {
        let mut system = System::<Puff>::builder((rate * life.end) as usize)
            .on_birth((
                Sphere::new(0.75).surface(),
                Radial::new(0.0..1.5),
                InheritVelocity(inherited),
                Lifetime::new(life),
                set::<Rotation>(0.0..6.3),
                set::<Frame>(0.0..16.0),
            ))
            .on_update((
                CurlNoise::new(3.0, 2.5),
                Drag(2.0),
                Advance,
                over_life::<Size>(sizes),
                over_life::<Color>(colors),
            ))
            .seed(1)
            .build()?;
        system.add_emitter(Emitter::new(Rate(rate))).map(|_| system)
    };
    let heat = [
        (0.0, vec4(2.0, 1.5, 0.9, 0.2)),
        (0.15, vec4(1.6, 0.55, 0.08, 0.2)),
        (0.5, vec4(1.0, 0.16, 0.02, 0.2)),
        (1.0, vec4(0.4, 0.02, 0.0, 0.0)),
    ];
    let soot = [
        (0.0, vec4(1.0, 0.3, 0.05, 0.0)),
        (0.2, vec4(0.3, 0.09, 0.04, 0.2)),
        (0.5, vec4(0.07, 0.06, 0.08, 0.16)),
        (1.0, vec4(0.04, 0.05, 0.08, 0.0)),
    ];
    let fire = plume(1800.0, 0.45, 0.3..1.1, [1.3, 1.5, 0.5], heat)?;
    let smoke = plume(200.0, 0.1, 2.0..3.0, [1.5, 3.0, 4.5], soot)?;

    let mut sparks = System::<Spark>::builder(500)
        .on_birth((Sphere::new(0.7), Radial::new(2.0..7.0), InheritVelocity(0.8), Lifetime::new(0.4..1.6)))
        .on_update((
            Gravity(Vec3::Y * -2.0),
            Drag(1.3),
            Advance,
            over_life::<Color>([vec4(8.0, 4.0, 1.2, 1.0), vec4(4.0, 0.4, 0.0, 0.0)]),
        ))
        .seed(2)
        .build()?;
    sparks.add_emitter(Emitter::new(Rate(220.0)))?;

    let mut meteor = Effect::new();
    meteor.teleport(START)?;
    let (stone, fire, smoke, sparks) = (meteor.add(stone), meteor.add(fire), meteor.add(smoke), meteor.add(sparks));

    let mut stars = System::<Parts![Pos, Size]>::builder(5000)
        .on_birth((Hemisphere::new(300.0).surface(), set_log_normal::<Size>(0.6, 0.4)))
        .seed(3)
        .build()?;
    stars.burst(Burst::new(5000))?;
    stars.step(0.01)?;

    let puff = puffs()?;
    let (flame, haze) =
        (Material::additive().texture(&puff).flipbook(4, 4), Material::alpha().texture(&puff).flipbook(4, 4));
    let (streak, starlight) =
        (Material::additive().stretched(0.07).size(0.11), Material::additive().tint([0.8, 0.9, 1.2, 1.0]));
    let crust = Material::opaque().mesh(&rock()?).size(1.7).tint([9.0, 1.6, 0.3, 1.0]);
    let halo = Material::additive().size(6.0).soft(1.0).tint([1.3, 0.4, 0.08, 1.0]);

    let mut scenery = Scenery::new([0.001, 0.002, 0.008], [0.015, 0.028, 0.07], 200.0, 0.3)
        .light([0.02, 0.025, 0.04], [0.01; 3])
        .ground([0.1; 3])?
        .firs(260, 5.0..70.0, 5.0, [0.06, 0.1, 0.07])?;
    let mut flown = 0.0;
    Show::new("meteor", Camera::look_at([0.0, 2.0, 34.0], [0.0, 14.0, 0.0]), 2.85)?.stage(scenery.stage).run(
        move |moment| {
            let before = std::mem::replace(&mut flown, moment.time % PERIOD);
            let place = START + VELOCITY * flown;
            if flown < before {
                meteor.teleport(place)?
            } else {
                meteor.move_to(place)?
            }
            meteor.step(moment.dt)?;
            scenery.lamp(place, vec3(60.0, 22.0, 6.0));
            let draws = [
                stars.draw(&starlight),
                meteor[stone].draw(&crust),
                meteor[stone].draw(&halo),
                meteor[smoke].draw(&haze),
                meteor[fire].draw(&flame),
                meteor[sparks].draw(&streak),
            ];
            moment.draw_among(&scenery, draws)
        },
    )
}
