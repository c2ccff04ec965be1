//! One layout and one set of policies, for the tests of emitter controls and pools.

use motes::parts::Seed;
use motes::prelude::*;

pub type Spark = Parts![Pos, Vel, Life, Size, Mass, Color, Id, Owner, Seed];

pub type Birth = (Lifetime, Set<Vel>, InheritVelocity, Note);

/// Adds the owner that the birth policy sees to `Mass`.
#[affector]
pub fn note<P: Has<Owner> + Has<Mass>, L: Lanes>(p: &mut Batch<P, L>) {
    p.set::<Mass>(p.get::<Mass>() + p.get::<Owner>().to_float());
}

/// Sparks that move in straight lines, and are born again if the switch is turned on.
pub fn sparks(
    capacity: usize,
    life: impl Into<Spread<f32>>,
    vel: impl Into<Spread<Vec3>>,
) -> motes::Builder<Spark, Cpu, Birth, Advance, Switch<Rebirth>> {
    System::builder(capacity)
        .seed(1)
        .on_birth((Lifetime::new(life), set::<Vel>(vel), InheritVelocity(0.0), note()))
        .on_update(Advance)
        .on_death(Switch::off(Rebirth))
}

pub fn revive(switch: &mut Switch<Rebirth>) {
    *switch = Switch::on(Rebirth);
}

/// The position, velocity, age and lifetime of each spark, in the order of their seeds.
pub fn motion(sparks: impl Iterator<Item = Spark>) -> Vec<f32> {
    let mut sparks: Vec<_> = sparks.collect();
    sparks.sort_by_key(|spark| spark.get::<Seed>());
    let numbers = |spark: &Spark| {
        let (pos, vel, life) = (spark.get::<Pos>(), spark.get::<Vel>(), spark.get::<Life>());
        [pos.x, pos.y, pos.z, vel.x, vel.y, vel.z, life.age, life.lifetime]
    };
    sparks.iter().flat_map(numbers).collect()
}

/// Rockets whose deaths each make three stars.
pub fn firework(fixed_step: Option<f32>) -> (Effect, SystemKey<Spark>, SystemKey<Spark>) {
    let build = |builder: motes::Builder<_, _, _, _, _>| match fixed_step {
        Some(seconds) => builder.fixed_step(seconds).build().unwrap(),
        None => builder.build().unwrap(),
    };
    let mut effect = Effect::new();
    let rockets = effect.add(build(sparks(40, 0.3..0.6, Vec3::ONE..Vec3::splat(2.0))));
    let stars = effect.add(build(sparks(200, 0.3..0.6, Vec3::X..Vec3::ONE)));
    effect[rockets].add_emitter(Emitter::new(Rate(30.0)).at(Vec3::X).duration(1.0)).unwrap();
    effect.link(rockets, EventKind::Death, stars, 3).unwrap();
    (effect, rockets, stars)
}
