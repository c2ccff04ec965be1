//! How many are born, when and where.

use crate::{assert_near, launch, run, sorted, system};
use motes::prelude::*;

fn born(emitter: Emitter, seconds: f32, hertz: f32) -> u64 {
    let mut system = system(2000, 0.1);
    system.add_emitter(emitter).unwrap();
    run(&mut system, (seconds * hertz).round() as usize, 1.0 / hertz);
    system.counters().born
}

#[test]
fn the_amount_does_not_depend_on_the_frame_rate() {
    for hertz in [7.0, 30.0, 60.0, 144.0, 1000.0] {
        let amount = |emitter| born(emitter, 10.0, hertz);
        assert!(amount(Emitter::new(Rate(10.0))).abs_diff(100) <= 1);
        assert_eq!(amount(Emitter::new(Rate(10.0)).delay(0.33).duration(2.0)), 20);
        assert_eq!(amount(Emitter::new(Rate(2.5)).duration(1.0).loops(4)), 10, "a loop carries its fraction over");
        assert_eq!(amount(Emitter::new(RateCurve(vec![(1.0, 10.0), (3.0, 100.0), (4.0, 0.0)]))), 170);
        assert_eq!(amount(Emitter::new((Pulse::new(3), Pulse::new(4).after(0.05))).duration(0.1).loops(50)), 350);
    }
}

#[test]
fn a_random_rate_averages_the_middle_of_its_range() {
    let amount = born(Emitter::new(RateRange(10.0..100.0)), 100.0, 60.0);
    assert!(amount.abs_diff(5500) < 120, "{amount}");
}

#[test]
fn a_fast_emitter_leaves_an_even_trail() {
    let mut system = system(100, 1.0);
    let id = system.add_emitter(Emitter::new(Rate(100.0))).unwrap();
    system.step(0.1).unwrap();
    system.clear();
    system.emitter_mut(id).move_to(Vec3::X * 10.0).unwrap();
    system.step(0.1).unwrap();
    assert_near(&sorted(system.column::<Pos>()[0]), (1..=10).map(|x| x as f32), 1e-4);
    assert_near(&sorted(system.column::<Life>()[0]), (0..10).map(|age| age as f32 * 0.01), 1e-6);
    assert!(system.iter().all(|mote| (mote.get::<Pos>().x + mote.get::<Life>().age * 100.0 - 10.0).abs() < 1e-4));
}

#[test]
fn a_turning_emitter_fans_its_births_out() {
    let mut system = system(100, 1.0);
    launch(&mut system, Vec3::X);
    let id = system.add_emitter(Emitter::new(Rate(40.0))).unwrap();
    system.step(0.1).unwrap();
    for (turn, expected) in [(0.4, [0.1, 0.2, 0.3, 0.4]), (0.0, [0.0, 0.1, 0.2, 0.3])] {
        system.clear();
        system.emitter_mut(id).move_to((Vec3::ZERO, Quat::from_rotation_z(turn))).unwrap();
        system.step(0.1).unwrap();
        let angles: Vec<_> = system.iter().map(|mote| mote.get::<Vel>().truncate().to_angle()).collect();
        assert_near(&sorted(&angles), expected, 1e-3);
    }
}

#[test]
fn a_jump_leaves_no_streak() {
    const FAR: Vec3 = vec3(1000.0, 0.0, 0.0);
    type Jump = fn(&mut System<crate::Mote>, EmitterId) -> Result<(), motes::Error>;
    let jumps: [Jump; 5] = [
        |system, id| system.emitter_mut(id).teleport(FAR),
        |system, _| system.teleport(FAR),
        |system, id| system.emitter_mut(id).move_to(FAR).map(|()| system.emitter_mut(id).restart()),
        |system, _| {
            system.restart();
            system.move_to(FAR)
        },
        |system, id| {
            system.emitter_mut(id).remove();
            system.add_emitter(Emitter::new(Rate(100.0)).at(FAR)).map(drop)
        },
    ];
    for jump in jumps {
        let mut system = system(100, 1.0);
        let id = system.add_emitter(Emitter::new((Rate(100.0), PerDistance(1.0)))).unwrap();
        system.step(0.1).unwrap();
        system.clear();
        jump(&mut system, id).unwrap();
        system.step(0.1).unwrap();
        assert_eq!(system.column::<Pos>()[0], [1000.0; 10]);
    }
}

