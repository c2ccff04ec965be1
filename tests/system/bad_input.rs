//! Bad numbers are refused by name, and bad user code is contained.

use crate::{Mote, dump, motes, run, still_motes, system};
use motes::Error;
use motes::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};

const NAN: f32 = f32::NAN;

#[test]
fn a_refused_call_names_the_value_and_changes_nothing() {
    let start = || {
        let mut system = system(50, 1.0);
        let id = system.add_emitter(Emitter::new(Rate(20.0))).unwrap();
        system.step(0.5).unwrap();
        (system, id)
    };
    let ((mut system, id), (mut untouched, _)) = (start(), start());
    let (steady, mut lost) = (|| Emitter::new(Rate(1.0)), Mote::from_defaults());
    let mut far = lost;
    (lost.get_mut::<Vel>().y, far.get_mut::<Pos>().z) = (NAN, f32::INFINITY);
    let refusals = [
        (system.add_emitter(Emitter::new(Rate(-3.0))).map(drop), "the rate is -3, but must be zero or more"),
        (system.add_emitter(Emitter::new(Rate(NAN))).map(drop), "the rate is NaN"),
        (system.add_emitter(Emitter::new(RateRange(9.0..2.0))).map(drop), "the range of the rate is reversed: 9..2"),
        (system.add_emitter(Emitter::new(RateCurve(vec![]))).map(drop), "the rate curve is empty"),
        (system.add_emitter(Emitter::new(RateCurve(vec![(2.0, 1.0), (1.0, 1.0)]))).map(drop), "reversed: 2..1"),
        (system.add_emitter(Emitter::new(vec![Pulse::new(1).after(-1.0)])).map(drop), "the time of a pulse is -1"),
        (system.add_emitter(steady().delay(-1.0)).map(drop), "the delay is -1"),
        (system.add_emitter(steady().duration(0.0)).map(drop), "the duration is 0"),
        (system.add_emitter(steady().endless()).map(drop), "without a duration"),
        (system.add_emitter(steady().duration(1.0).loops(0)).map(drop), "the number of loops is 0"),
        (system.add_emitter(steady().at(Vec3::NAN)).map(drop), "position is NaN"),
        (system.emitter_mut(id).move_to((Vec3::X, Quat::from_array([0.0; 4]))), "rotation is 0"),
        (system.emitter_mut(id).set_throttle(-1.0), "the throttle is -1"),
        (system.emitter_mut(id).set_schedule(PerDistance(NAN)), "distance is NaN"),
        (system.teleport(Vec3::INFINITY), "position is inf"),
        (system.burst(Burst::new(1).scale(NAN)), "the scale of a burst is NaN"),
        (system.burst(Burst::new(1).tint(Vec4::NAN)), "tint is NaN"),
        (system.push(lost), "Vel is NaN"),
        (system.push(far), "Pos is inf"),
        (system.shift_origin(Vec3::NAN), "origin is NaN"),
        (system.set_time_scale(-1.0), "the time scale is -1"),
        (system.prewarm(NAN), "prewarm is NaN"),
        (system.tune(|lifetime: &mut Lifetime| *lifetime = Lifetime::new(-2.0)), "the lifetime is -2"),
        (system.tune(|drag: &mut Drag| drag.0 = 1.0), "Drag` affector"),
    ];
    for (result, expected) in refusals {
        let message = result.expect_err(expected).to_string();
        assert!(message.contains(expected), "{message}");
    }
    run(&mut system, 3, 0.25);
    run(&mut untouched, 3, 0.25);
    assert_eq!(dump(&system), dump(&untouched));
}

#[test]
fn building_checks_limits_and_users_parameters() {
    #[affector]
    fn lift<P: Has<Vel>, L: Lanes>(p: &mut Batch<P, L>, force: Vec3) {
        p.set::<Vel>(force);
    }
    let message = |result: Result<System<Mote>, Error>| result.unwrap_err().to_string();
    assert_eq!(message(motes((1 << 28) + 1).build()), "the capacity is 268435457, past the limit of 268435456");
    assert!(message(motes(1).fixed_step(0.0).build()).contains("the fixed step is 0"));
    assert!(message(motes(1).listen([EventKind::User(16)], 1).build()).contains("is 16, past the limit of 15"));
    assert!(message(motes(1).listen([], usize::MAX).build()).contains("events"));
    assert!(message(still_motes(1).on_update(lift(Vec3::NAN)).build()).starts_with("force is NaN"));
    assert!(matches!(system(0, 1.0).push(Mote::from_defaults()), Err(Error::Full { capacity: 0, .. })));
}

#[test]
fn a_nan_from_an_affector_spoils_only_its_particle() {
    #[affector]
    fn spoil<L: Lanes>(p: &mut Batch<Mote, L>) {
        p.when(p.get::<Id>().eq(3), |p| {
            p.set::<Pos>(Vec3::NAN);
            p.set::<Size>(NAN);
        });
    }
    let mut system = still_motes(20).on_update(spoil()).build().unwrap();
    system.burst(Burst::new(20)).unwrap();
    run(&mut system, 2, 0.1);
    assert_eq!(system.iter().filter(|mote| mote.get::<Pos>().is_nan()).count(), 1);
    assert!(system.bounds().unwrap().max.abs_diff_eq(Vec3::splat(0.707), 1e-3));
}

#[test]
fn a_system_still_works_after_a_panic_in_user_code() {
    let fussy = each(|mote: &mut Mote, tick: &mut Tick| assert!(tick.time() != 0.5 || mote.get::<Id>() != 700));
    let mut system = still_motes(2000).on_update(fussy).build().unwrap();
    system.burst(Burst::new(1000)).unwrap();
    system.step(0.25).unwrap();
    assert!(catch_unwind(AssertUnwindSafe(|| system.step(0.25))).is_err());
    system.step(0.25).unwrap();
    assert_eq!(system.len(), 1000);
    system.step(1.0).unwrap();
    assert!(system.just_finished());
}

#[test]
fn a_made_up_owner_is_harmless() {
    let mut system = motes(9).on_death(Rebirth).build().unwrap();
    let id = system.add_local_emitter(Emitter::new(Pulse::new(1))).unwrap();
    system.step(0.25).unwrap();
    system.column_mut::<Owner>()[0] = u32::MAX;
    system.emitter_mut(id).move_to(Vec3::X).unwrap();
    system.step(0.25).unwrap();
    assert_eq!(system.column::<Pos>()[0], [0.0]);
    system.step(1.0).unwrap();
    assert!(system.is_empty());
}

#[test]
#[should_panic = "`Pos` has no component 3"]
fn setting_a_missing_component_panics() {
    #[affector]
    fn overreach<L: Lanes>(p: &mut Batch<Parts![Pos], L>) {
        p.set_component::<Pos>(3, p.dt());
    }
    let mut system = System::builder(1).on_update(overreach()).build().unwrap();
    system.burst(Burst::new(1)).unwrap();
    system.step(0.1).unwrap();
}
