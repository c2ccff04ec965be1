//! Stepping on a rayon pool.

use motes::prelude::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

type Speck = Parts![Pos, Vel, Life];

#[affector]
fn jitter<P: Has<Vel>, L: Lanes>(p: &mut Batch<P, L>) {
    let kick = p.random() - 0.5;
    p.get_mut::<Vel>().x += kick;
}

/// A tile's next loop continues the stream of its last batch. With this, results show where the tiles end.
#[affector]
fn draw_in_some_batches<P: Particle, L: Lanes>(p: &mut Batch<P, L>) {
    if p.random().lt(0.1).any() {
        p.random();
    }
}

/// The particles, and a bit for each thread that stepped any.
fn play(threads: usize, rate: f32) -> (Vec<Speck>, Option<motes::Bounds>, u64) {
    let workers = Arc::new(AtomicU64::new(0));
    let seen = workers.clone();
    let (wants_help, deadline) = (threads > 1 && rate > 100_000.0, Instant::now() + Duration::from_secs(120));
    let witness = each(move |_: &mut Speck, tick: &mut Tick| {
        seen.fetch_or(1 << rayon::current_thread_index().unwrap(), Ordering::Relaxed);
        // Once the pool is large, the first thread waits for a second, however the machine schedules them.
        while wants_help && tick.time() > 1.0 && seen.load(Ordering::Relaxed).count_ones() < 2 {
            assert!(Instant::now() < deadline, "no second thread came");
            std::thread::sleep(Duration::from_millis(1));
        }
    });
    let birth = (draw_in_some_batches(), each(|_: &mut Speck, _: &mut Tick| {}), Lifetime::new(0.2..0.8));
    let builder = System::<Speck>::builder(70_000).seed(4).parallel().on_birth(birth);
    let mut system = builder.on_update((jitter(), witness, Advance)).build().unwrap();
    system.add_emitter(Emitter::new(Rate(rate))).unwrap();
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| crate::run(&mut system, 40, 0.03));
    (system.iter().collect(), system.bounds(), workers.load(Ordering::Relaxed))
}

#[test]
fn any_number_of_threads_gives_the_same_particles_in_the_same_order() {
    let (particles, bounds, _) = play(1, 140_000.0);
    assert!(particles.len() > 60_000);
    for threads in [2, 5] {
        let shared = play(threads, 140_000.0);
        assert!(shared.0 == particles);
        assert_eq!(shared.1, bounds);
        assert!(shared.2.count_ones() > 1);
    }
}

#[test]
fn a_small_system_stays_on_one_thread() {
    assert_eq!(play(4, 50_000.0).2.count_ones(), 1);
}
