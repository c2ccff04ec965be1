//! Two streams of sparks that curl in opposite directions, and glow by their charge.
//!
//! The curl comes from a part and an affector declared here: `Charge`, and the force of a magnetic field on it. They
//! are all that a new behaviour takes, and run as SIMD here or unchanged on the GPU.

mod harness;

use harness::Show;
use motes::prelude::*;

#[derive(Part)]
struct Charge(f32);

/// Turns the velocity about the field, faster for a higher charge.
#[affector]
fn magnet<P: Has<Vel> + Has<Charge>, L: Lanes>(p: &mut Batch<P, L>, field: Vec3) {
    let turn = FloatQuat::from_scaled_axis(field * p.get::<Charge>() * p.dt());
    p.set::<Vel>(turn * p.get::<Vel>());
}

/// A birth value that is computed from an earlier one.
#[affector]
fn paint<P: Has<Charge> + Has<Color>, L: Lanes>(p: &mut Batch<P, L>) {
    let hue = p.get::<Charge>().gt(0.0).select(vec4(1.0, 0.3, 0.05, 0.5), vec4(0.05, 0.4, 1.0, 0.5));
    p.set::<Color>(hue * p.get::<Charge>().abs());
}

fn main() -> harness::Result {
    let mut sparks = System::<Parts![Pos, Vel, Life, Color, Charge]>::builder(60_000)
        .on_birth((
            Spray::new(Vec3::Y, 0.02, 3.8..4.0),
            Lifetime::new(3.0..5.0),
            set_gaussian::<Charge>(0.0, 1.0),
            paint(),
        ))
        .on_update((magnet(Vec3::Z * 2.0), Drag(0.35), Advance))
        .build()?;
    sparks.add_emitter(Emitter::new(Rate(12_000.0)).at(Vec3::NEG_Y))?;
    let material = Material::additive().stretched(0.03).size(0.02);

    Show::new("custom_part", Camera::look_at([0.0, 0.5, 7.0], [0.0, 0.5, 0.0]), 5.0)?.run(|moment| {
        sparks.step(moment.dt)?;
        moment.draw([sparks.draw(&material)])
    })
}
