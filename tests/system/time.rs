//! Odd steps, time scale, prewarming, fixed steps and snapshots.

use crate::{Mote, assert_near, dump, launch, motes, run, sorted, system};
use motes::prelude::*;

fn stream(rate: f32, capacity: usize) -> System<Mote> {
    let mut system = system(capacity, 1.0);
    system.add_emitter(Emitter::new(Rate(rate))).unwrap();
    system
}

#[test]
fn a_long_step_releases_no_flood() {
    for capacity in [101, 200, 10_000] {
        let mut system = stream(100.0, capacity);
        system.step(1.0).unwrap();
        system.step(60.0).unwrap();
        assert_near(&sorted(system.column::<Life>()[0])[..99], (0..99).map(|age| age as f32 * 0.01), 1e-4);
        let born = system.counters().born;
        system.step(0.01).unwrap();
        assert!(system.len() <= 101 && system.counters().born == born + 1);
    }
}

#[test]
fn a_huge_step_bears_no_more_than_the_pool_holds() {
    let looping = Emitter::new((Rate(100.0), Pulse::new(1))).duration(0.25).endless();
    for emitter in [Emitter::new(Rate(100.0)), Emitter::new(Rate(1e12)), looping] {
        for fixed in [motes(1000), motes(1000).fixed_step(0.01)] {
            let mut system = fixed.build().unwrap();
            system.add_emitter(emitter.clone()).unwrap();
            run(&mut system, 2, 1e9);
            assert!(system.len() >= 99 && system.counters().born <= 2 * 64 * 1000, "{system:?}");
        }
    }
}

#[test]
fn the_clock_keeps_its_precision() {
    let mut system = stream(60.0, 100);
    launch(&mut system, Vec3::X);
    system.step(1_048_576.0).unwrap();
    system.clear();
    system
        .push(parts![Pos(Vec3::Y), Vel(Vec3::X), Life::new(9.0), Size(1.0), Color(Vec4::ONE), Id(0), Owner(0)])
        .unwrap();
    let born = system.counters().born;
    run(&mut system, 60, 1.0 / 60.0);
    assert!((system.counters().born - born).abs_diff(60) <= 1);
    assert!(system.iter().any(|mote| mote.get::<Pos>().abs_diff_eq(vec3(1.0, 1.0, 0.0), 1e-5)));
}

#[test]
fn zero_negative_and_nan_steps_change_nothing() {
    let [plain, disturbed] = [0, 100].map(|oddities| {
        let mut system = stream(33.0, 100);
        launch(&mut system, -Vec3::ONE..Vec3::ONE);
        system.step(0.3).unwrap();
        for _ in 0..oddities {
            system.step(0.0).unwrap();
            assert!([-0.16, f32::NAN, f32::INFINITY].iter().all(|&dt| system.step(dt).is_err()));
        }
        system.step(0.3).unwrap();
        dump(&system)
    });
    assert_eq!((plain.len(), &plain), (19, &disturbed));
}

#[test]
fn the_time_scale_stretches_steps_but_not_prewarming() {
    let mut system = stream(100.0, 200);
    system.set_time_scale(0.25).unwrap();
    system.step(1.0).unwrap();
    assert_eq!((system.len(), system.time()), (25, 0.25));
    system.prewarm(3.0).unwrap();
    assert!(system.len().abs_diff(100) <= 1 && (system.time() - 3.25).abs() < 1e-5);
}

#[test]
fn fixed_steps_give_the_same_particles_at_any_frame_rate() {
    let [slow, fast] = [8, 256].map(|hertz| {
        let builder = System::<Parts![Pos, Vel, Life]>::builder(999).seed(1).fixed_step(1.0 / 64.0);
        let mut system = builder.on_update((Gravity::EARTH, Advance)).build().unwrap();
        system.add_emitter(Emitter::new(RateRange(50.0..200.0))).unwrap();
        run(&mut system, 2 * hertz, 1.0 / hertz as f32);
        dump(&system)
    });
    assert!(slow.len() > 50 && slow == fast);
}