#[test]
fn births_by_distance_are_evenly_spaced_at_any_speed() {
    let mut system = system(100, 10.0);
    let id = system.add_emitter(Emitter::new(PerDistance(2.0))).unwrap();
    for x in [0.0, 0.2, 0.3, 0.3, 3.1, 4.0] {
        system.emitter_mut(id).move_to(vec2(x, 0.0)).unwrap();
        system.step(0.1).unwrap();
    }
    assert_near(&sorted(system.column::<Pos>()[0]), (1..=8).map(|x| x as f32 * 0.5), 1e-4);
}

#[test]
fn newborns_can_inherit_the_emitters_velocity() {
    let mut system = system(100, 1.0);
    system.tune(|share: &mut InheritVelocity| share.0 = 0.5).unwrap();
    let id = system.add_emitter(Emitter::new(Rate(4.0))).unwrap();
    system.step(0.25).unwrap();
    system.emitter_mut(id).move_to(Vec3::Z * 2.0).unwrap();
    system.step(0.25).unwrap();
    assert_eq!(sorted(system.column::<Vel>()[2]), [0.0, 4.0]);
}

#[test]
fn a_throttle_and_a_new_schedule_change_the_rate() {
    let mut system = system(1000, 10.0);
    let id = system.add_emitter(Emitter::new(Rate(100.0))).unwrap();
    system.emitter_mut(id).set_throttle(0.25).unwrap();
    system.step(1.0).unwrap();
    assert_eq!(system.len(), 25);
    system.emitter_mut(id).set_schedule(Rate(8.0)).unwrap();
    system.step(1.0).unwrap();
    assert_eq!(system.len(), 27);
}

#[test]
fn every_burst_of_a_frame_appears_with_its_own_transform_and_tint() {
    let mut system = system(3000, 1.0);
    launch(&mut system, Vec3::X);
    let quarter_turn = Quat::from_rotation_z(std::f32::consts::FRAC_PI_2);
    for x in (1..=500).map(|x| x as f32) {
        system.burst(Burst::new(5).at((Vec3::X * x, quarter_turn)).scale(x).tint(vec4(x, 1.0, 0.5, 1.0))).unwrap();
    }
    system.step(0.01).unwrap();
    assert_near(&sorted(system.column::<Pos>()[0]), (0..2500).map(|index| (index / 5 + 1) as f32), 1e-3);
    for mote in system.iter() {
        let x = mote.get::<Pos>().x.round();
        assert_eq!((mote.get::<Size>(), mote.get::<Color>()), (x, vec4(x, 1.0, 0.5, 1.0)));
        assert!(mote.get::<Vel>().abs_diff_eq(Vec3::Y * x, 1e-3));
    }
}

#[test]
fn one_turned_scaled_or_tinted_burst_among_plain_ones_keeps_its_own() {
    let plain = Burst::new(1);
    let half_turn = Quat::from_xyzw(0.0, 0.0, 1.0, 0.0);
    let odd = [
        (plain.at((Vec3::ZERO, half_turn)), (-Vec3::X, Vec4::ONE)),
        (plain.scale(3.0), (Vec3::X * 3.0, Vec4::ONE)),
        (plain.tint([1.0, 1.0, 1.0, 0.5]), (Vec3::X, vec4(1.0, 1.0, 1.0, 0.5))),
    ];
    for ((burst, own), place) in odd.into_iter().flat_map(|odd| (0..20).map(move |place| (odd, place))) {
        let mut system = system(20, 1.0);
        launch(&mut system, Vec3::X);
        (0..20).for_each(|index| system.burst(if index == place { burst } else { plain }).unwrap());
        system.step(0.1).unwrap();
        assert_eq!(system.len(), 20);
        for mote in system.iter() {
            let expected = if mote.get::<Id>() == place { own } else { (Vec3::X, Vec4::ONE) };
            assert_eq!((mote.get::<Vel>(), mote.get::<Color>()), expected);
        }
    }
}

#[test]
fn a_tint_multiplies_packed_colours_too() {
    let mut system = System::<Parts![Color8, Start<Color8>]>::builder(1).build().unwrap();
    system.burst(Burst::new(1).tint(Color8([255, 128, 0, 51]).to_linear())).unwrap();
    system.step(0.1).unwrap();
    assert_eq!([system.column::<Color8>(), system.column::<Start<Color8>>()], [[Color8([255, 128, 0, 51])]; 2]);
}

