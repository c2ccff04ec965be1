//! Four jets side by side, all from one generic function. They differ only in their layouts and policies:
//!
//! 1. three parts, drawn as points;
//! 2. a packed colour that follows a gradient;
//! 3. a fading colour, and a floor to bounce on;
//! 4. no life at all: a fixed set of tumbling cubes, born again whenever they reach the floor.

mod harness;

use harness::Show;
use motes::prelude::*;

/// Works for any layout that can move. The compiler checks each policy against the layout that it is given.
fn jet<P: Has<Pos> + Has<Vel>>(
    x: f32,
    capacity: usize,
    birth: impl Affector<P>,
    update: impl Affector<P>,
    death: impl Affector<P>,
) -> Result<System<P>, motes::Error> {
    println!("{} parts, {} bytes a particle", P::PARTS, P::BYTES);
    let mut system = System::<P>::builder(capacity)
        .on_birth((Spray::new(Vec3::Y, 0.13, 7.0..9.5), birth))
        .on_update((Gravity(Vec3::Y * -9.8), Advance, update))
        .on_death(death)
        .seed(1)
        .build()?;
    system.add_emitter(Emitter::new(Rate(capacity as f32 / 2.5)).at(vec3(x, 0.01, 0.0)))?;
    Ok(system)
}

fn main() -> harness::Result {
    let mut bare = jet::<Parts![Pos, Vel, Life]>(-4.8, 30_000, Lifetime::new(1.4), (), ())?;

    let gradient = [[255, 240, 150, 255], [255, 130, 20, 255], [230, 30, 90, 255], [90, 20, 220, 0]].map(Color8);
    let mut packed =
        jet::<Parts![Pos, Vel, Life, Color8]>(-1.6, 12_000, Lifetime::new(1.6), over_life::<Color8>(gradient), ())?;

    let mut bouncing = jet::<Parts![Pos, Vel, Life, Color, Fade]>(
        1.6,
        3000,
        (Lifetime::new(2.5), set::<Color>(vec4(0.0, 0.8, 0.2, 1.0)..vec4(0.3, 1.5, 1.2, 1.0)), set::<Fade>(0.3..0.5)),
        (Collide::new(Plane::GROUND).bounce(0.35).friction(0.2), Fading),
        (),
    )?;

    let mut recycled = jet::<Parts![Pos, Vel, Orientation, AngularVel]>(
        4.8,
        250,
        set::<AngularVel>(Vec3::splat(-8.0)..Vec3::splat(8.0)),
        (Tumbling, Kill::inside(Plane::GROUND)),
        Rebirth,
    )?;

    let points = Material::additive().points().tint([0.6, 0.8, 1.0, 1.0]);
    let dots = Material::alpha().size(0.07).tint([2.0, 2.0, 2.0, 1.0]);
    let streaks = Material::additive().stretched(0.03).size(0.04);
    let cubes = Material::opaque().mesh(&Model::cube()).size(0.12).tint([0.3, 0.55, 1.6, 1.0]);

    Show::new("policies", Camera::look_at([0.0, 1.6, 9.3], [0.0, 2.1, 0.0]), 4.0)?.run(move |moment| {
        bare.step(moment.dt)?;
        packed.step(moment.dt)?;
        bouncing.step(moment.dt)?;
        recycled.step(moment.dt)?;
        moment.draw([bare.draw(&points), packed.draw(&dots), bouncing.draw(&streaks), recycled.draw(&cubes)])
    })
}
