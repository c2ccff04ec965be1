//! An explosion every four seconds: a flash, a fireball that cools into smoke, sparks, and rocks that bounce.
//!
//! The four systems have different layouts and make one `Effect`. The fireball and the smoke are the same alpha-blended
//! puffs: their colour starts far brighter than white and ends as soot.

mod harness;

use harness::{Scenery, Show, puffs, rock};
use motes::prelude::*;

type Flash = Parts![Pos, Life, Color, Size];
type Puff = Parts![Pos, Vel, Life, Color, Size, Rotation, Frame, Id];
type Spark = Parts![Pos, Vel, Life, Color];
type Debris = Parts![Pos, Vel, Life, Size, Start<Size>, Orientation, AngularVel];

const PERIOD: f32 = 4.0;

fn main() -> harness::Result {
    let (gravity, ground) = (Gravity(Vec3::Y * -9.8), Collide::new(Plane::GROUND).bounce(0.4).friction(0.5));
    let flash = System::<Flash>::builder(1)
        .on_birth(Lifetime::new(0.6))
        .on_update((
            over_life::<Size>([(0.0, 4.0), (0.15, 13.0)]),
            over_life::<Color>([
                (0.0, vec4(12.0, 9.0, 5.0, 1.0)),
                (0.25, vec4(1.0, 0.3, 0.05, 0.6)),
                (1.0, Vec4::ZERO),
            ]),
        ))
        .build()?;

    let cooling = [
        (0.0, vec4(16.0, 10.0, 3.5, 0.7)),
        (0.11, vec4(9.0, 2.8, 0.3, 0.7)),
        (0.18, vec4(1.6, 0.2, 0.015, 0.7)),
        (0.24, vec4(0.035, 0.022, 0.018, 0.9)),
        (1.0, vec4(0.06, 0.06, 0.07, 0.0)),
    ];
    let fireball = System::<Puff>::builder(420)
        .on_birth((
            Spray::new(Vec3::Y, 1.45, 2.0..15.0),
            Lifetime::new(0.9..3.9),
            set::<Rotation>(0.0..6.3),
            set::<Frame>(0.0..16.0),
        ))
        .on_update((
            Wind::new(Vec3::Y * 1.8, 5.0),
            CurlNoise::new(13.0, 1.6),
            Advance,
            Flipbook::new(16, 5.0),
            over_life::<Size>([(0.0, 0.5), (0.1, 1.45), (1.0, 2.6)]),
            over_life::<Color>(cooling),
        ))
        .seed(2)
        .build()?;

    let sparks = System::<Spark>::builder(500)
        .on_birth((Spray::new(Vec3::Y, 1.5, 6.0..24.0), Lifetime::new(0.4..1.8)))
        .on_update((
            gravity,
            Drag(1.6),
            Advance,
            ground,
            over_life::<Color>([vec4(10.0, 6.0, 2.0, 1.0), vec4(6.0, 1.4, 0.1, 1.0), vec4(2.0, 0.1, 0.0, 0.0)]),
        ))
        .seed(3)
        .build()?;

    let debris = System::<Debris>::builder(70)
        .on_birth((
            Spray::new(Vec3::Y, 1.2, 6.0..13.0),
            Lifetime::new(3.0..3.9),
            set_log_normal::<Size>(0.17, 0.45),
            RandomOrientation,
            set::<AngularVel>(Vec3::splat(-9.0)..Vec3::splat(9.0)),
        ))
        .on_update((
            gravity,
            Advance,
            ground,
            roll_to_rest(),
            Tumbling,
            scale_over_life::<Size>([(0.9, 1.0), (1.0, 0.0)]),
        ))
        .seed(4)
        .build()?;

    let mut blast = Effect::new();
    let (flash, fireball) = (blast.add(all_at_once(flash)?), blast.add(all_at_once(fireball)?));
    let (sparks, debris) = (blast.add(all_at_once(sparks)?), blast.add(all_at_once(debris)?));

    let glow = Material::additive().soft(2.0);
    let billows = Material::alpha().texture(&puffs()?).flipbook(4, 4).blend_frames().soft(0.4);
    let streaks = Material::additive().stretched(0.05).size(0.035);
    let rocks = Material::opaque().mesh(&rock()?).tint([1.2, 0.7, 0.4, 1.0]);

    let mut scenery = Scenery::new([0.006, 0.01, 0.025], [0.07, 0.07, 0.1], 60.0, 0.6)
        .light([0.13, 0.14, 0.18], [0.03, 0.03, 0.04])
        .ground([0.25, 0.21, 0.17])?
        .firs(70, 22.0..50.0, 6.0, [0.05, 0.1, 0.07])?;
    Show::new("explosion", Camera::look_at([0.0, 2.6, 9.5], [0.0, 2.2, 0.0]), 0.52)?.stage(scenery.stage).run(
        move |moment| {
            blast.step(moment.dt)?;
            scenery.lamp(Vec3::Y * 1.8, vec3(130.0, 40.0, 7.0) * (-3.5 * (moment.time % PERIOD)).exp());
            let draws = [
                blast[debris].draw(&rocks),
                blast[flash].draw(&glow),
                blast[fireball].draw(&billows),
                blast[sparks].draw(&streaks),
            ];
            moment.draw_among(&scenery, draws)
        },
    )
}

/// Fills the system at the start of every period.
fn all_at_once<P: Particle>(mut system: System<P>) -> harness::Result<System<P>> {
    system
        .add_emitter(Emitter::new(Pulse::new(system.capacity() as u32)).at(Vec3::Y * 0.4).duration(PERIOD).endless())?;
    Ok(system)
}

/// Keeps a rock from spinning faster than it could roll.
#[affector]
fn roll_to_rest<P: Has<Vel> + Has<AngularVel>, L: Lanes>(p: &mut Batch<P, L>) {
    p.set::<AngularVel>(p.get::<AngularVel>().clamp_length_max(p.get::<Vel>().length() * 8.0));
}
