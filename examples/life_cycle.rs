//! Five jets in one pool, which print their states as they change. From left to right, a jet:
//!
//! 1. plays on;
//! 2. is paused, and hangs in the air;
//! 3. is deactivated, and drains;
//! 4. is deactivated and cleared, and is gone at once;
//! 5. plays three pulses, and finishes by itself.
//!
//! Every six seconds the system is restarted. The `Owner` part is what lets each jet act on its own particles.

mod harness;

use harness::Show;
use motes::prelude::*;

fn main() -> harness::Result {
    let mut jets = System::<Parts![Pos, Vel, Life, Color, Owner]>::builder(20_000)
        .on_birth((Spray::new(Vec3::Y, 0.08, 6.5..7.5), Lifetime::new(1.2..1.5)))
        .on_update((Gravity::EARTH, Advance))
        .build()?;

    let (steady, pulses) = (Emitter::new(Rate(1500.0)), Emitter::new(Pulse::new(600)).duration(0.8).loops(3));
    let mut add =
        |emitter: &Emitter, x, tint: Vec3| jets.add_emitter(emitter.clone().at(Vec3::X * x).tint(tint.extend(1.0)));
    let playing = add(&steady, -4.0, vec3(0.1, 1.0, 0.2))?;
    let paused = add(&steady, -2.0, vec3(0.1, 0.5, 1.0))?;
    let drained = add(&steady, 0.0, vec3(1.0, 0.5, 0.1))?;
    let cleared = add(&steady, 2.0, vec3(1.0, 0.1, 0.1))?;
    let finite = add(&pulses, 4.0, vec3(0.7, 0.2, 1.0))?;

    let (material, mut shown) = (Material::additive().size(0.06), [None; 5]);
    Show::new("life_cycle", Camera::look_at([0.0, 1.4, 7.0], [0.0, 1.4, 0.0]), 2.1)?.run(|moment| {
        let before = jets.time();
        jets.step(moment.dt)?;
        if before < 1.5 && jets.time() >= 1.5 {
            jets.emitter_mut(paused).pause();
            jets.emitter_mut(drained).deactivate();
            jets.emitter_mut(cleared).deactivate();
            jets.emitter_mut(cleared).clear();
        } else if jets.time() >= 6.0 {
            jets.restart();
        }

        let states = [playing, paused, drained, cleared, finite].map(|id| jets.emitter_state(id));
        if std::mem::replace(&mut shown, states) != states {
            println!("{:.2} s: {:?}", jets.time(), Vec::from_iter(states.iter().flatten()));
        }
        moment.draw([jets.draw(&material)])
    })
}
