//! Many plays of one effect.

use crate::seeded::{Spark, firework, motion, revive, sparks};
use crate::{assert_near, dump};
use allocation_counter::measure;
use motes::prelude::*;
use motes::{EffectPool, Error, PlayId};

fn run(pool: &mut EffectPool, steps: usize) {
    (0..steps).for_each(|_| pool.step(0.05).unwrap());
}

fn of_play(pool: &EffectPool, key: SystemKey<Spark>, id: PlayId) -> impl Iterator<Item = Spark> {
    pool[key].iter().filter(move |spark| pool.play_of(key, spark.get::<Owner>()) == Some(id))
}

fn seeded_play(pool: &mut EffectPool, pose: impl Into<Pose>) -> PlayId {
    let id = pool.play(pose).unwrap();
    pool.play_mut(id).reseed(9);
    id
}

fn pool_of(system: System<Spark>, emitter: Option<Emitter>, plays: usize) -> (EffectPool, SystemKey<Spark>) {
    let mut effect = Effect::new();
    let key = effect.add(system);
    emitter.map(|emitter| effect[key].add_emitter(emitter).unwrap());
    (EffectPool::new(&effect, plays).unwrap(), key)
}

#[test]
fn unsuitable_effects_are_refused() {
    let refusal = |effect: &Effect, plays| EffectPool::new(effect, plays).unwrap_err().to_string();
    let (mut plain, mut spaced, good) = (Effect::new(), Effect::new(), firework(None).0);
    assert_eq!(refusal(&plain, 1), "the effect of a pool is empty");
    plain.add(System::<Parts![Life]>::builder(1).build().unwrap());
    spaced.add(sparks(1, 1.0, Vec3::ZERO).own_space().build().unwrap());
    assert_eq!(refusal(&plain, 1), "a pool needs the `Owner` part in every system");
    assert_eq!(refusal(&spaced, 1), "a pool needs systems without an own space");
    assert_eq!(refusal(&good, 0), "the pool is empty");
    assert!(refusal(&good, usize::MAX).starts_with("the capacity of a pool's system is"));
    assert!(refusal(&good, 600_000).starts_with("the number of emitters"));
}

#[test]
fn a_play_finishes_once_with_its_children_and_frees_its_place() {
    for fixed_step in [None, Some(0.03)] {
        let (effect, _, stars) = firework(fixed_step);
        let mut pool = EffectPool::new(&effect, 1).unwrap();
        assert!(pool.play(Vec3::NAN).is_err());
        let id = pool.play(Vec3::ZERO).unwrap();
        assert!(matches!(pool.play(Vec3::ZERO), Err(Error::PoolFull { plays: 1, .. })));
        let mut states = vec![];
        while pool.finished().is_empty() {
            states.push(pool.state(id));
            run(&mut pool, 1);
        }
        states.dedup();
        assert_eq!((states, pool.finished()), (vec![State::Playing, State::Draining], &[id][..]));
        assert_eq!((pool.state(id), pool.len(), pool.counters().alive), (State::Finished, 0, 0));
        assert_eq!((pool[stars].counters().born, pool.bounds()), (90, None));

        let next = pool.play(Vec3::ZERO).unwrap();
        pool.play_mut(id).pause();
        pool.play_mut(id).prewarm(1.0).unwrap();
        pool.play_mut(id).remove();
        run(&mut pool, 3);
        assert_eq!((pool.state(next), pool.finished(), pool.counters().alive), (State::Playing, &[][..], 4));
        assert_eq!(pool.plays().collect::<Vec<_>>(), [next]);
    }
}

#[test]
fn a_seed_gives_the_same_play_in_any_company_at_any_time_and_in_a_mirror() {
    let (effect, rockets, stars) = firework(None);
    let (mut alone, mut crowd) = (EffectPool::new(&effect, 1).unwrap(), EffectPool::new(&effect, 9).unwrap());
    let others = [(); 3].map(|()| crowd.play(Vec3::ZERO).unwrap());
    run(&mut crowd, 3);
    let (single, same) = (seeded_play(&mut alone, Vec3::ZERO), seeded_play(&mut crowd, Vec3::ZERO));
    let mirrored = seeded_play(&mut crowd, Pose { scale: vec3(-1.0, 1.0, 1.0), ..Pose::IDENTITY });
    run(&mut alone, 18);
    run(&mut crowd, 18);
    for key in [rockets, stars] {
        let expected = motion(of_play(&alone, key, single));
        assert!(expected.len() > 50);
        assert_eq!(motion(of_play(&crowd, key, same)), expected);
        assert_ne!(motion(of_play(&crowd, key, others[0])), motion(of_play(&crowd, key, others[1])));
        let flipped = expected.iter().enumerate().map(|(at, &it)| if matches!(at % 8, 0 | 3) { -it } else { it });
        assert_near(&motion(of_play(&crowd, key, mirrored)), flipped, 1e-5);
    }
    let first = motion(of_play(&crowd, stars, same));
    crowd.play_mut(same).restart();
    run(&mut crowd, 18);
    assert_eq!(motion(of_play(&crowd, stars, same)), first);
}

