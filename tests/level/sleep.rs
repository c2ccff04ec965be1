//! Sleeping, draining, clearing and waking.

use crate::rig::*;
use motes::file::{EffectFile, Instance, Pool};
use motes::prelude::*;
use motes::scaling::{Scalable, Scaler, Scaling, Summary, Viewpoint};
use motes::{EffectPool, PlayId};

on_both! {
    a_play_sleeps_out_of_view_and_wakes_in_its_steady_state,
    waking_leaves_the_other_plays_exactly_as_they_were,
    a_play_drains_or_is_cleared_as_it_chooses,
    a_missed_burst_is_never_replayed,
    catching_up_is_spread_over_frames,
    a_large_effect_catches_up_in_parts,
    a_population_that_is_born_again_comes_back,
}

const DT: f32 = 0.05;
const NEAR: Vec3 = vec3(0.0, 0.0, -10.0);
const BEHIND: Vec3 = vec3(0.0, 0.0, 10.0);

/// It has 100 flames, and each leaves 0.5 s of smoke. `more` has further fields of both systems.
fn torch(scaling: &str, more: &str) -> EffectFile {
    load(&format!(
        r#"(version: 2, scaling: (radius: 1, {scaling}), systems: [
            (capacity: 120, {more} emitters: [(rate: 100)], birth: [velocity((0, 2, 0))], trail: (seconds: 0.2),
             update: [gravity((0, -2, 0)), advance], sub_emitters: [(on: death, system: "smoke")]),
            (name: "smoke", capacity: 120, {more} birth: [lifetime(0.5)]),
        ])"#
    ))
}

fn scale(effect: &mut dyn Scalable, eye: Vec3) -> Summary {
    Scaler::new().update(&[looking_north(eye)], &mut [effect]).unwrap()
}

fn frames(pool: &mut Pool, count: u32, eye: Vec3) {
    for _ in 0..count {
        scale(pool, eye);
        pool.step(DT).unwrap();
    }
}

fn of_play(pool: &mut Pool, system: usize, play: PlayId) -> Vec<Body> {
    let particles = pool.particles::<Body>(system).unwrap().into_iter().filter(|(owner, _)| *owner == play);
    let mut own = Vec::from_iter(particles.map(|(_, body)| body));
    own.sort_by(|a, b| a.get::<Life>().age.total_cmp(&b.get::<Life>().age));
    own
}

fn a_play_sleeps_out_of_view_and_wakes_in_its_steady_state(on: On) {
    for (more, is_paused) in [("", false), ("fixed_step: 0.025,", false), ("", true)] {
        let mut pool = on.pool(&torch("", more), 2);
        let mirrored = Pose { position: BEHIND, scale: vec3(-1.0, 1.0, 1.0), ..Pose::IDENTITY };
        let (seen, unseen) = (pool.play(NEAR).unwrap(), pool.play(mirrored).unwrap());
        frames(&mut pool, 50, Vec3::ZERO);
        assert_eq!((pool.is_asleep(seen), pool.is_asleep(unseen), pool.state(unseen)), (false, true, State::Playing));
        assert!(of_play(&mut pool, 0, unseen).is_empty());

        if is_paused {
            pool.pause();
        }
        let summary = scale(&mut pool, Vec3::Z * 20.0);
        assert_eq!((summary.awake, summary.asleep, summary.waking, summary.particles), (2, 0, 0, 300));
        for (system, count) in [(0, 100), (1, 50)] {
            let [expected, woken] = [seen, unseen].map(|play| of_play(&mut pool, system, play));
            assert_about(woken.len(), count, 1);
            for (woken, expected) in woken.iter().zip(&expected) {
                assert_near(woken.get::<Pos>() - BEHIND, expected.get::<Pos>() - NEAR, 0.06);
            }
        }
        pool.resume();
        frames(&mut pool, 5, Vec3::Z * 20.0);
        assert_about(of_play(&mut pool, 0, unseen).len(), 100, 2);
        assert_eq!(pool.counters().dropped, 0);
    }
}