#[test]
fn drawing_is_smooth_between_fixed_steps() {
    fn drawn<P: Has<Pos> + Has<Vel>>() -> [f32; 5] {
        let builder = System::<P>::builder(1).fixed_step(1.0).on_birth(set::<Vel>(Vec3::X));
        let mut system = builder.on_update(Advance).build().unwrap();
        system.burst(Burst::new(1)).unwrap();
        system.step(2.0).unwrap();
        [(); 5].map(|()| {
            let mut x = [0.0];
            system.step(0.25).unwrap();
            system.write_instances(&mut x, |mote| mote.get::<Pos>().x);
            let bounds = system.bounds().unwrap();
            assert!(((bounds.min.x + bounds.max.x) / 2.0 - x[0]).abs() < 1e-6);
            x[0]
        })
    }
    assert_eq!(drawn::<Parts![Pos, Vel]>(), [1.25, 1.5, 1.75, 2.0, 2.25]);
    assert_eq!(drawn::<Parts![Pos, Vel, PrevPos]>(), [1.25, 1.5, 1.75, 2.0, 2.25]);
}

#[test]
fn fixed_steps_share_the_emitters_path() {
    let mut system = motes(99).fixed_step(0.125).build().unwrap();
    let id = system.add_emitter(Emitter::new(Rate(16.0))).unwrap();
    system.step(0.125).unwrap();
    system.clear();
    system.emitter_mut(id).move_to(Vec3::X * 8.0).unwrap();
    system.step(0.5).unwrap();
    assert_near(&sorted(system.column::<Pos>()[0]), (1..=8).map(|x| x as f32), 1e-5);
}

#[test]
fn restoring_and_replaying_is_bit_identical() {
    let mut system = motes(500).fixed_step(0.013).build().unwrap();
    launch(&mut system, -Vec3::ONE..Vec3::ONE);
    let id = system.add_local_emitter(Emitter::new(RateRange(100.0..900.0))).unwrap();
    run(&mut system, 40, 0.02);
    system.burst(Burst::new(3)).unwrap();
    let saved = system.snapshot().unwrap();
    let [first, second] = [(); 2].map(|()| {
        for step in 0..40 {
            system.emitter_mut(id).move_to(Vec3::X * step as f32).unwrap();
            system.step(0.02).unwrap();
        }
        let outcome = (dump(&system), system.counters(), system.time());
        launch(&mut system, Vec3::ZERO);
        system.emitter_mut(id).remove();
        system.restore(&saved).unwrap();
        outcome
    });
    assert!(first.0.len() > 400 && first == second);
}

#[test]
fn a_long_step_leaves_every_emitter_its_newest_particles() {
    let mut system = system(1500, 1.0);
    (0..10).for_each(|x| drop(system.add_emitter(Emitter::new(Rate(100.0)).at(Vec3::X * x as f32))));
    run(&mut system, 2, 5.0);
    assert_eq!(sorted(system.column::<Pos>()[0]), Vec::from_iter((0..1000).map(|index| (index / 100) as f32)));

    let mut crowded = stream(100.0, 1000);
    let mut elder = Mote::from_defaults();
    elder.set::<Life>(Life::new(1e6));
    (0..800).for_each(|_| crowded.push(elder).unwrap());
    crowded.step(60.0).unwrap();
    assert_eq!(crowded.len(), 900);
}

#[test]
fn with_previous_positions_local_and_paused_particles_are_drawn_smoothly() {
    let builder = System::<Parts![Pos, Vel, PrevPos, Owner]>::builder(1).fixed_step(1.0);
    let mut system = builder.on_birth(set::<Vel>(Vec3::X)).on_update(Advance).build().unwrap();
    let id = system.add_local_emitter(Emitter::new(Pulse::new(1))).unwrap();
    system.step(1.0).unwrap();
    system.emitter_mut(id).pause();
    let drawn = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0].map(|y| {
        let mut drawn = [Vec3::ZERO];
        system.emitter_mut(id).move_to(Vec3::Y * y).unwrap();
        system.step(0.5).unwrap();
        system.write_instances(&mut drawn, |mote| mote.get::<Pos>());
        drawn[0]
    });
    assert_eq!(drawn[1..], [2.0, 3.0, 4.0, 5.0, 6.0].map(|y| vec3(1.0, y, 0.0)));
}
