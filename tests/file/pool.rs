//! Many plays of one file.

use crate::support::*;
use motes::PlayId;
use motes::file::{EffectFile, Pool};
use motes::prelude::*;

const DECLARED: &str = r#"parameters: [
    number(name: "fuel", default: 1, min: 0),
    vector(name: "pull", default: (0, 0)),
    vector(name: "aim", default: (0, 1)),
],"#;

pub fn torch(top: &str, emitter: &str) -> EffectFile {
    load(ron(
        &format!("{DECLARED} {top}"),
        &format!(
            r#"capacity: 200, emitters: [(rate: 40, throttle: param("fuel"), {emitter})],
            birth: [size(param("fuel")), spray(direction: param("aim"), speed: 0)],
            update: [gravity(param("pull")), advance]"#
        ),
    ))
}

fn of_play(pool: &mut Pool, system: usize, id: PlayId) -> Vec<Seen> {
    let mut particles =
        Vec::from_iter(pool.particles::<Seen>(system).unwrap().into_iter().filter(|it| it.0 == id).map(|it| it.1));
    particles.sort_by_key(|particle| format!("{particle:?}"));
    particles
}

/// The number of its particles, their size, and their acceleration.
pub fn summary(pool: &mut Pool, id: PlayId) -> (usize, f32, Vec3) {
    let particles = of_play(pool, 0, id);
    let oldest = particles.iter().max_by(|a, b| a.get::<Life>().age.total_cmp(&b.get::<Life>().age)).unwrap();
    (particles.len(), oldest.get::<Size>(), (oldest.get::<Vel>() / oldest.get::<Life>().age).round())
}

#[test]
fn each_play_has_its_own_values_and_the_pools_for_the_rest() {
    let mut pool = torch("", "").spawner().parameter("pull", Vec3::X).pool(3).unwrap();
    let [plain, fed, pulled] = [(); 3].map(|()| pool.play(Vec3::ZERO).unwrap());
    pool.play_mut(fed).set_parameter("fuel", 2.0).unwrap();
    pool.play_mut(pulled).set_parameter("pull", Vec3::Z * 3.0).unwrap();
    pool.set_parameter("fuel", 0.5).and(pool.set_parameter("pull", Vec3::Y)).unwrap();
    (0..10).for_each(|_| pool.step(0.05).unwrap());
    let expected = [(10, 0.5, Vec3::Y), (40, 2.0, Vec3::Y), (10, 0.5, Vec3::Z * 3.0)];
    assert_eq!([plain, fed, pulled].map(|id| summary(&mut pool, id)), expected);
    assert_eq!([plain, fed].map(|id| pool.play_mut(id).parameter("fuel")), [Ok(0.5.into()), Ok(2.0.into())]);
}

#[test]
fn a_play_that_ends_leaves_nothing_to_the_next_in_its_place() {
    let mut pool = torch("", "duration: 0.5").spawner().pool(1).unwrap();
    for is_removed in [false, true] {
        let first = pool.play(Vec3::ZERO).unwrap();
        pool.play_mut(first)
            .set_parameter("fuel", 3.0)
            .and(pool.play_mut(first).set_parameter("pull", Vec3::X))
            .unwrap();
        if is_removed {
            pool.play_mut(first).remove();
        } else {
            (0..2).for_each(|_| pool.step(1.0).unwrap());
            assert_eq!(pool.finished(), [first]);
        }
        let second = pool.play(Vec3::ZERO).unwrap();
        pool.play_mut(first).set_parameter("fuel", 9.0).unwrap();
        pool.step(0.5).unwrap();
        assert_eq!((summary(&mut pool, second), pool.state(first)), ((20, 1.0, Vec3::ZERO), State::Finished));
        pool.play_mut(second).remove();
    }
}

#[test]
fn a_refused_value_changes_nothing() {
    let mut pool = torch("", "").spawner().pool(2).unwrap();
    let id = pool.play(Vec3::ZERO).unwrap();
    assert_says(pool.play_mut(id).set_parameter("aim", Vec3::ZERO).unwrap_err(), "a vector with a direction");
    assert_says(pool.set_parameter("aim", Vec3::ZERO).unwrap_err(), "a vector with a direction");
    assert_says(pool.play_mut(id).set_parameter("feul", 1.0).unwrap_err(), "did you mean `fuel`?");
    pool.set_parameter("aim", Vec3::X).unwrap();
    assert_eq!(pool.play_mut(id).parameter("aim"), Ok(Vec3::X.into()));
}

#[test]
fn the_prewarm_of_a_play_uses_what_was_set_before_its_first_step() {
    let mut pool = torch("prewarm: 0.5,", "").spawner().pool(3).unwrap();
    let [fed, plain, paused] = [(); 3].map(|()| pool.play(Vec3::ZERO).unwrap());
    pool.play_mut(fed).set_parameter("fuel", 2.0).and(pool.play_mut(fed).set_parameter("pull", Vec3::X)).unwrap();
    pool.play_mut(paused).pause();
    pool.step(0.25).unwrap();
    assert_eq!([fed, plain].map(|id| summary(&mut pool, id)), [(60, 2.0, Vec3::X), (30, 1.0, Vec3::ZERO)]);

    pool.play_mut(paused).resume();
    pool.play_mut(fed).restart();
    pool.step(0.0).unwrap();
    assert_eq!([fed, plain, paused].map(|id| summary(&mut pool, id).0), [40, 30, 20]);
}