fn waking_leaves_the_other_plays_exactly_as_they_were(on: On) {
    let file = torch("", "");
    let spawner = file.spawner().listen([EventKind::Death], 100);
    let mut pool = if on == On::Cpu { spawner.pool(2) } else { spawner.pool_on(&GPU, 2) }.unwrap();
    let (seen, unseen) = (pool.play(NEAR).unwrap(), pool.play(BEHIND).unwrap());
    frames(&mut pool, 40, Vec3::ZERO);
    let before = [0, 1].map(|system| of_play(&mut pool, system, seen));
    pool.play_mut(seen).burst_each(Burst::new(7)).unwrap();
    scale(&mut pool, Vec3::Z * 20.0);
    assert_eq!([0, 1].map(|system| of_play(&mut pool, system, seen)), before);
    assert!(pool.event_summaries().all(|event| event.play != Some(unseen)), "catching up reports no events");
    pool.step(DT).unwrap();
    assert_about(of_play(&mut pool, 0, seen).len(), 107, 1);
}

fn a_play_drains_or_is_cleared_as_it_chooses(on: On) {
    let far = Vec3::Z * 200.0;
    let culled_for = |choice: &str, count| {
        let mut pool = on.pool(&torch(&format!("when_culled: {choice}, max_distance: 50, grace: 0.22"), ""), 1);
        let play = pool.play(NEAR).unwrap();
        frames(&mut pool, 40, Vec3::ZERO);
        frames(&mut pool, 4, far);
        assert!(!pool.is_asleep(play), "it is within its grace");
        frames(&mut pool, count, far);
        (of_play(&mut pool, 0, play).len(), pool, play)
    };
    assert_eq!(culled_for("sleep", 1).0, 0);

    let (left, mut pool, play) = culled_for("drain", 10);
    assert_about(left, 50, 1);
    // Those that are left would be doubled by catching up.
    frames(&mut pool, 1, Vec3::ZERO);
    assert_about(of_play(&mut pool, 0, play).len(), 50, 1);
    let (left, mut pool, play) = culled_for("drain", 40);
    frames(&mut pool, 1, Vec3::ZERO);
    assert_eq!(left, 0);
    assert_about(of_play(&mut pool, 0, play).len(), 100, 1);

    let (left, mut pool, play) = culled_for("clear", 1);
    frames(&mut pool, 2, Vec3::ZERO);
    assert_eq!((left, pool.state(play), pool.len()), (0, State::Finished, 0));
}

fn a_missed_burst_is_never_replayed(on: On) {
    let system = "emitters: [(pulses: [(count: 30), (count: 5, time: 2)])], birth: [lifetime(3)]";
    let mut pool = on.pool(&file("scaling: (radius: 1),", system), 2);
    let (woken, never_seen) = (pool.play(BEHIND).unwrap(), pool.play(BEHIND * 9.0).unwrap());
    pool.play_mut(woken).burst_each(Burst::new(200)).unwrap();
    frames(&mut pool, 10, Vec3::ZERO);
    frames(&mut pool, 20, Vec3::Z * 20.0);
    assert_eq!(of_play(&mut pool, 0, woken).len(), 0);
    frames(&mut pool, 11, Vec3::Z * 20.0);
    assert_eq!(of_play(&mut pool, 0, woken).len(), 5, "its schedule has gone on");
    frames(&mut pool, 1, Vec3::Z * 20.0);
    assert_eq!((pool.state(never_seen), pool.counters().born), (State::Finished, 5));
}

fn catching_up_is_spread_over_frames(on: On) {
    let mut pool = on.pool(&torch("", ""), 10);
    let plays = Vec::from_iter((0..10).map(|index| pool.play(NEAR * (10 - index) as f32).unwrap()));
    frames(&mut pool, 40, NEAR * 50.0);
    // Each takes 30 steps of 150 particles.
    let mut scaler = Scaler::new();
    scaler.catch_up_work = 14_000;
    for awake in [3, 6, 9, 10] {
        let summary = scaler.update(&[looking_north(Vec3::ZERO)], &mut [&mut pool]).unwrap();
        assert_eq!((summary.awake, summary.waking), (awake, 10 - awake));
        assert!(plays.iter().rev().take(awake).all(|&play| !pool.is_asleep(play)), "the nearest are first");
        assert_about(pool.particles::<Body>(0).unwrap().len(), 100 * awake, awake);
        pool.step(DT).unwrap();
    }
}

fn a_large_effect_catches_up_in_parts(on: On) {
    let mut effect = on.spawn(&torch("", ""));
    effect.teleport(NEAR).unwrap();
    scale(&mut effect, NEAR * 50.0);
    assert!(run(&mut effect, 40, DT).is_empty() && effect.is_asleep());
    let mut scaler = Scaler::new();
    scaler.catch_up_work = 1200;
    for (flames, waking) in [(40, 1), (80, 1), (100, 1), (100, 0), (100, 0)] {
        assert_eq!(scaler.update(&[looking_north(Vec3::ZERO)], &mut [&mut effect]).unwrap().waking, waking);
        assert_about(run(&mut effect, 0, DT).len(), flames, 1);
    }
    assert_about(effect.particles::<Body>(1).unwrap().len(), 50, 1);
}

