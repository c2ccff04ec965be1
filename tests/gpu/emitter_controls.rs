//! The values, seed and time scale of one emitter, and what only the CPU can do.

use crate::rig::{ROOMY, alike, both, twins};
use motes::Error;
use motes::parts::Seed;
use motes::prelude::*;

type Spark = Parts![Pos, Vel, Life, Size, Mass, Color8, Id, Owner, Seed];

#[affector]
fn note<P: Has<Owner> + Has<Mass>, L: Lanes>(p: &mut Batch<P, L>) {
    p.set::<Mass>(p.get::<Mass>() + p.get::<Owner>().to_float());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn values_seeds_and_time_scales_are_the_same_on_both_back_ends() {
    let mut twins = twins!(ROOMY, Spark, 2000,
        .on_birth((Spray::new(Vec3::Y, 0.5, 2.0..5.0), Lifetime::new(0.2..0.5), note()))
        .on_update(Advance)
        .on_death(Rebirth));
    let emitters = [Emitter::new(Rate(200.0)), Emitter::new(Rate(100.0)).seed(5), Emitter::new(Pulse::new(20))];
    let [_, seeded, fast] = emitters.map(|it| both!(twins, |system| system.add_emitter(it.clone()).unwrap()));
    twins.run(10);
    twins.agree("seeds");
    for size in [2.0, 3.0] {
        let values = parts![Size(size), Color8([255, 0, 128, 127])];
        twins.cpu.emitter_mut(seeded.0).set_values(&values).unwrap();
        twins.gpu.emitter_mut(seeded.1).set_values(&values).unwrap();
        twins.cpu.emitter_mut(fast.0).set_time_scale(size).unwrap();
        twins.gpu.emitter_mut(fast.1).set_time_scale(size).unwrap();
        twins.run(20);
        assert!(twins.agree("values and time scales").iter().any(|spark| alike(&spark.get::<Size>(), &size)));
    }

    let mut effect = Effect::new();
    effect.add(twins.gpu);
    assert!(matches!(effect.snapshot(), Err(Error::Unsupported { .. })));
}
