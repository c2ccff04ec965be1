//! Allocations and memory, by a counting allocator.

use crate::{Mote, motes, run, system};
use allocation_counter::measure;
use motes::prelude::*;

#[test]
fn a_steady_step_allocates_nothing() {
    let mut effect = Effect::new();
    let parents = effect.add(motes(5000).on_death(Rebirth).fixed_step(0.01).build().unwrap());
    let children = effect.add(system(5000, 0.2));
    effect.link(parents, EventKind::Death, children, 2).unwrap();
    effect[parents].add_local_emitter(Emitter::new(Rate(500.0))).unwrap();
    effect[children].add_emitter(Emitter::new((Rate(500.0), Pulse::new(9))).duration(0.1).endless()).unwrap();
    let mut frames = |count| {
        for frame in 0..count {
            effect.move_to(Vec3::X * frame as f32).unwrap();
            effect[children].tune(|share: &mut InheritVelocity| share.0 = 0.5).unwrap();
            effect.step(1.0 / 60.0).unwrap();
            assert!(effect.bounds().is_some());
        }
    };
    assert!(measure(|| frames(800)).count_total > 0, "the counter sees the queues reach their size");
    assert_eq!(measure(|| frames(200)).count_total, 0);
}

#[test]
fn five_hundred_bursts_allocate_nothing_even_in_the_first_frame() {
    let mut system = system(5000, 1.0);
    let allocations = measure(|| {
        (0..500).for_each(|x| system.burst(Burst::new(10).at(Vec3::X * x as f32)).unwrap());
        system.step(0.01).unwrap();
    });
    assert_eq!((allocations.count_total, system.len()), (0, 5000));
}

#[test]
fn memory_is_within_a_tenth_of_the_particles_own() {
    type Spark = Parts![Pos, Vel, Life, Color8];
    for capacity in [100_000, 1_000_000] {
        let used = measure(|| {
            let mut system = System::<Spark>::builder(capacity).build().unwrap();
            system.add_emitter(Emitter::new(Rate(capacity as f32))).unwrap();
            run(&mut system, 3, 0.5);
        });
        let ratio = used.bytes_max as f64 / (capacity * Spark::BYTES) as f64;
        println!("{capacity}: {ratio:.3} times capacity × bytes");
        assert!((1.0..=1.1).contains(&ratio));
    }
}

#[test]
fn a_system_of_one_particle_allocates_under_four_kilobytes() {
    type Spark = Parts![Pos, Vel, Life, Color8, Id];
    let play = || {
        let mut system = System::<Spark>::builder(1).build().unwrap();
        system.add_emitter(Emitter::new(Rate(10.0))).unwrap();
        run(&mut system, 30, 0.1);
    };
    // The first system of a thread makes the working memory that they all share.
    let (shared, own) = (measure(play).bytes_current, measure(play).bytes_max);
    println!("memory: {own} bytes allocated, {} in place, and {shared} for the thread", size_of::<System<Spark>>());
    assert!(own <= 4096);
}

#[test]
fn a_hundred_thousand_short_emitters_leak_nothing() {
    let mut system: System<Mote> = system(100, 0.1);
    let mut play = |emitters: usize| {
        for _ in 0..emitters / 20 {
            for _ in 0..20 {
                let id = system.add_emitter(Emitter::new(Pulse::new(3))).unwrap();
                system.emitter_mut(id).remove_when_finished();
            }
            run(&mut system, 2, 0.06);
            assert_eq!(system.finished_emitters().len(), 20);
        }
    };
    play(1000);
    assert_eq!(measure(|| play(99_000)).bytes_current, 0);
}

#[test]
#[cfg(target_os = "linux")]
fn events_that_do_not_fit_in_memory_are_refused() {
    if std::env::var_os("MEMORY_IS_CAPPED").is_some() {
        let error = motes(1).listen([EventKind::Death], 1 << 24).build().unwrap_err();
        return assert!(matches!(error, motes::Error::OutOfMemory { .. }), "{error}");
    }
    // The test runs itself again, with 500 MB.
    let mut capped = std::process::Command::new("sh");
    capped
        .args(["-c", r#"ulimit -v 500000 && exec "$0" events_that_do_not_fit"#])
        .arg(std::env::current_exe().unwrap());
    let output = capped.env("MEMORY_IS_CAPPED", "1").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
}