fn a_population_that_is_born_again_comes_back(on: On) {
    for choice in ["sleep", "drain"] {
        let system = "emitters: [(pulses: [(count: 40)])], rebirth: true, birth: [lifetime((0.2, 0.6))]";
        let mut pool = on.pool(&file(&format!("scaling: (radius: 1, grace: 0, when_culled: {choice}),"), system), 2);
        let play = pool.play(NEAR).unwrap();
        for (count, left) in [(20, 0..1), (5, 0..40)] {
            frames(&mut pool, 10, Vec3::ZERO);
            frames(&mut pool, count, NEAR * 9.0);
            assert!(left.contains(&of_play(&mut pool, 0, play).len()));
            frames(&mut pool, 1, Vec3::ZERO);
            assert_eq!(of_play(&mut pool, 0, play).len(), 40);
        }
    }
}

#[test]
fn the_edges_of_range_and_view_have_hysteresis() {
    let mut effect: Instance = On::Cpu.spawn(&torch("max_distance: 100, grace: 0", ""));
    let mut is_asleep_at = |eyes: &[[f32; 3]]| {
        effect.step(DT).unwrap();
        Scaler::new().update(&Vec::from_iter(eyes.iter().map(|&eye| looking_north(eye))), &mut [&mut effect]).unwrap();
        effect.is_asleep()
    };
    let by_distance = [90.0, 108.0, 112.0, 108.0, 102.0, 100.0].map(|z| is_asleep_at(&[[0.0, 0.0, z]]));
    assert_eq!(by_distance, [false, false, true, true, true, false]);

    let sideways = Vec::from_iter((0..100).chain((0..100).rev()).map(|x| is_asleep_at(&[[x as f32, 0.0, 50.0]])));
    let sleeps_from = sideways.iter().position(|&asleep| asleep).unwrap();
    let wakes_below = 199 - sideways.iter().rposition(|&asleep| asleep).unwrap();
    assert!(wakes_below > 20 && sleeps_from >= wakes_below + 5, "{sleeps_from}, {wakes_below}");
    assert_eq!([is_asleep_at(&[]), is_asleep_at(&[[0.0, 0.0, -9.0], [0.0, 0.0, 9.0]])], [true, false]);
}

#[test]
fn a_dormant_play_keeps_its_time_and_obeys_its_controls() {
    // Its rate is 100 only in the first second of every ten.
    let system =
        "emitters: [(rate_curve: [(0, 100), (1, 100), (1, 0), (9, 0), (9, 1e-9)], duration: 10, endless: true)]";
    let file = file("scaling: (radius: 1), prewarm: 2,", system);
    let mut pool = On::Cpu.pool(&file, 5);
    let [plain, paused, stopped, moved, hurried] = [(); 5].map(|()| pool.play(BEHIND).unwrap());
    frames(&mut pool, 60, Vec3::ZERO);
    assert_eq!(pool.counters().born, 0, "a sleeper has no prewarm");
    pool.play_mut(paused).pause();
    pool.play_mut(stopped).deactivate();
    pool.play_mut(hurried).set_time_scale(2.0).unwrap();
    frames(&mut pool, 1, Vec3::ZERO);
    assert_eq!(pool.finished(), [stopped]);
    frames(&mut pool, 99, Vec3::ZERO);
    pool.reload(&file).unwrap();
    frames(&mut pool, 10, Vec3::ZERO);

    pool.play_mut(moved).move_to(NEAR).unwrap();
    scale(&mut pool, Vec3::ZERO);
    assert_all(&of_play(&mut pool, 0, moved), 50, |place, _| place == NEAR);
    scale(&mut pool, Vec3::Z * 20.0);
    assert_eq!([plain, paused, hurried].map(|play| of_play(&mut pool, 0, play).len()), [50, 0, 0]);
}

#[test]
fn a_paused_play_keeps_its_particles() {
    let mut pool = On::Cpu.pool(&torch("", ""), 1);
    let play = pool.play(NEAR).unwrap();
    frames(&mut pool, 10, Vec3::ZERO);
    pool.play_mut(play).pause();
    frames(&mut pool, 40, NEAR * 9.0);
    assert_eq!(of_play(&mut pool, 0, play).len(), 50);
}