#[test]
fn a_pause_and_a_time_scale_hold_the_children_too() {
    let (effect, rockets, stars) = firework(None);
    let mut pool = EffectPool::new(&effect, 3).unwrap();
    let [plain, paused, slow] = [(); 3].map(|()| seeded_play(&mut pool, Vec3::Y));
    let both = |pool: &EffectPool, id| [rockets, stars].map(|key| motion(of_play(pool, key, id))).concat();
    pool.play_mut(slow).set_time_scale(0.5).unwrap();
    run(&mut pool, 16);
    let expected = both(&pool, plain);
    pool.play_mut(paused).pause();
    run(&mut pool, 16);
    assert_eq!((both(&pool, paused), pool.state(paused)), (expected.clone(), State::Paused));
    assert_near(&both(&pool, slow), expected, 1e-4);
    run(&mut pool, 100);
    assert_eq!(pool.plays().collect::<Vec<_>>(), [paused]);

    pool.play_mut(paused).resume();
    pool.pause();
    run(&mut pool, 100);
    assert_eq!(pool.state(paused), State::Paused);
    pool.resume();
    pool.set_time_scale(100.0).unwrap();
    run(&mut pool, 1);
    assert_eq!(pool.finished(), [paused]);
}

#[test]
fn clearing_removing_throttling_and_deactivating_touch_one_play() {
    let (mut pool, key) = pool_of(sparks(100, 1.0, Vec3::ZERO).build().unwrap(), Some(Emitter::new(Rate(40.0))), 5);
    let ids @ [_, cleared, removed, throttled, stopped] = [(); 5].map(|()| pool.play(Vec3::ZERO).unwrap());
    run(&mut pool, 5);
    pool.play_mut(cleared).burst_each(Burst::new(50)).unwrap();
    pool.play_mut(cleared).clear();
    pool.play_mut(removed).remove();
    pool.play_mut(throttled).set_throttle(0.5).unwrap();
    pool.play_mut(stopped).deactivate();
    run(&mut pool, 5);
    assert_eq!(ids.map(|id| of_play(&pool, key, id).count()), [20, 10, 0, 15, 10]);
    assert_eq!((pool.state(stopped), pool.len(), pool.counters().died), (State::Draining, 4, 20));

    pool.play_mut(stopped).activate();
    pool.play_mut(throttled).remove();
    let fresh = [(); 2].map(|()| pool.play(Vec3::ZERO).unwrap());
    pool.set_throttle(2.0).unwrap();
    run(&mut pool, 5);
    assert_eq!([stopped, fresh[0], fresh[1]].map(|id| of_play(&pool, key, id).count()), [30, 20, 20]);
}

#[test]
fn a_play_moves_as_an_effect_does() {
    for local in [false, true] {
        let mut effect = Effect::new();
        let key = effect.add(sparks(100, 9.0, Vec3::Y).fixed_step(0.03).build().unwrap());
        effect[key].tune(|share: &mut InheritVelocity| share.0 = 1.0).unwrap();
        let emitter = Emitter::new(Rate(50.0)).at(Vec3::Z);
        let id = if local { effect[key].add_local_emitter(emitter) } else { effect[key].add_emitter(emitter) }.unwrap();
        effect[key].emitter_mut(id).set_values(&parts![Size(2.0)]).unwrap();
        let mut pool = EffectPool::new(&effect, 2).unwrap();
        let idle = pool.play(Vec3::ZERO).unwrap();
        pool.play_mut(idle).remove();
        let play = pool.play(Vec3::X).unwrap();
        effect.teleport(Vec3::X).unwrap();
        macro_rules! on_both {
            ($($call:tt)*) => { effect.$($call)*.and(pool.play_mut(play).$($call)*).unwrap() };
        }
        for frame in 0..20 {
            let pose = (Vec3::X * frame as f32, Quat::from_rotation_y(0.2 * frame as f32));
            match frame {
                5 => on_both!(teleport(pose)),
                9 => effect.shift_origin(Vec3::Y).and(pool.shift_origin(Vec3::Y)).unwrap(),
                12 => on_both!(set_velocity(Vec3::Z)),
                15 => effect.burst_each(Burst::new(2)).and(pool.play_mut(play).burst_each(Burst::new(2))).unwrap(),
                _ => on_both!(move_to(pose)),
            }
            effect.step(0.05).and(pool.step(0.05)).unwrap();
        }
        assert_eq!(pool[key].column::<Pos>(), effect[key].column::<Pos>());
        assert_eq!(pool[key].column::<Vel>(), effect[key].column::<Vel>());
        assert_eq!(pool[key].column::<Size>(), effect[key].column::<Size>());
    }
}

