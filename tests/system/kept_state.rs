//! Rare orders of calls, and panics, lose nothing and leave nothing invalid.

use crate::{dump, system};
use motes::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};

#[test]
fn a_link_outlives_the_restore_of_an_earlier_snapshot() {
    let mut effect = Effect::new();
    let [parent, child] = [0.1, 9.0].map(|life| effect.add(system(9, life)));
    let snapshot = effect[parent].snapshot().unwrap();
    effect.link(parent, EventKind::Death, child, 2).unwrap();
    effect[parent].restore(&snapshot).unwrap();
    effect.burst_each(Burst::new(3)).unwrap();
    effect.step(0.2).unwrap();
    assert_eq!(effect[child].len(), 6);
}

#[test]
fn a_panic_in_tune_keeps_the_old_parameters() {
    let mut system = system(1, 1.0);
    let tune = || {
        system.tune(|share: &mut InheritVelocity| {
            share.0 = f32::NAN;
            panic!("the game's own mistake")
        })
    };
    assert!(catch_unwind(AssertUnwindSafe(tune)).is_err());
    assert_eq!(system.affector::<InheritVelocity>().unwrap().0, 0.0);
}

#[test]
fn clearing_many_emitters_leaves_the_same_rows_as_clearing_each_alone() {
    let [together, alone] = [false, true].map(|drops_the_index| {
        let mut system = system(1000, 9.0);
        let ids = Vec::from_iter((0..100).map(|_| system.add_emitter(Emitter::new(Rate(10.0))).unwrap()));
        crate::run(&mut system, 5, 0.1);
        for &id in ids.iter().step_by(2).chain(&ids[..30]) {
            system.emitter_mut(id).clear();
            if drops_the_index {
                system.column_mut::<Size>();
            }
        }
        dump(&system)
    });
    assert_eq!((together.len(), &together), (35 * 5, &alone));
}