type Flame = Parts![Pos, Life, Owner];

fn each_emitter_is_decided<B: Backend>(
    mut system: System<Flame, B>,
    read: impl Fn(&mut System<Flame, B>) -> Vec<Flame>,
) {
    system.set_scaling(Scaling::new(1.0).max_distance(15.0).grace(0.0)).unwrap();
    let ids = Vec::from_iter(
        (0..200).map(|index| system.add_emitter(Emitter::new(Rate(20.0)).at(Vec3::X * 10.0 * index as f32)).unwrap()),
    );
    let frames = |system: &mut System<Flame, B>, count, x: f32| {
        for _ in 0..count {
            Scaler::new().update(&[Viewpoint::at(Vec3::X * x)], &mut [system]).unwrap();
            system.step(DT).unwrap();
        }
        let mut places = Vec::from_iter(read(system).iter().map(|flame| flame.get::<Pos>().x as i32));
        places.sort_unstable();
        Vec::from_iter(places.chunk_by(i32::eq).map(|same| (same[0], same.len().next_multiple_of(5))))
    };
    assert_eq!(frames(&mut system, 30, 0.0), [(0, 20), (10, 20)]);
    assert_eq!(frames(&mut system, 1, 1000.0), [(990, 20), (1000, 20), (1010, 20)]);
    assert_eq!([0, 100].map(|index| system.is_emitter_asleep(ids[index])), [true, false]);

    system.emitter_mut(ids[7]).teleport(Vec3::X * 1005.0).unwrap();
    system.emitter_mut(ids[99]).remove();
    system.shift_origin(Vec3::X * 500.0).unwrap();
    assert_eq!(frames(&mut system, 25, 500.0), [(500, 20), (505, 20), (510, 20)]);
    system.set_scaling(None).unwrap();
    assert_eq!(frames(&mut system, 1, 500.0).len(), 199);
}

#[test]
fn each_emitter_of_a_system_is_decided() {
    each_emitter_is_decided(System::builder(1000).parallel().build().unwrap(), |system| system.iter().collect());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn each_emitter_of_a_system_on_the_gpu_is_decided() {
    each_emitter_is_decided(System::builder(1000).build_on(&GPU).unwrap(), |system| system.read_back().unwrap());
}

#[test]
fn a_warm_level_allocates_nothing() {
    let mut torch = Effect::new();
    let flames = torch.add(System::<Flame>::builder(100).build().unwrap());
    torch[flames].add_emitter(Emitter::new(Rate(50.0))).unwrap();
    torch.set_scaling(Scaling::new(1.0).max_distance(30.0).detail_distance(5.0)).unwrap();
    let mut pool = EffectPool::new(&torch, 100).unwrap();
    (0..100).for_each(|index| _ = pool.play(Vec3::X * 5.0 * index as f32).unwrap());
    let mut scaler = Scaler::new();
    scaler.budget = Some(150);
    let mut walk = || {
        for frame in 0..500 {
            scaler.update(&[Viewpoint::at(Vec3::X * frame as f32)], &mut [&mut pool]).unwrap();
            pool.step(DT).unwrap();
        }
    };
    (0..2).for_each(|_| walk());
    assert_eq!(allocation_counter::measure(walk).count_total, 0);
}

#[test]
fn a_sleeper_collides_with_the_games_rays_while_it_catches_up() {
    let rain = load(
        "(version: 2, scaling: (radius: 1), systems: [(
            emitters: [(rate: 100)], birth: [velocity((0, -4, 0))], update: [advance, collide_rays(fatal: true)],
        )])",
    );
    let floor = |from: Vec3, to: Vec3| {
        (to.y < -1.0).then(|| Hit::new(from.lerp(to, (from.y + 1.0) / (from.y - to.y)), Vec3::Y))
    };
    let mut effect = rain.spawn(BEHIND).unwrap();
    let mut scaler = Scaler::new();
    for _ in 0..40 {
        scaler.update(&[looking_north(Vec3::ZERO)], &mut [&mut effect]).unwrap();
        effect.step(DT).unwrap();
    }
    assert!(effect.is_asleep());
    scaler.update_with_rays(&[looking_north(Vec3::Z * 20.0)], &mut [&mut effect], floor).unwrap();
    assert_about(effect.counters().alive, 25, 2);
}
