//! The tint, values, time scale and seed of one emitter.

use crate::seeded::{Spark, firework, motion, revive, sparks};
use crate::{assert_near, dump, run, sorted};
use allocation_counter::measure;
use motes::parts::Seed;
use motes::prelude::*;

fn of_owner(system: &System<Spark>, owner: u32) -> impl Iterator<Item = Spark> {
    system.iter().filter(move |spark| spark.get::<Owner>() == owner)
}

#[test]
fn a_new_tint_and_new_values_reach_only_the_later_newborns_of_that_emitter() {
    let mut system = sparks(100, 9.0, Vec3::ZERO).build().unwrap();
    let [first, _] = [(); 2].map(|()| system.add_emitter(Emitter::new(Rate(1.0))).unwrap());
    run(&mut system, 2, 1.0);
    system.emitter_mut(first).set_values(&parts![Size(3.0)]).unwrap();
    system.step(1.0).unwrap();
    let allocations = measure(|| {
        system.emitter_mut(first).set_values(&parts![Color(Vec4::splat(0.5))]).unwrap();
        system.emitter_mut(first).set_tint(Vec4::splat(0.5)).unwrap();
        system.step(1.0).unwrap();
    });
    let looks = |owner| of_owner(&system, owner).map(|it| (it.get::<Size>(), it.get::<Color>().x)).collect::<Vec<_>>();
    let mut own = looks(1);
    own.sort_by(|a, b| a.partial_cmp(b).unwrap());
    assert_eq!(own, [(1.0, 1.0), (1.0, 1.0), (3.0, 0.25), (3.0, 1.0)]);
    assert_eq!((looks(2), allocations.count_total), (vec![(1.0, 1.0); 4], 0));
}

#[test]
fn values_reach_rebirths_but_not_the_next_emitter_in_the_same_place() {
    let mut system = sparks(100, 1.0, Vec3::ZERO).build().unwrap();
    system.tune(revive).unwrap();
    let id = system.add_emitter(Emitter::new(Pulse::new(2)).seed(3)).unwrap();
    system.step(0.5).unwrap();
    let seeds = system.column::<Seed>().to_vec();
    system.emitter_mut(id).set_values(&parts![Size(3.0)]).unwrap();
    system.step(0.6).unwrap();
    assert_eq!((system.column::<Size>(), system.column::<Seed>()), (&[3.0; 2][..], &seeds[..]));

    system.emitter_mut(id).remove();
    run(&mut system, 2, 1.0);
    let next = system.add_emitter(Emitter::new(Pulse::new(1))).unwrap();
    system.emitter_mut(next).set_values(&parts![Mass(5.0)]).unwrap();
    system.step(0.1).unwrap();
    // The birth policy has added the owner to the mass.
    assert_eq!((system.column::<Size>(), system.column::<Mass>()), (&[1.0][..], &[6.0][..]));
}

#[test]
fn bad_values_are_refused() {
    let mut system = sparks(1, 1.0, Vec3::ZERO).build().unwrap();
    let id = system.add_emitter(Emitter::new(Rate(1.0))).unwrap();
    let mut emitter = system.emitter_mut(id);
    for bad in [f32::NAN, -1.0, f32::INFINITY] {
        assert!(emitter.set_tint(Vec4::splat(bad)).is_err() && emitter.set_time_scale(bad).is_err());
        assert!(emitter.set_values(&parts![Life::new(bad)]).is_err());
        assert!(Effect::new().set_tint(Vec4::splat(bad)).is_err() && Effect::new().set_throttle(bad).is_err());
    }
}

#[test]
fn an_emitter_with_a_time_scale_is_like_a_system_with_it() {
    for (scale, revives) in [(0.25, false), (4.0, false), (4.0, true)] {
        let play = |on_emitter: bool| {
            let mut system = sparks(1000, 0.5, Vec3::Y).build().unwrap();
            system.tune(|share: &mut InheritVelocity| share.0 = 1.0).unwrap();
            if revives {
                system.tune(revive).unwrap();
            }
            let id = system.add_emitter(Emitter::new((Rate(37.0), PerDistance(3.3))).delay(0.1)).unwrap();
            if on_emitter { system.emitter_mut(id).set_time_scale(scale) } else { system.set_time_scale(scale) }
                .unwrap();
            for frame in 0..20 {
                let turn = Quat::from_rotation_z(0.1 * frame as f32);
                system.emitter_mut(id).move_to((Vec3::X * frame as f32 * 0.1, turn)).unwrap();
                system.step(0.05).unwrap();
            }
            motion(system.iter())
        };
        assert!(play(true).len() > 50);
        assert_near(&play(true), play(false), 1e-3);
    }
}

#[test]
fn without_owners_a_time_scale_changes_only_the_schedule() {
    let mut system = System::<Parts![Life]>::builder(10).build().unwrap();
    let id = system.add_emitter(Emitter::new(Rate(4.0))).unwrap();
    system.emitter_mut(id).set_time_scale(2.0).unwrap();
    system.step(0.5).unwrap();
    let ages: Vec<_> = system.iter().map(|it| it.get::<Life>().age).collect();
    assert_near(&sorted(&ages), [0.0, 0.125, 0.25, 0.375], 1e-6);
}

