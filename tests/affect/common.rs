//! Ways to run an affector, and to judge what it did.

use motes::prelude::*;

/// With this many samples, a share is within 0.006 of its expectation at four standard deviations.
pub const SAMPLES: usize = 100_000;

/// The particles that a birth policy makes.
pub fn born<P: Particle>(birth: impl Affector<P>) -> Vec<P> {
    let mut system = System::<P>::builder(SAMPLES).seed(1).on_birth(birth).build().unwrap();
    system.burst(Burst::new(SAMPLES as u32)).unwrap();
    system.step(1e-6).unwrap();
    assert_eq!(system.len(), SAMPLES);
    system.iter().collect()
}

/// A system that holds `particles`, and listens for collisions.
pub fn holding<P: Particle>(update: impl Affector<P>, particles: impl IntoIterator<Item = P>) -> System<P> {
    let builder = System::<P>::builder(4096).seed(1).listen([EventKind::Collision], 8192);
    let mut system = builder.on_update(update).build().unwrap();
    particles.into_iter().for_each(|particle| system.push(particle).unwrap());
    system
}

/// Steps for `seconds` at `hertz`, and counts the events.
pub fn run<P: Particle>(system: &mut System<P>, seconds: f32, hertz: f32) -> usize {
    let step = |_| {
        system.step(1.0 / hertz).unwrap();
        system.events().len()
    };
    (0..(seconds * hertz).round() as u32).map(step).sum()
}

/// What an update policy makes of one particle.
pub fn after<P: Particle>(update: impl Affector<P>, particle: P, seconds: f32, hertz: f32) -> P {
    let mut system = holding(update, [particle]);
    // Only whole batches take the fast update loop.
    (1..8).for_each(|_| system.push(system.get(0).unwrap()).unwrap());
    run(&mut system, seconds, hertz);
    system.get(0).expect("the particle lives")
}

#[derive(Particle, Clone, Copy, Debug, PartialEq)]
pub struct Body {
    pub pos: Pos,
    pub vel: Vel,
}

/// The other parts that tests need, in one layout, since each layout takes seconds to compile.
#[derive(Particle, Clone, Copy, Debug)]
pub struct Laden {
    pub pos: Pos,
    pub vel: Vel,
    pub acc: Acc,
    pub mass: Mass,
    pub anchor: Anchor,
    pub previous: PrevPos,
    pub rotation: Rotation,
    pub spin: Spin,
    pub orientation: Orientation,
    pub angular_vel: AngularVel,
    pub frame: Frame,
}

pub fn laden() -> Laden {
    Laden::from_defaults()
}

pub fn body(pos: Vec3, vel: Vec3) -> Body {
    Body { pos: Pos(pos), vel: Vel(vel) }
}

/// Births on a shape, each with the normal there as its velocity.
pub fn on(shape: impl Affector<Body>) -> Vec<Body> {
    let bodies = born((shape, AlongNormal::new(1.0)));
    assert_all(&bodies, |b| b.pos.0.is_finite() && b.vel.0.is_normalized());
    bodies
}

#[track_caller]
pub fn assert_share<T>(samples: &[T], expected: f32, test: impl Fn(&T) -> bool) {
    let share = samples.iter().filter(|sample| test(sample)).count() as f32 / samples.len() as f32;
    let tolerance = 4.0 * (expected * (1.0 - expected) / samples.len() as f32).sqrt();
    assert!((share - expected).abs() <= tolerance, "the share is {share}, not {expected} ± {tolerance}");
}

#[track_caller]
pub fn assert_all<T: std::fmt::Debug>(samples: &[T], test: impl Fn(&T) -> bool) {
    assert!(!samples.is_empty());
    if let Some(odd) = samples.iter().find(|sample| !test(sample)) {
        panic!("{odd:?} fails the test");
    }
}

pub fn close(a: f32, b: f32) -> bool {
    (a - b).abs() < 1e-4
}

#[track_caller]
pub fn assert_near(actual: Vec3, expected: Vec3, tolerance: f32) {
    assert!(actual.abs_diff_eq(expected, tolerance), "{actual} is not within {tolerance} of {expected}");
}