#[test]
fn a_burst_or_a_deactivation_comes_after_the_prewarm() {
    let mut pool = torch("prewarm: 2,", "").spawner().parameter("fuel", 0.25).pool(2).unwrap();
    let [burst, stopped] = [(); 2].map(|()| pool.play(Vec3::ZERO).unwrap());
    pool.play_mut(burst).burst_each(Burst::new(100)).unwrap();
    pool.play_mut(stopped).deactivate();
    pool.step(0.01).unwrap();
    assert_eq!([burst, stopped].map(|id| summary(&mut pool, id).0), [110, 10]);
}

#[test]
fn plays_with_one_seed_agree_through_their_sub_emitters() {
    let mut pool = load(FIREWORKS).spawner().listen([EventKind::Death], 1000).pool(3).unwrap();
    let ids = [1, 2, 1].map(|seed| {
        let id = pool.play(Vec3::ZERO).unwrap();
        pool.play_mut(id).reseed(seed);
        id
    });
    let mut bursts = Vec::new();
    for _ in 0..56 {
        pool.step(0.05).unwrap();
        bursts.extend(pool.events::<Parts![Pos]>(0).into_iter().map(|(id, _)| id));
    }
    assert!(ids.iter().all(|id| bursts.contains(id)));
    let [first, other, same] = ids.map(|id| [1, 2].map(|system| of_play(&mut pool, system, id)));
    assert!(first[0].len() > 100 && !first[1].is_empty() && first == same && first != other);
}

#[test]
#[cfg(feature = "render")]
fn two_hundred_plays_take_the_draws_of_one() {
    let file = load(FIREWORKS);
    let mut pool = file.spawner().pool(200).unwrap();
    (0..200).for_each(|x| _ = pool.play(Vec3::X * x as f32).unwrap());
    (0..3).for_each(|_| pool.step(0.05).unwrap());
    let counts = Vec::from_iter(pool.draws().map(|draw| draw.count()));
    let of_one = Vec::from_iter(run(&file, 3, 0.05).draws().map(|draw| 200 * draw.count()));
    assert!(counts == of_one && counts.contains(&200), "{counts:?} and {of_one:?}");
}

#[test]
fn playing_allocates_nothing_once_warm() {
    let mut pool = torch("prewarm: 0.1,", "duration: 0.2").spawner().pool(40).unwrap();
    let mut finished = 0;
    let mut frames = |count| {
        for frame in 0..count {
            let id = pool.play(Vec3::X).unwrap();
            pool.play_mut(id).set_parameter("fuel", 2.0).and(pool.play_mut(id).set_parameter("pull", Vec3::X)).unwrap();
            pool.set_parameter("aim", Vec3::ONE + frame as f32).unwrap();
            pool.step(0.05).unwrap();
            finished += pool.finished().len();
        }
    };
    frames(100);
    assert_eq!(allocation_counter::measure(|| frames(100)).count_total, 0);
    assert!(finished > 150);
}

#[test]
fn a_snapshot_brings_back_the_plays_and_their_parameters() {
    let mut pool = torch("", "").spawner().pool(2).unwrap();
    let id = pool.play(Vec3::X).unwrap();
    pool.play_mut(id).set_parameter("pull", Vec3::Z).unwrap();
    pool.step(0.3).unwrap();
    let saved = pool.snapshot().unwrap();
    let play = |pool: &mut Pool| {
        (0..20).for_each(|_| pool.step(0.05).unwrap());
        pool.particles::<Seen>(0).unwrap()
    };
    let first = play(&mut pool);
    pool.play_mut(id).remove();
    pool.set_parameter("fuel", 0.0).unwrap();
    pool.restore(&saved).unwrap();
    assert!(first.len() > 30 && play(&mut pool) == first);
    assert_eq!(summary(&mut pool, id).2, Vec3::Z);
}

#[test]
#[cfg(feature = "rayon")]
fn threads_change_nothing() {
    let file = torch("", "");
    let [single, parallel] = [file.spawner(), file.spawner().parallel()].map(|spawner| {
        let mut pool = spawner.seed(1).parameter("fuel", 5.0).pool(250).unwrap();
        for index in 0..250 {
            let id = pool.play(Vec3::ZERO).unwrap();
            pool.play_mut(id).set_parameter("pull", Vec3::X * index as f32).unwrap();
        }
        (0..12).for_each(|_| pool.step(0.1).unwrap());
        Vec::from_iter(pool.particles::<Seen>(0).unwrap().into_iter().map(|it| it.1))
    });
    assert!(single.len() > 40_000 && single == parallel);
}

#[test]
fn summaries_of_events_name_their_play_and_their_system_in_the_file() {
    // The child is drawn first, and stepped last.
    let file = load(
        r#"(version: 2, systems: [
            (name: "puffs", birth: [lifetime(0.25)]),
            (emitters: [(pulses: [(count: 1)])], birth: [lifetime(0.15)], sub_emitters: [(on: death, system: "puffs")]),
        ])"#,
    );
    let spawner = file.spawner().listen([EventKind::Death], 8);
    let (mut pool, mut instance) = (spawner.clone().pool(2).unwrap(), spawner.spawn().unwrap());
    let plays = [Vec3::X, Vec3::Y].map(|place| Some(pool.play(place).unwrap()));
    for (seconds, system) in [(0.2, 1), (0.3, 0)] {
        pool.step(seconds).and(instance.step(seconds)).unwrap();
        let mut found = Vec::from_iter(pool.event_summaries().map(|event| (event.system, event.play, event.position)));
        // The events of one system have no promised order.
        found.sort_by(|a, b| a.2.y.total_cmp(&b.2.y));
        assert_eq!(found, [(system, plays[0], Vec3::X), (system, plays[1], Vec3::Y)]);
        assert_eq!(
            Vec::from_iter(instance.event_summaries().map(|event| (event.system, event.play))),
            [(system, None)]
        );
    }
}
