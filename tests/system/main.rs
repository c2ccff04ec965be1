//! Systems on the CPU, through the public API.

mod bad_input;
mod derive;
mod emission;
mod emitter_controls;
mod events;
mod fast_loop;
mod frame_rates;
mod holes;
mod kept_state;
mod lanes;
mod life_cycle;
mod long_loop;
mod model;
mod own_space;
mod policies;
mod pool;
mod poses;
mod resources;
mod seeded;
mod space;
#[cfg(feature = "rayon")]
mod threads;
mod time;

use motes::prelude::*;

type Mote = Parts![Pos, Vel, Life, Size, Color, Id, Owner];

type Birth = (Lifetime, Set<Vel>, InheritVelocity);

/// Motes that live for a second and move in straight lines. Most tests share this type, which saves compile time.
fn motes(capacity: usize) -> motes::Builder<Mote, Cpu, Birth, Advance> {
    still_motes(capacity).on_update(Advance)
}

fn still_motes(capacity: usize) -> motes::Builder<Mote, Cpu, Birth> {
    System::builder(capacity).seed(1).on_birth((Lifetime::new(1.0), set::<Vel>(Vec3::ZERO), InheritVelocity(0.0)))
}

fn system(capacity: usize, life: f32) -> System<Mote> {
    let mut system = motes(capacity).build().unwrap();
    system.tune(|lifetime: &mut Lifetime| *lifetime = Lifetime::new(life)).unwrap();
    system
}

fn launch(system: &mut System<Mote>, vel: impl Into<Spread<Vec3>>) {
    system.tune(|own: &mut Set<Vel>| *own = set::<Vel>(vel)).unwrap();
}

fn run<P: Particle>(system: &mut System<P>, steps: usize, dt: f32) {
    (0..steps).for_each(|_| system.step(dt).unwrap());
}

fn sorted(column: &[f32]) -> Vec<f32> {
    let mut values = column.to_vec();
    values.sort_by(f32::total_cmp);
    values
}

/// Every particle in storage order, to every digit.
fn dump<P: Particle + std::fmt::Debug>(system: &System<P>) -> Vec<String> {
    system.iter().map(|particle| format!("{particle:?}")).collect()
}

#[track_caller]
fn assert_near(actual: &[f32], expected: impl IntoIterator<Item = f32>, tolerance: f32) {
    let expected: Vec<_> = expected.into_iter().collect();
    let near = actual.len() == expected.len() && actual.iter().zip(&expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(near, "{actual:?} is not {expected:?}");
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
