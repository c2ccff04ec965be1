//! Detail, quality and the budget.

use crate::rig::*;
use motes::file::Pool;
use motes::prelude::*;
use motes::scaling::{Scaler, Scaling, Viewpoint};

on_both! {
    rates_pulses_and_bursts_thin_with_distance_and_quality,
    a_budget_is_shared_by_significance,
}

fn frames(scaler: &mut Scaler, pools: [&mut Pool; 3], count: u32) -> usize {
    let [a, b, c] = pools;
    let mut expected = 0;
    for _ in 0..count {
        expected = scaler.update(&[Viewpoint::at(Vec3::ZERO)], &mut [a, b, c]).unwrap().particles;
        [&mut *a, b, c].into_iter().for_each(|pool| pool.step(0.05).unwrap());
    }
    expected
}

/// How many particles each play has.
fn counts(pool: &mut Pool) -> Vec<usize> {
    let particles = pool.particles::<Body>(0).unwrap();
    pool.plays().map(|play| particles.iter().filter(|(owner, _)| *owner == play).count()).collect()
}

fn pool(on: On, scaling: &str, emitter: &str, distances: &[f32]) -> Pool {
    let file =
        file(&format!("scaling: (radius: 1, {scaling}),"), &format!("emitters: [{emitter}], birth: [lifetime(1.01)]"));
    let mut pool = on.pool(&file, distances.len());
    distances.iter().for_each(|&distance| _ = pool.play(Vec3::X * distance).unwrap());
    pool
}

fn rates_pulses_and_bursts_thin_with_distance_and_quality(on: On) {
    let cases = [
        (1.0, [400, 200, 100, 50], [50, 25, 12, 10], [40, 20, 10, 5]),
        (0.5, [200, 100, 50, 25], [25, 12, 10, 10], [20, 10, 5, 3]),
        (0.0, [0; 4], [10; 4], [1; 4]),
    ];
    for (quality, by_rate, by_pulses, by_burst) in cases {
        let start = |emitter| pool(on, "detail_distance: 10, min_detail: 0.125", emitter, &[5.0, 20.0, 40.0, 900.0]);
        // Ten pulses of five. Their fractions add up, and each keeps one.
        let mut pools = ["(rate: 400)", "(pulses: [(count: 5)], duration: 0.1, loops: 10)", ""].map(start);
        Vec::from_iter(pools[2].plays())
            .into_iter()
            .for_each(|play| pools[2].play_mut(play).burst_each(Burst::new(40)).unwrap());
        let mut scaler = Scaler::new();
        scaler.quality = quality;
        frames(&mut scaler, pools.each_mut(), 20);
        assert_eq!(pools.each_mut().map(counts), [by_rate, by_pulses, by_burst], "at a quality of {quality}");
    }
}

fn a_budget_is_shared_by_significance(on: On) {
    let mut pools = [
        pool(on, "", "(rate: 100)", &[5.0, 20.0, 40.0, 400.0]),
        pool(on, "priority: 4", "(rate: 100)", &[40.0]),
        pool(on, "exempt: true, max_distance: 1, detail_distance: 1", "(rate: 100)", &[5000.0]),
    ];
    let mut scaler = Scaler::new();
    scaler.budget = Some(379);
    assert_about(frames(&mut scaler, pools.each_mut(), 50), 379, 1);
    let found = pools.each_mut().map(counts).concat();
    found.iter().zip([101, 51, 25, 0, 101, 101]).for_each(|(&found, expected)| assert_about(found, expected, 1));

    scaler.budget = Some(0);
    frames(&mut scaler, pools.each_mut(), 1);
    assert_eq!(pools.each_mut().map(counts).concat()[..5], [0; 5]);
    assert_about(counts(&mut pools[2])[0], 101, 1);

    scaler.budget = None;
    frames(&mut scaler, pools.each_mut(), 1);
    pools.each_mut().map(counts).concat().into_iter().for_each(|count| assert_about(count, 101, 1));
}

#[test]
fn a_replay_from_a_snapshot_is_bit_identical() {
    let birth = "birth: [sphere(), radial(speed: (1, 2)), lifetime((0.3, 1))]";
    let file = file(
        "scaling: (radius: 2, max_distance: 40, detail_distance: 6),",
        &format!("capacity: 100, emitters: [(rate: 80, random_phase: true)], {birth}"),
    );
    let mut pool = file.spawner().seed(1).parallel().pool(300).unwrap();
    (0..300).for_each(|index| _ = pool.play(vec3((index % 10) as f32 * 4.0, 0.0, (index / 10) as f32 * -6.0)).unwrap());
    let walk = |pool: &mut Pool, frames: std::ops::Range<u32>| {
        let mut scaler = Scaler::new();
        (scaler.budget, scaler.catch_up_work) = (Some(500), 600);
        for frame in frames {
            scaler.update(&[looking_north([18.0, 0.0, -(frame as f32)])], &mut [pool]).unwrap();
            pool.step(0.03).unwrap();
        }
        (pool.particles::<Body>(0).unwrap(), pool.counters())
    };
    walk(&mut pool, 0..50);
    let saved = pool.snapshot().unwrap();
    let expected = walk(&mut pool, 50..120);
    assert!((300..600).contains(&expected.0.len()), "{:?}", expected.1);
    pool.restore(&saved).unwrap();
    assert!(walk(&mut pool, 50..120) == expected);
}

#[test]
fn bad_settings_are_refused() {
    assert_says(Effect::new().set_scaling(Scaling::new(-1.0)).unwrap_err(), "the scaling's radius is -1");
    let text = "(version: 2,\nscaling: (radius: 1, min_detail: 2), systems: [()])";
    assert_says(
        motes::file::EffectFile::from_bytes(text.as_bytes()).unwrap_err(),
        "line 2, scaling: the scaling's min detail is 2",
    );

    let mut empty = Effect::new();
    empty.set_scaling(Scaling::new(1.0)).unwrap();
    let mut scaler = Scaler::new();
    assert_eq!(scaler.update(&[], &mut [&mut empty]).unwrap().awake, 0);
    let flat = Viewpoint::new(motes::glam::Mat4::from_diagonal(Vec4::NAN), motes::glam::Mat4::IDENTITY);
    assert_says(scaler.update(&[flat], &mut []).unwrap_err(), "the position of a view");
    scaler.quality = f32::NAN;
    assert_says(scaler.update(&[], &mut []).unwrap_err(), "the quality is NaN");
}
