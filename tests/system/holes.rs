//! Filling the holes that the dead leave.
//!
//! A newborn keeps nothing of the dead, though columns that hold only defaults are not copied.

use crate::run;
use motes::prelude::*;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

#[derive(Part, Clone, Copy, Debug)]
#[part(default = 7.0)]
struct Mark(f32);

type Marked = Parts![Life, Mark];
type Plain = Each<fn(&mut Marked, &mut Tick)>;

/// Enough particles for several blocks and threads, whose policies write `Mark` only once they are switched on.
fn stream() -> System<Marked> {
    let plain: Plain = each(|particle, _| *particle.get_mut::<Mark>() = 1.0);
    let builder = System::builder(60_000).seed(1).on_birth((Lifetime::new(0.5..1.0), Switch::off(set::<Mark>(1.0))));
    let builder = builder.on_update((Switch::off(set::<Mark>(1.0)), Switch::off(plain)));
    #[cfg(feature = "rayon")]
    let builder = builder.parallel();
    let mut system = builder.build().unwrap();
    system.add_emitter(Emitter::new(Rate(60_000.0))).unwrap();
    run(&mut system, 15, 0.1);
    assert!(system.len() > 40_000 && marked(&system) == 0);
    system
}

fn marked(system: &System<Marked>) -> usize {
    system.column::<Mark>().iter().filter(|&&mark| mark != 7.0).count()
}

fn switch_for_a_step<A: Clone + 'static>(system: &mut System<Marked>, nth: usize) {
    system.tune_nth(nth, |switch: &mut Switch<A>| switch.on = true).unwrap();
    system.step(0.1).unwrap();
    system.tune_nth(nth, |switch: &mut Switch<A>| switch.on = false).unwrap();
}

#[test]
fn marks_die_with_their_particles_however_they_were_written() {
    type Way = fn(&mut System<Marked>);
    let ways: [(&str, Way); 7] = [
        ("at birth", |system| switch_for_a_step::<Set<Mark>>(system, 0)),
        ("in the update", |system| switch_for_a_step::<Set<Mark>>(system, 1)),
        ("in switched plain Rust", |system| switch_for_a_step::<Plain>(system, 0)),
        ("by the game", |system| system.column_mut::<Mark>().fill(1.0)),
        ("pushed", |system| (0..1000).for_each(|_| system.push(parts![Life::new(0.5), Mark(1.0)]).unwrap())),
        ("with a burst", |system| system.burst_with(Burst::new(1000), &parts![Mark(1.0)]).unwrap()),
        ("before a snapshot", |system| {
            system.column_mut::<Mark>().fill(1.0);
            system.restore(&system.snapshot().unwrap()).unwrap();
        }),
    ];
    for (name, mark) in ways {
        let mut system = stream();
        mark(&mut system);
        system.step(0.1).unwrap();
        assert!(marked(&system) >= 1000, "{name}");
        run(&mut system, 11, 0.1);
        assert_eq!(marked(&system), 0, "{name}");
    }
}

#[test]
fn ids_follow_newborns_into_holes() {
    let mut system = System::<Parts![Life, Id]>::builder(200).build().unwrap();
    system.add_emitter(Emitter::new(Rate(100.0))).unwrap();
    run(&mut system, 40, 0.125);
    let mut ids = system.column::<Id>().to_vec();
    ids.sort_unstable();
    assert_eq!(ids, Vec::from_iter(500 - ids.len() as u32..500));
}

#[test]
fn marks_from_a_loop_of_plain_rust_die_with_their_particles() {
    let mark_the_old = each(|particle: &mut Marked, _| {
        if particle.get::<Life>().age > 0.5 {
            *particle.get_mut::<Mark>() = 1.0;
        }
    });
    let mut system = System::builder(200).on_update(mark_the_old).build().unwrap();
    system.add_emitter(Emitter::new(Rate(100.0))).unwrap();
    run(&mut system, 40, 0.125);
    assert_eq!(marked(&system), system.column::<Life>()[0].iter().filter(|&&age| age > 0.5).count());
}

#[test]
fn the_last_survivors_fill_the_first_holes() {
    let mut random = StdRng::seed_from_u64(5);
    for count in [1, 8, 9, 64, 511, 513, 1500, 9000] {
        for share_of_dead in [0.0, 0.002, 0.05, 0.5, 0.99, 1.0] {
            let is_dead = Vec::from_iter((0..count).map(|_| random.random_bool(share_of_dead)));
            let mut system = System::<Marked>::builder(count).build().unwrap();
            for (row, &is_dead) in is_dead.iter().enumerate() {
                system.push(parts![Life::new(if is_dead { 0.5 } else { 2.0 }), Mark(row as f32)]).unwrap();
            }
            system.step(1.0).unwrap();

            let survivors = Vec::from_iter((0..count).filter(|&row| !is_dead[row]));
            let mut from_the_end = survivors.iter().rev().copied();
            let expected =
                (0..survivors.len()).map(|row| if is_dead[row] { from_the_end.next().unwrap() } else { row });
            let expected = Vec::from_iter(expected.map(|row| row as f32));
            assert!(system.column::<Mark>() == expected, "{share_of_dead} of {count}");
        }
    }
}