#[test]
fn a_play_without_emitters_waits_for_a_burst_and_its_events_name_it() {
    let system = sparks(10, 0.12, Vec3::ZERO).listen([EventKind::Death], 4).build().unwrap();
    let (mut pool, key) = pool_of(system, None, 3);
    let ids = [(); 3].map(|()| pool.play(Vec3::X).unwrap());
    run(&mut pool, 2);
    assert_eq!(ids.map(|id| pool.state(id)), [State::Idle; 3]);
    assert!(pool.play_mut(ids[0]).burst_each(Burst::new(1).scale(f32::NAN)).is_err());
    ids.iter().for_each(|&id| pool.play_mut(id).burst_each(Burst::new(4).at(Vec3::Y)).unwrap());
    pool.play_mut(ids[1]).pause();
    run(&mut pool, 3);
    assert_eq!((pool.finished(), pool[key].events().len()), (&[ids[0], ids[2]][..], 8));
    let plays = pool[key].events().iter().map(|event| pool.play_of(key, event.particle.get::<Owner>()));
    assert_eq!(plays.filter(|&play| play == Some(ids[2])).count(), 4);
    assert!(pool[key].is_empty() && pool.play_of(key, 0).or(pool.play_of(key, 99)).is_none());

    pool.play_mut(ids[1]).resume();
    run(&mut pool, 1);
    assert_eq!(pool[key].iter().map(|spark| spark.get::<Pos>()).collect::<Vec<_>>(), [Vec3::X + Vec3::Y; 4]);
}

#[test]
fn the_particles_of_a_burst_are_born_again_at_their_play_until_it_is_deactivated() {
    let (mut pool, key) = pool_of(sparks(10, 0.12, Vec3::ZERO).build().unwrap(), None, 2);
    pool.tune(key, revive).unwrap();
    let id = pool.play(Vec3::X).unwrap();
    pool.play_mut(id).burst_each(Burst::new(1)).unwrap();
    pool.play_mut(id).prewarm(1.0).unwrap();
    pool.play_mut(id).move_to(Vec3::Y).unwrap();
    run(&mut pool, 5);
    assert_eq!((pool[key].get(0).unwrap().get::<Pos>(), pool.state(id)), (Vec3::Y, State::Playing));
    pool.play_mut(id).deactivate();
    run(&mut pool, 3);
    assert!(pool.is_empty());
}

#[test]
fn each_play_has_the_capacity_of_the_effect_and_its_dead_make_room() {
    let pulses = Emitter::new(Pulse::new(10).after(0.02)).duration(0.5).endless();
    let (mut pool, key) = pool_of(sparks(10, 0.5, Vec3::ZERO).build().unwrap(), Some(pulses), 4);
    let (modest, greedy) = (pool.play(Vec3::ZERO).unwrap(), pool.play(Vec3::ZERO).unwrap());
    for _ in 0..600 {
        pool.play_mut(greedy).burst_each(Burst::new(1000)).unwrap();
        run(&mut pool, 1);
        assert_eq!([modest, greedy].map(|id| of_play(&pool, key, id).count()), [10, 10]);
    }
    let counters = pool.counters();
    assert_eq!(counters.born + counters.dropped, 600 * 1000 + 2 * 600);
}

#[test]
fn a_prewarm_steps_only_its_own_play() {
    let (effect, rockets, stars) = firework(None);
    let (mut pool, mut stepped) = (EffectPool::new(&effect, 3).unwrap(), EffectPool::new(&effect, 1).unwrap());
    let (other, warmed) = (pool.play(Vec3::ZERO).unwrap(), seeded_play(&mut pool, Vec3::Z));
    let expected = seeded_play(&mut stepped, Vec3::Z);
    run(&mut pool, 10);
    run(&mut stepped, 10);
    let before = motion(of_play(&pool, stars, other));
    pool.play_mut(warmed).set_time_scale(7.0).unwrap();
    pool.play_mut(warmed).prewarm(0.3).unwrap();
    pool.play_mut(warmed).set_time_scale(1.0).unwrap();
    assert!(pool.play_mut(warmed).prewarm(-1.0).is_err());
    assert_eq!(motion(of_play(&pool, stars, other)), before);
    run(&mut pool, 3);
    run(&mut stepped, 9);
    for key in [rockets, stars] {
        assert_near(&motion(of_play(&pool, key, warmed)), motion(of_play(&stepped, key, expected)), 1e-4);
        let ids: std::collections::HashSet<_> = pool[key].column::<Id>().iter().collect();
        assert_eq!(ids.len(), pool[key].len());
    }
    run(&mut pool, 60);
    assert_eq!((pool.len(), pool.counters().born, pool.counters().died), (0, 240, 240));
}

