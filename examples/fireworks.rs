//! Rockets climb, burst into coloured stars, and the stars end in a crackle of glitter.
//!
//! Each death is an event that gives birth in the next system. The stars inherit their rocket's colour, since both
//! layouts have that part. `Trails` draws the path of every rocket and star.
//!
//! With `--gpu`, the same set-up runs on the GPU. The `Seed` part gives each child the same random numbers there.

mod harness;

use harness::{Scenery, SetUp};
use motes::parts::Seed;
use motes::prelude::*;

type Rocket = Parts![Pos, Vel, Life, Color, Id, Seed];
type Star = Parts![Pos, Vel, Life, Color, Start<Color>, Id, Seed];
type Glitter = Parts![Pos, Vel, Life, Size, Seed];

/// Gives successive rockets the colours of a palette in turn.
#[affector]
fn dye<P: Has<Color> + Has<Id>, L: Lanes>(p: &mut Batch<P, L>, palette: [Vec4; 4]) {
    let turn = p.get::<Id>() & 3;
    for (color, index) in palette.into_iter().zip(0u32..) {
        p.set::<Color>(turn.eq(index).select(color, p.get::<Color>()));
    }
}

struct Fireworks;

impl SetUp for Fireworks {
    fn effect<On: Backend>(device: &On::Device) -> harness::Result<Effect> {
        let palette = [
            vec4(1.0, 0.42, 0.08, 1.0),
            vec4(0.1, 0.35, 1.0, 1.0),
            vec4(1.0, 0.06, 0.14, 1.0),
            vec4(0.15, 0.8, 0.2, 1.0),
        ];
        let mut rockets = System::<Rocket, On>::builder(16)
            .on_birth((
                Line::new(Vec3::X * -48.0, Vec3::X * 52.0),
                Spray::new(Vec3::Y, 0.14, 25.0..36.0),
                Lifetime::new(1.8..2.2),
                dye(palette),
            ))
            .on_update((Gravity(Vec3::Y * -9.8), Advance))
            .seed(5)
            .build_for(device)?;
        rockets.add_emitter(Emitter::new(Rate(2.6)))?;

        let burning = [
            (0.0, vec4(3.0, 3.0, 3.0, 0.0)),
            (0.25, vec4(4.0, 4.0, 4.0, 1.0)),
            (0.7, Vec4::splat(2.5).with_w(1.0)),
            (1.0, Vec4::ZERO),
        ];
        let stars = System::<Star, On>::builder(4000)
            .on_birth((Spray::new(Vec3::Y, std::f32::consts::PI, 31.0..35.0), Lifetime::new(1.5..2.0)))
            .on_update((Gravity(Vec3::Y * -4.5), Drag(1.7), Advance, scale_over_life::<Color>(burning)))
            .seed(2)
            .build_for(device)?;

        let glitter = System::<Glitter, On>::builder(8000)
            .on_birth((Spray::new(Vec3::Y, std::f32::consts::PI, 1.0..4.0), Lifetime::new(0.3..0.9)))
            .on_update((
                Gravity(Vec3::Y * -4.5),
                Drag(2.0),
                Advance,
                over_life::<Size>([0.0, 0.35, 0.05, 0.3, 0.0, 0.2, 0.0]),
            ))
            .seed(3)
            .build_for(device)?;

        let mut display = Effect::new();
        let rockets = display.add(rockets);
        let stars = display.add_drawn(stars, Material::additive().size(0.5));
        let glitter = display.add_drawn(glitter, Material::additive().tint([6.0, 4.5, 2.5, 1.0]));
        display.link(rockets, EventKind::Death, stars, 220)?;
        display.link(stars, EventKind::Death, glitter, 4)?;
        display.add_trails(rockets, Trails::new(0.6, Material::additive().size(0.4).tint([2.0, 2.0, 2.0, 1.0])));
        display.add_trails(stars, Trails::new(0.7, Material::additive().size(0.28)).segments(10));
        Ok(display)
    }
}

fn main() -> harness::Result {
    let scenery = Scenery::new([0.001, 0.001, 0.005], [0.014, 0.014, 0.04], 400.0, 0.0)
        .light([0.0; 3], [0.01; 3])
        .ground([0.1; 3])?
        .firs(300, 10.0..110.0, 8.0, [0.1; 3])?;
    harness::play::<Fireworks>("fireworks", Camera::look_at([0.0, 3.0, 80.0], [0.0, 33.0, 0.0]), 4.6, scenery)
}