#[test]
fn a_seen_burst_lasts_one_frame_however_short_its_life() {
    let fixed = crate::motes(10).fixed_step(0.01).build().unwrap();
    for (mut system, life) in [(system(10, 1.0), 0.0), (system(10, 1.0), 0.001), (fixed, 0.001)] {
        system.tune(|lifetime: &mut Lifetime| *lifetime = Lifetime::new(life)).unwrap();
        system.burst(Burst::new(2)).unwrap();
        system.burst(Burst::new(3).seen()).unwrap();
        system.step(0.05).unwrap();
        assert_eq!(system.len(), 3);
        system.step(0.05).unwrap();
        assert_eq!(system.len(), 0);
    }
}

#[test]
fn the_first_frame_shows_the_start_of_a_curve() {
    let builder = System::<Parts![Life, Size, Color]>::builder(10);
    let curves = (over_life::<Size>([0.0, 1.0]), over_life::<Color>([Vec4::ZERO, Vec4::ONE]));
    let mut system = builder.on_update(curves).build().unwrap();
    system.add_emitter(Emitter::new((Rate(300.0), Pulse::new(1)))).unwrap();
    system.step(0.01).unwrap();
    assert_eq!(system.len(), 4);
    assert!(system.iter().all(|mote| mote.get::<Size>() <= 0.01 && mote.get::<Color>().w <= 0.01));
}

#[test]
fn a_full_pool_drops_births_and_counts_them() {
    for capacity in [0, 1, 63, 64, 65] {
        let mut system = system(capacity, 1.0);
        system.burst(Burst::new(1000)).unwrap();
        system.add_emitter(Emitter::new(Rate(100.0))).unwrap();
        run(&mut system, 2, 0.25);
        let counters = system.counters();
        assert_eq!(
            (counters.alive, counters.born, counters.dropped),
            (capacity, capacity as u64, 1050 - capacity as u64)
        );
    }
}

#[test]
fn the_dead_of_a_step_make_room_for_its_births() {
    let mut system = system(13, 0.75);
    system.add_emitter(Emitter::new(Pulse::new(13)).duration(0.5).endless()).unwrap();
    run(&mut system, 10, 0.5);
    let counters = system.counters();
    assert_eq!((counters.alive, counters.born, counters.died, counters.dropped), (13, 130, 117, 0));
}

#[test]
fn a_full_pool_starves_no_emitter() {
    let mut system = system(40, 0.5);
    for x in 0..4 {
        system.add_emitter(Emitter::new(Rate(600.0)).at(Vec3::X * x as f32)).unwrap();
    }
    let mut shares = [0; 4];
    for _ in 0..6000 {
        system.step(1.0 / 60.0).unwrap();
        system.column::<Pos>()[0].iter().for_each(|&x| shares[x as usize] += 1);
    }
    assert!(shares.iter().all(|&share| share > 6000 * 40 / 6), "{shares:?}");
}

#[test]
fn instances_differ_unless_they_share_a_seed() {
    let speeds = |builder: motes::Builder<Parts![Vel]>| {
        let mut system = builder.on_birth(set::<Vel>(-Vec3::ONE..Vec3::ONE)).build().unwrap();
        system.burst(Burst::new(10_000)).unwrap();
        system.step(0.1).unwrap();
        system.column::<Vel>()[0].to_vec()
    };
    let builder = || System::builder(10_000);
    let (a, b) = (speeds(builder()), speeds(builder()));
    let correlation = a.iter().zip(&b).map(|(a, b)| a * b).sum::<f32>() / 10_000.0 * 3.0;
    assert!(correlation.abs() < 0.04, "{correlation}");
    assert_eq!(speeds(builder().seed(5)), speeds(builder().seed(5)));
    assert_ne!(speeds(builder().seed(5)), speeds(builder().seed(5 + (1 << 32))));
}

#[test]
fn each_burst_of_a_frame_can_carry_its_own_values() {
    let mut system = system(9, 1.0);
    launch(&mut system, Vec3::X);
    system.burst_with(Burst::new(2), &parts![Size(10.0)]).unwrap();
    system.burst_with(Burst::new(1).scale(2.0), &parts![Size(2.0)]).unwrap();
    assert!(system.burst_with(Burst::new(1), &parts![Size(f32::NAN)]).is_err());
    system.step(0.5).unwrap();
    assert_eq!(
        [sorted(system.column::<Size>()), sorted(system.column::<Pos>()[0])],
        [[4.0, 10.0, 10.0], [0.5, 0.5, 1.0]]
    );
}
