//! What a game may do to an effect while it sleeps.

use crate::rig::*;
use motes::EffectPool;
use motes::file::{EffectFile, Pool};
use motes::prelude::*;
use motes::scaling::{Scalable, Scaler, Scaling, Summary, Viewpoint, WhenCulled};

on_both! {
    sleepers_stay_asleep_through_a_reload,
    a_cleared_effect_stays_finished_through_a_reload,
    a_population_wakes_whole_when_its_scaling_goes,
}

const DT: f32 = 0.05;
const FAR: Vec3 = vec3(500.0, 0.0, 0.0);

type Flame = Parts![Pos, Life, Owner];

/// It has 100 particles.
fn torch(scaling: &str) -> EffectFile {
    file(&format!("scaling: (radius: 1, max_distance: 60, grace: 0, {scaling}),"), "emitters: [(rate: 100)]")
}

fn scale(effect: &mut dyn Scalable, eye: Vec3) -> Summary {
    Scaler::new().update(&[Viewpoint::at(eye)], &mut [effect]).unwrap()
}

fn frames(pool: &mut Pool, count: u32, eye: Vec3) -> usize {
    for _ in 0..count {
        scale(pool, eye);
        pool.step(DT).unwrap();
    }
    pool.particles::<Body>(0).unwrap().len()
}

fn sleepers_stay_asleep_through_a_reload(on: On) {
    let mut pool = on.pool(&torch(""), 100);
    (0..100).for_each(|index| _ = pool.play(Vec3::X * 200.0 * index as f32).unwrap());
    frames(&mut pool, 30, FAR);
    pool.reload(&torch("priority: 2")).unwrap();
    pool.step(DT).unwrap();
    assert_eq!(frames(&mut pool, 1, FAR), 0);
    assert_about(frames(&mut pool, 1, Vec3::ZERO), 100, 1);
}

fn a_cleared_effect_stays_finished_through_a_reload(on: On) {
    let mut effect = on.spawn(&torch("when_culled: clear"));
    run(&mut effect, 10, DT);
    scale(&mut effect, FAR);
    // With another number of emitters, it is replayed.
    effect.reload(&file("scaling: (radius: 1, when_culled: clear),", "emitters: [(rate: 9), (rate: 9)]")).unwrap();
    scale(&mut effect, Vec3::ZERO);
    assert!(run(&mut effect, 10, DT).is_empty());
}

fn a_population_wakes_whole_when_its_scaling_goes(on: On) {
    let fireflies = |top: &str| file(top, "emitters: [(pulses: [(count: 40)])], rebirth: true");
    for catch_up in ["", "catch_up: 0"] {
        let scaling = format!("scaling: (radius: 1, max_distance: 60, detail_distance: 15, grace: 0, {catch_up}),");
        let mut pool = on.pool(&fireflies(&scaling), 1);
        pool.play(Vec3::ZERO).unwrap();
        assert_eq!(frames(&mut pool, 5, FAR), 0);
        assert_eq!(frames(&mut pool, 2, Vec3::X * 55.0), 40, "it is not thinned");
        assert_eq!(frames(&mut pool, 5, FAR), 0);
        pool.reload(&fireflies("")).unwrap();
        assert_eq!(frames(&mut pool, 2, FAR), 40);
    }
}

#[test]
fn plays_that_wait_to_be_cleared_have_no_births_and_wake_right() {
    let mut pool = On::Cpu.pool(&torch(""), 100);
    (0..100).for_each(|_| _ = pool.play(Vec3::ZERO).unwrap());
    assert_eq!(frames(&mut pool, 2, Vec3::ZERO), 1000);
    assert_eq!([(); 2].map(|()| frames(&mut pool, 1, FAR)), [680, 360]);
    assert_about(frames(&mut pool, 1, Vec3::ZERO), 2500, 100);
    assert_eq!(frames(&mut pool, 4, FAR), 0);
}

