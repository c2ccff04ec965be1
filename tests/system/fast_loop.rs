//! The second copy of the update loop, which release builds use when a policy's parameters allow it.

use crate::{dump, run};
use motes::prelude::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Allows the fast loop or refuses it, and counts how often it is asked.
#[derive(Clone)]
struct Gate {
    open: bool,
    asked: Arc<AtomicUsize>,
}

impl<P: Particle> Affector<P> for Gate {
    const HAS_FAST_PATH: bool = true;

    #[inline(always)]
    fn apply<L: Lanes<On = Cpu>>(&self, _: &mut Batch<P, L>) {}

    fn allows_fast_path(&self) -> bool {
        self.asked.fetch_add(1, Ordering::Relaxed);
        self.open
    }
}

#[test]
fn the_fast_loop_is_tested_and_gives_the_same_particles() {
    let asked = Arc::new(AtomicUsize::new(0));
    let [fast, general] = [true, false].map(|open| {
        let gradient = over_life::<Color8>([Color8([255, 9, 0, 255]), Color8([3, 200, 7, 0])]);
        let mut system = System::<Parts![Pos, Vel, Life, Color8]>::builder(3000)
            .seed(3)
            .on_birth((Spray::new(Vec3::Y, 1.0, 1.0..4.0), Lifetime::new(0.2..1.0)))
            .on_update((Gravity::EARTH, Drag(0.5), Advance, gradient, Gate { open, asked: asked.clone() }))
            .build()
            .unwrap();
        system.add_emitter(Emitter::new(Rate(4000.0))).unwrap();
        run(&mut system, 60, 1.0 / 60.0);
        (dump(&system), system.bounds())
    });
    // The gate comes last, so it is asked only if the fast loop exists and every other affector allows it.
    assert!(asked.load(Ordering::Relaxed) > 0, "this build has no fast loop: are debug assertions on?");
    assert!(fast.0.len() > 2000);
    assert_eq!(fast, general);
}

#[test]
fn gravity_keeps_the_sign_of_a_zero_in_both_loops() {
    for open in [true, false] {
        let policy = (Gravity::EARTH, Gate { open, asked: Arc::default() });
        let mut system = System::<Parts![Vel]>::builder(16).on_update(policy).build().unwrap();
        (0..16).for_each(|_| system.push(parts![Vel(vec3(-0.0, 0.0, 0.0))]).unwrap());
        run(&mut system, 1, 1.0);
        assert_eq!(format!("{:?}", system.get(0).unwrap().get::<Vel>()), "Vec3(-0.0, -9.81, 0.0)");
    }
}