#[test]
fn events_of_a_scaled_emitter_are_dated_by_the_system() {
    let mut system = sparks(10, 1.0, Vec3::X).listen([EventKind::Death], 10).build().unwrap();
    let id = system.add_emitter(Emitter::new(Pulse::new(1))).unwrap();
    system.emitter_mut(id).set_time_scale(4.0).unwrap();
    run(&mut system, 2, 0.2);
    assert_near(&[system.events()[0].elapsed], [0.15], 1e-6);
}

#[test]
fn extreme_time_scales_keep_every_number_finite() {
    for scale in [0.0, 1e-30, 1e-6, 1e12] {
        let mut system = sparks(100, 1e12, Vec3::Y).build().unwrap();
        let id = system.add_emitter(Emitter::new((Pulse::new(1), Rate(1e6)))).unwrap();
        system.emitter_mut(id).set_time_scale(scale).unwrap();
        for (frame, dt) in [0.01, 0.01, 1e12, 0.01].into_iter().enumerate() {
            system.emitter_mut(id).move_to(Vec3::X * (frame * frame) as f32).unwrap();
            system.step(dt).unwrap();
            assert!(motion(system.iter()).iter().all(|number| number.is_finite()), "{scale}");
        }
    }
}

#[test]
fn an_emitter_with_its_own_seed_ignores_the_others() {
    let play = |others: u32, seed: u64| {
        let mut system = sparks(1000, 0.2..0.9, Vec3::ZERO..Vec3::ONE).build().unwrap();
        (0..others).for_each(|_| _ = system.add_emitter(Emitter::new(RateRange(5.0..50.0)).random_phase()).unwrap());
        let id = system.add_emitter(Emitter::new(RateRange(20.0..90.0)).random_phase().seed(0)).unwrap();
        system.emitter_mut(id).reseed(seed);
        run(&mut system, 20, 0.05);
        let first = motion(of_owner(&system, others + 1));
        system.emitter_mut(id).restart();
        run(&mut system, 20, 0.05);
        assert_eq!(motion(of_owner(&system, others + 1)), first);
        first
    };
    assert!(play(0, 7).len() > 100);
    assert_eq!(play(0, 7), play(5, 7));
    assert_ne!(play(0, 7), play(0, 8));
}

#[test]
fn without_an_own_seed_the_seed_is_the_id() {
    let mut system = sparks(100, 9.0, Vec3::ZERO).build().unwrap();
    system.add_emitter(Emitter::new(Rate(20.0))).unwrap();
    system.burst(Burst::new(3)).unwrap();
    system.step(1.0).unwrap();
    system.push(Spark::from_defaults()).unwrap();
    assert_eq!(system.column::<Seed>(), system.column::<Id>());
}

#[test]
fn two_links_give_different_children() {
    let (mut effect, rockets, stars) = firework(None);
    effect.link(rockets, EventKind::Death, stars, 3).unwrap();
    effect.prewarm(0.8).unwrap();
    let seeds: std::collections::HashSet<_> = effect[stars].column::<Seed>().iter().collect();
    assert!(seeds.len() > 20 && seeds.len() == effect[stars].len());
}

#[test]
fn a_steady_rate_gives_the_same_bits_as_the_general_rule() {
    let play = |add: fn(f32) -> Emitter| {
        let mut system = sparks(5000, 0.5, Vec3::Y).build().unwrap();
        let place = |index: u32| add(index as f32).at(Vec3::X * index as f32).delay(0.01 * index as f32 % 0.2);
        let ids: Vec<_> = (0..150).map(|index| system.add_emitter(place(index).random_phase()).unwrap()).collect();
        system.add_emitter(Emitter::new(RateRange(1.0..500.0))).unwrap();
        for &id in &ids[90..] {
            system.emitter_mut(id).move_to(Vec3::Z).unwrap();
            system.shift_origin(Vec3::X).unwrap();
            system.step(1.0 / 60.0).unwrap();
        }
        dump(&system)
    };
    assert_eq!(play(|rate| Emitter::new(Rate(rate))), play(|rate| Emitter::new((Rate(rate), Rate(0.0)))));
}

#[test]
fn the_throttle_of_an_effect_multiplies_those_of_its_emitters() {
    let mut effect = Effect::new();
    effect.set_throttle(0.5).unwrap();
    let key = effect.add(sparks(100, 9.0, Vec3::ZERO).build().unwrap());
    let id = effect[key].add_emitter(Emitter::new((Rate(40.0), Pulse::new(3)))).unwrap();
    effect[key].emitter_mut(id).set_throttle(0.5).unwrap();
    let allocations = measure(|| {
        (0..2).for_each(|_| effect.step(0.5).unwrap());
        effect.set_throttle(0.0).and(effect.set_tint(Vec4::ZERO)).and(effect.step(1.0)).unwrap();
    });
    assert_eq!((effect[key].len(), allocations.count_total), (13, 0));
}

#[test]
fn a_restored_effect_replays_with_its_links() {
    for fixed_step in [None, Some(0.03)] {
        let (mut effect, rockets, stars) = firework(fixed_step);
        (0..14).for_each(|_| effect.step(0.05).unwrap());
        let saved = effect.snapshot().unwrap();
        let replay = |effect: &mut Effect| {
            (0..8).for_each(|_| effect.step(0.05).unwrap());
            (dump(&effect[rockets]), dump(&effect[stars]), effect.counters())
        };
        let (first, mut other) = (replay(&mut effect), Effect::new());
        other.restore(&saved).unwrap();
        assert!(first.1.len() > 10);
        assert_eq!(replay(&mut other), first);
    }
}
