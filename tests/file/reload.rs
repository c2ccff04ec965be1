//! Giving a running instance or pool a new version of its file.

use crate::support::*;
use motes::file::{EffectFile, Instance};
use motes::prelude::*;

const WIND: &str = r#"parameters: [vector(name: "wind", default: (0, 0))],"#;

fn smoke(birth: &str, update: &str) -> EffectFile {
    let update =
        format!(r#"update: [wind(velocity: param("wind")), advance, kill_outside([sphere(radius: 50)]), {update}]"#);
    load(ron(WIND, &format!("emitters: [(rate: 60)], birth: [sphere(), lifetime(1.5), {birth}], {update}")))
}

/// Its layout has parts that `smoke("", "")` lacks.
fn spinning() -> EffectFile {
    smoke("spin(90)", "spin")
}

fn step(effect: &mut Instance, steps: u32) -> Vec<Seen> {
    (0..steps).for_each(|_| effect.step(1.0 / 30.0).unwrap());
    effect.particles(0).unwrap()
}

#[track_caller]
fn assert_alike(found: &[Seen], expected: &[Seen]) {
    let sum =
        |particles: &[Seen]| particles.iter().map(|it| it.get::<Pos>().extend(it.get::<Rotation>())).sum::<Vec4>();
    assert!(found.len() == expected.len() && !found.is_empty(), "{} and {}", found.len(), expected.len());
    assert!(sum(found).abs_diff_eq(sum(expected), 0.01), "{} and {}", sum(found), sum(expected));
}

#[test]
fn the_same_file_changes_nothing_in_any_state() {
    let mirrored = Pose { position: Vec3::X, scale: vec3(-2.0, 1.0, 1.0), ..Pose::IDENTITY };
    for (fields, text) in
        [("", FIREWORKS), ("fixed_step: 0.013,", FIREWORKS), ("own_space: true,", FIREWORKS), ("", VERSION_1)]
    {
        let file = load(text.replace("birth: [", &format!("{fields} birth: [")));
        let mut twins = [(); 2].map(|()| file.spawner().at(mirrored).seed(3).spawn().unwrap());
        for round in 0..6 {
            twins[1].reload(&file).unwrap();
            let [kept, reloaded] = twins.each_mut().map(|effect| {
                match round {
                    1 => effect.shift_origin(Vec3::Y).and(effect.set_time_scale(1.5)).unwrap(),
                    2 => effect.pause(),
                    4 => effect.resume(),
                    _ => effect.move_to(Vec3::Z * round as f32).and(effect.set_throttle(0.5)).unwrap(),
                }
                (0..12).for_each(|_| effect.step(0.05).unwrap());
                (effect.counters(), effect.state(), [0, 1].map(|system| effect.particles::<Seen>(system).unwrap()))
            });
            assert!(kept == reloaded, "round {round} with {fields:?}: {:?} and {:?}", kept.0, reloaded.0);
        }
    }
}

#[test]
fn the_living_particles_and_parameters_stay_and_the_new_pieces_act_on_them() {
    let mut effect = smoke("", "").spawner().parameter("wind", Vec3::X).spawn().unwrap();
    let before = step(&mut effect, 20);
    effect.reload(&smoke("size(5)", "color_over_life([(0, 1, 0)])")).unwrap();
    assert_eq!((step(&mut effect, 0), effect.parameter("wind")), (before.clone(), Ok(Vec3::X.into())));
    let after = step(&mut effect, 1);
    assert_eq!([after[0].get::<Size>(), after[41].get::<Size>(), after[0].get::<Color>().x], [1.0, 5.0, 0.0]);
    assert!(after[0].get::<Vel>().x > before[0].get::<Vel>().x);
}

#[test]
fn a_new_layout_is_replayed_to_the_same_time() {
    let start = |file: &EffectFile| {
        let mut effect = file.spawner().at(Vec3::X * 40.0).seed(5).parameter("wind", Vec3::Y).spawn().unwrap();
        effect.shift_origin(Vec3::X * 100.0).unwrap();
        step(&mut effect, 30);
        effect.deactivate();
        step(&mut effect, 15);
        effect.pause();
        effect
    };
    let (mut reloaded, mut expected) = (start(&smoke("", "")), start(&spinning()));
    reloaded.reload(&spinning()).unwrap();
    assert_eq!((reloaded.state(), reloaded.counters().alive), (State::Paused, 60));
    let [found, expected] = [&mut reloaded, &mut expected].map(|effect| {
        effect.resume();
        step(effect, 3)
    });
    assert_eq!(reloaded.state(), State::Draining);
    assert_eq!(found.len(), expected.len());
    let mean =
        |it: &[Seen]| it.iter().map(|it| it.get::<Pos>().extend(it.get::<Rotation>())).sum::<Vec4>() / it.len() as f32;
    assert!(mean(&found).abs_diff_eq(mean(&expected), 0.3) && mean(&found).w > 1.0, "{}", mean(&found));
}

#[test]
fn a_replay_finishes_once_and_repeats_the_last_activation() {
    let flash = |update| load(ron("", &format!("emitters: [(pulses: [(count: 5)])], update: [{update}]")));
    let mut effect = run(&flash(""), 3, 0.5);
    effect.reload(&flash("spin")).unwrap();
    assert_eq!(effect.state(), State::Finished);
    effect.step(1000.0).unwrap();
    assert!(!effect.just_finished());

    effect.pause();
    effect.activate();
    effect.step(0.25).unwrap();
    effect.reload(&flash("advance")).unwrap();
    let particles = step(&mut effect, 0);
    assert_eq!(particles.len(), 5);
    assert_near(particles[0].get::<Life>().age, 0.25, 1e-3);
}

#[test]
fn a_value_that_the_new_file_cannot_take_goes_back_to_its_default() {
    let with = |declaration| load(ron(&format!("parameters: [{declaration}],"), ""));
    let mut effect = with(r#"number(name: "a", default: 1), number(name: "b", default: 1)"#).spawn(Vec3::ZERO).unwrap();
    effect.set_parameter("a", 5.0).unwrap();
    effect.reload(&with(r#"number(name: "b", default: 2), number(name: "a", default: 2)"#)).unwrap();
    assert_eq!([effect.parameter("a"), effect.parameter("b")], [Ok(5.0.into()), Ok(2.0.into())]);
    effect.reload(&with(r#"number(name: "a", default: 3, max: 4)"#)).unwrap();
    assert_eq!(effect.parameter("a"), Ok(3.0.into()));
}

#[test]
fn a_throttle_that_the_new_file_lacks_is_gone() {
    let with = |throttle| load(ron("", &format!("emitters: [(rate: 60, {throttle})]")));
    let (mut effect, mut pool) = (run(&with("throttle: 0"), 1, 0.5), with("throttle: 0").spawner().pool(1).unwrap());
    pool.play(Vec3::ZERO).unwrap();
    effect.reload(&with("")).and(pool.reload(&with(""))).unwrap();
    effect.step(0.5).and(pool.step(0.5)).unwrap();
    assert_eq!([effect.counters().alive, pool.counters().alive], [30, 30]);
}

#[test]
fn a_parameter_still_throttles_after_a_reload() {
    let file =
        load(ron(r#"parameters: [number(name: "a", default: 0)],"#, r#"emitters: [(rate: 60, throttle: param("a"))]"#));
    let mut effect = run(&file, 1, 0.5);
    effect.reload(&file).and(effect.set_parameter("a", 0.5)).unwrap();
    assert_eq!(step(&mut effect, 10).len(), 10);
}

#[test]
fn values_that_are_valid_only_together_are_kept() {
    let declared = r#"parameters: [number(name: "low", default: 1), number(name: "high", default: 2)],"#;
    let file = load(ron(declared, r#"birth: [lifetime((param("low"), param("high")))]"#));
    let spawner = file.spawner().parameter("high", 10.0).parameter("low", 5.0);
    let (mut effect, mut pool) = (spawner.clone().spawn().unwrap(), spawner.pool(1).unwrap());
    let id = pool.play(Vec3::ZERO).unwrap();
    pool.play_mut(id).set_parameter("high", 30.0).and(pool.play_mut(id).set_parameter("low", 20.0)).unwrap();
    effect.reload(&file).and(pool.reload(&file)).unwrap();
    assert_eq!(
        [effect.parameter("low"), pool.parameter("low"), pool.play_mut(id).parameter("low")],
        [5.0, 5.0, 20.0].map(|it| Ok(it.into()))
    );
}

#[test]
fn an_emitter_that_has_ended_plays_again_if_the_new_file_makes_it_longer() {
    let lasting =
        |seconds| load(ron("", &format!("emitters: [(rate: 10, duration: {seconds})], birth: [lifetime(9)]")));
    let mut effect = run(&lasting(1), 3, 1.0);
    effect.reload(&lasting(10)).unwrap();
    effect.step(1.05).unwrap();
    assert_eq!(effect.counters().alive, 40);
}

#[test]
fn an_effect_that_had_only_a_burst_finishes_after_a_replay() {
    let mut effect = load(ron("", "")).spawn(Vec3::ZERO).unwrap();
    effect.burst_each(Burst::new(1)).and(effect.step(0.1)).unwrap();
    effect.reload(&load(ron("", "update: [spin]"))).unwrap();
    effect.step(0.1).unwrap();
    assert!(effect.just_finished());
}

#[test]
fn a_pool_keeps_its_plays_with_their_ids_and_parameters() {
    let start = |file: &EffectFile| {
        let mut pool = file.spawner().seed(1).parameter("wind", Vec3::Y).pool(4).unwrap();
        let ids = [0.0, 10.0, 20.0].map(|x| pool.play(Vec3::X * x).unwrap());
        pool.play_mut(ids[0]).remove();
        pool.play_mut(ids[1]).set_parameter("wind", Vec3::Z * 9.0).unwrap();
        pool.play_mut(ids[2]).set_throttle(0.5).and(pool.shift_origin(Vec3::X * 45.0)).unwrap();
        (0..30).for_each(|_| pool.step(1.0 / 30.0).unwrap());
        pool.play_mut(ids[2]).pause();
        (pool, [ids[1], ids[2]])
    };
    for (file, is_carried) in [(smoke("", ""), true), (spinning(), false)] {
        let (mut reloaded, mut expected) = (start(&smoke("", "")), start(&file));
        reloaded.0.reload(&file).unwrap();
        let [found, expected] = [&mut reloaded, &mut expected].map(|(pool, ids)| {
            (0..10).for_each(|_| pool.step(1.0 / 30.0).unwrap());
            assert_eq!((pool.len(), ids.map(|id| pool.state(id))), (2, [State::Playing, State::Paused]));
            let particles = pool.particles::<Seen>(0).unwrap();
            ids.map(|id| Vec::from_iter(particles.iter().filter(|it| it.0 == id).map(|it| it.1)))
        });
        assert!(!is_carried || found == expected);
        found.iter().zip(&expected).for_each(|(found, expected)| assert_alike(found, expected));
    }
}

#[test]
fn a_file_that_cannot_take_over_leaves_the_old_one_running() {
    let mut pool = smoke("", "").spawner().pool(2).unwrap();
    pool.play(Vec3::ZERO).and(pool.step(0.5)).unwrap();
    assert_says(pool.reload(&load(ron("", "own_space: true"))).unwrap_err(), "own space");
    pool.step(0.5).unwrap();
    assert_eq!(pool.counters().alive, 60);
}

#[test]
#[cfg(feature = "gpu")]
#[ignore = "needs a graphics adapter"]
fn the_gpu_replays() {
    let offscreen = Offscreen::new(1, 1).unwrap();
    let gpu = Gpu::new(offscreen.device(), offscreen.queue()).unwrap();
    let file = smoke("", "");
    let spawner = file.spawner().seed(2).parameter("wind", Vec3::X);
    let [found, expected] = [spawner.clone().spawn_on(&gpu).unwrap(), spawner.spawn().unwrap()].map(|mut effect| {
        step(&mut effect, 20);
        effect.reload(&spinning()).unwrap();
        step(&mut effect, 2)
    });
    assert_alike(&found, &expected);

    let mut effect = file.spawner().spawn_on(&gpu).unwrap();
    assert_says(
        effect.reload(&load(ron("", "update: [advance, collide_rays()]"))).unwrap_err(),
        "only the CPU can run",
    );
    assert_eq!(step(&mut effect, 10).len(), 20);
}