#[test]
fn a_restored_pool_replays_and_forgets_later_plays() {
    let (effect, rockets, stars) = firework(Some(0.03));
    let mut pool = EffectPool::new(&effect, 4).unwrap();
    let early = pool.play(Vec3::ZERO).unwrap();
    run(&mut pool, 14);
    let saved = pool.snapshot().unwrap();
    let replay = |pool: &mut EffectPool| {
        let late = pool.play(Vec3::X).unwrap();
        pool.play_mut(late).prewarm(0.4).unwrap();
        pool.play_mut(early).set_time_scale(0.5).unwrap();
        run(pool, 9);
        (late, (dump(&pool[rockets]), dump(&pool[stars]), pool.counters()))
    };
    let (late, first) = replay(&mut pool);
    pool.restore(&saved).unwrap();
    assert_eq!(replay(&mut pool).1, first);
    assert_eq!((pool.state(late), pool.len()), (State::Finished, 2));
}

#[test]
fn a_warm_pool_allocates_nothing() {
    let mut pool = EffectPool::new(&firework(None).0, 40).unwrap();
    let mut frames = |count| {
        for frame in 0..count {
            let Ok(id) = pool.play(Vec3::X) else { panic!("the plays finish in time") };
            let mut play = pool.play_mut(id);
            play.set_tint(Vec4::splat(0.5)).and(play.set_time_scale(1.5)).and(play.burst_each(Burst::new(2))).unwrap();
            play.prewarm(0.2 * (frame % 4) as f32).and(play.teleport(Vec3::Y)).unwrap();
            if frame % 5 == 0 {
                play.remove();
            }
            run(&mut pool, 1);
        }
    };
    frames(400);
    assert_eq!(measure(|| frames(200)).count_total, 0);
}

#[test]
#[cfg(feature = "rayon")]
fn threads_change_neither_the_particles_nor_the_ends_of_plays() {
    let play = |threads| {
        let builder = System::<Spark>::builder(2000).seed(1).parallel().on_birth(Lifetime::new(0.1..0.9));
        let (mut pool, key) = pool_of(builder.build().unwrap(), Some(Emitter::new(Rate(3000.0)).duration(1.0)), 60);
        let mut log = vec![];
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            for frame in 0..80 {
                (0..2 * usize::from(frame < 30)).for_each(|_| _ = pool.play(Vec3::ZERO).unwrap());
                run(&mut pool, 1);
                log.push((pool.len(), pool[key].column::<Id>().to_vec()));
            }
        });
        log
    };
    let log = play(2);
    assert!(log.iter().any(|(_, ids)| ids.len() > 40_000) && log[79].0 == 0 && log == play(1));
}

#[test]
fn a_restore_reuses_the_memory_of_the_pool_and_a_replay_has_the_same_play_numbers() {
    let mut effect = Effect::new();
    let key = effect.add(System::<Parts![Pos, Life, Owner]>::builder(10_000).build().unwrap());
    effect[key].add_emitter(Emitter::new(Rate(100.0))).unwrap();
    let [mut pool, mut smaller] = [20, 1].map(|plays| EffectPool::new(&effect, plays).unwrap());
    pool.play(Vec3::X).and(pool.step(0.5)).unwrap();
    let saved = pool.snapshot().unwrap();
    let replay = |pool: &mut EffectPool| {
        let play = pool.play(Vec3::Y).unwrap();
        pool.play_mut(play).prewarm(0.2).and(pool.step(0.7)).unwrap();
        (play.number(), Vec::from_iter(pool[key].iter()))
    };
    let expected = replay(&mut pool);
    assert!(expected.0 == 1 && expected.1.len() > 180);

    let allocated = allocation_counter::measure(|| pool.restore(&saved).unwrap()).bytes_total;
    assert!(allocated < 200_000, "{allocated} bytes, where its columns have 4,800,000");
    smaller.restore(&saved).unwrap();
    assert_eq!([replay(&mut pool), replay(&mut smaller)], [expected.clone(), expected]);
}