#[test]
fn an_effect_that_starts_again_in_view_does_not_wait_to_catch_up() {
    let blast = file("scaling: (radius: 1, max_distance: 60),", "emitters: [(pulses: [(count: 1000)])]");
    let mut blasts = [(); 2].map(|()| On::Cpu.spawn(&blast));
    for blast in &mut blasts {
        scale(blast, FAR);
        run(blast, 30, DT);
        blast.restart();
    }
    let mut scaler = Scaler::new();
    scaler.catch_up_work = 1;
    let [first, second] = &mut blasts;
    scaler.update(&[Viewpoint::at(Vec3::ZERO)], &mut [first, second]).unwrap();
    assert_eq!(blasts.map(|mut blast| run(&mut blast, 1, DT).len()), [1000; 2]);
}

#[test]
fn plays_that_have_no_particles_take_none_of_the_budget() {
    let mut paused = On::Cpu.pool(&torch(""), 50);
    let mut idle = On::Cpu.pool(&file("scaling: (radius: 1),", ""), 50);
    for _ in 0..50 {
        let play = paused.play(FAR).unwrap();
        paused.play_mut(play).pause();
        idle.play(Vec3::ZERO).unwrap();
    }
    let mut seen = On::Cpu.spawn(&torch(""));
    let mut scaler = Scaler::new();
    scaler.budget = Some(100);
    scaler.update(&[Viewpoint::at(Vec3::X * 20.0)], &mut [&mut paused, &mut idle, &mut seen]).unwrap();
    assert_about(run(&mut seen, 20, DT).len(), 100, 1);
}

#[test]
fn a_play_that_would_drain_catches_up_if_it_never_had_particles() {
    let mut pool = On::Cpu.pool(&torch("when_culled: drain"), 1);
    pool.play(Vec3::ZERO).unwrap();
    frames(&mut pool, 15, FAR);
    assert_about(frames(&mut pool, 1, Vec3::ZERO), 80, 1);
}

#[test]
fn what_is_added_to_a_sleeper_sleeps_too() {
    let system = || {
        let mut system = System::<Flame>::builder(100).build().unwrap();
        system.add_emitter(Emitter::new(Rate(100.0))).unwrap();
        system
    };
    let mut effect = Effect::new();
    let first = effect.add(system());
    effect.set_scaling(Scaling::new(1.0).max_distance(60.0)).unwrap();
    scale(&mut effect, FAR);
    effect[first].add_emitter(Emitter::new(Rate(100.0))).unwrap();
    effect.add(system());
    effect.set_scaling(Scaling::new(2.0).max_distance(60.0).when_culled(WhenCulled::Drain)).unwrap();
    effect.step(DT).unwrap();
    assert_eq!((effect.is_asleep(), effect.counters().born), (true, 0));
}

#[test]
fn the_scale_of_an_emitter_widens_its_play() {
    let mut effect = Effect::new();
    let flames = effect.add(System::<Flame>::builder(100).build().unwrap());
    effect[flames]
        .add_emitter(Emitter::new(Rate(1.0)).at(Pose { scale: Vec3::splat(10.0), ..Pose::IDENTITY }))
        .unwrap();
    effect.set_scaling(Scaling::new(1.0).max_distance(60.0)).unwrap();
    let mut pool = EffectPool::new(&effect, 1).unwrap();
    pool.play(Vec3::ZERO).unwrap();
    assert_eq!([80.0, 69.0].map(|x| scale(&mut pool, Vec3::X * x).awake), [0, 1]);
}

#[test]
fn a_radius_that_overflows_is_no_failure() {
    let mut effect = On::Cpu.spawn(&file("scaling: (radius: 1),", "emitters: [(position: (1e10, 0, 0)), ()]"));
    effect.teleport(Pose { scale: Vec3::splat(1e10), ..Pose::IDENTITY }).unwrap();
    assert_eq!(scale(&mut effect, Vec3::ZERO).awake, 1);
}

#[test]
fn a_sleeper_that_removes_itself_is_no_longer_counted() {
    let mut system = System::<Flame>::builder(100).build().unwrap();
    let emitter = system.add_emitter(Emitter::new(Rate(10.0))).unwrap();
    system.set_scaling(Scaling::new(1.0).max_distance(60.0).grace(0.0).when_culled(WhenCulled::Drain)).unwrap();
    system.step(0.5).unwrap();
    system.emitter_mut(emitter).deactivate();
    system.emitter_mut(emitter).remove_when_finished();
    let asleep = [(); 4].map(|()| (scale(&mut system, FAR).asleep, system.step(0.45).unwrap()).0);
    assert_eq!(asleep, [1, 1, 1, 0]);
}
