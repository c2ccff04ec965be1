//! Emitter paths, inherited velocity and links agree at any frame rate, with and without a fixed step.

use crate::{Mote, assert_near, launch, motes, run, sorted, system};
use motes::Inherit;
use motes::prelude::*;
use rand::{RngExt, SeedableRng, rngs::SmallRng};

const FIXED_STEPS: [Option<f32>; 4] = [None, Some(1.0 / 30.0), Some(1.0 / 50.0), Some(1.0 / 120.0)];

/// Its particles inherit `share` of their emitter's velocity.
fn stepped(fixed_step: Option<f32>, life: f32, share: f32) -> System<Mote> {
    let builder = motes(5000);
    let mut system =
        if let Some(seconds) = fixed_step { builder.fixed_step(seconds) } else { builder }.build().unwrap();
    system.tune(|own: &mut InheritVelocity| own.0 = share).unwrap();
    system.tune(|own: &mut Lifetime| *own = Lifetime::new(life)).unwrap();
    system
}

/// Moves the system along `path`, which gives its position at each time.
fn follow(system: &mut System<Mote>, hertz: f32, seconds: f32, path: impl Fn(f32) -> Vec3) {
    system.teleport(path(0.0)).unwrap();
    system.step(0.0).unwrap();
    for frame in 1..=(seconds * hertz).round() as u32 {
        system.move_to(path(frame as f32 / hertz)).unwrap();
        system.step(1.0 / hertz).unwrap();
    }
}

fn by_id(system: &System<Mote>) -> Vec<Mote> {
    let mut motes = Vec::from_iter(system.iter());
    motes.sort_by_key(Mote::get::<Id>);
    motes
}

#[test]
fn a_steady_emitter_spawns_on_its_path_and_passes_on_its_velocity() {
    for seed in 0..60 {
        let random = &mut SmallRng::seed_from_u64(seed);
        let hertz = [20.0, 60.0, 240.0, random.random_range(20.0..240.0)][seed as usize / 4 % 4];
        let velocity = Vec3::from(random.random::<[f32; 3]>()) * 20.0 - 10.0;
        let mut system = stepped(FIXED_STEPS[seed as usize % 4], 9.0, 1.0);
        system.add_emitter(Emitter::new(Rate(100.0))).unwrap();
        follow(&mut system, hertz, 1.0, |time| velocity * time);
        assert!(system.len() > 90);
        for mote in system.iter() {
            assert!(mote.get::<Vel>().abs_diff_eq(velocity, 0.01), "seed {seed}: {mote:?} and {velocity}");
            assert!(mote.get::<Pos>().abs_diff_eq(velocity * system.time() as f32, 0.01), "seed {seed}: {mote:?}");
        }
    }
}

#[test]
fn a_stream_from_a_turning_emitter_is_the_same_at_any_frame_rate() {
    let stream = |hertz, fixed_step| {
        let mut system = stepped(fixed_step, 9.0, 0.3);
        system.add_emitter(Emitter::new(Rate(200.0))).unwrap();
        follow(&mut system, hertz, 1.0, |time| Quat::from_rotation_z(time * 2.0) * Vec3::X * 5.0);
        by_id(&system)
    };
    let expected = stream(2000.0, None);
    for (hertz, fixed_step) in [20.0, 60.0, 240.0].into_iter().flat_map(|hertz| FIXED_STEPS.map(|step| (hertz, step))) {
        let found = stream(hertz, fixed_step);
        assert!(found.len().abs_diff(expected.len()) <= 1);
        // The first three frames cannot know how the velocity changes.
        for (found, expected) in found.iter().zip(&expected).skip(30) {
            let error = found.get::<Pos>().distance(expected.get::<Pos>());
            assert!(error < 0.02, "{hertz} Hz, {fixed_step:?}: {found:?} is {error} from {expected:?}");
        }
    }
}

#[test]
fn a_stream_from_a_fast_turn_has_no_tears() {
    for hertz in [30.0, 60.0] {
        let mut system = stepped(None, 1.0, 0.3);
        system.add_emitter(Emitter::new(PerDistance(4.0))).unwrap();
        follow(&mut system, hertz, 2.0, |time| Quat::from_rotation_z(time * 0.6) * Vec3::X * 500.0);
        let gaps =
            Vec::from_iter(by_id(&system).windows(2).map(|pair| pair[0].get::<Pos>().distance(pair[1].get::<Pos>())));
        let widest = sorted(&gaps).pop().unwrap();
        assert!(gaps.len() > 1000 && widest < 0.27, "{widest} at {hertz} Hz");
    }
}

#[test]
fn the_game_can_give_the_velocity_of_an_emitter_that_it_moves_less_often() {
    for fixed_step in FIXED_STEPS {
        let mut system = stepped(fixed_step, 9.0, 1.0);
        let id = system.add_emitter(Emitter::new(Rate(240.0))).unwrap();
        system.emitter_mut(id).set_velocity(Vec3::X * 10.0).unwrap();
        follow(&mut system, 120.0, 0.5, |time| Vec3::X * (time * 60.0).floor() / 6.0);
        assert_near(&system.column::<Vel>()[0][..110], [10.0; 110], 1e-4);

        system.emitter_mut(id).set_velocity(None).unwrap();
        run(&mut system, 2, 0.1);
        assert_eq!(by_id(&system).last().unwrap().get::<Vel>(), Vec3::ZERO);
        assert!(system.set_velocity(Vec3::NAN).is_err());
    }
}

#[test]
fn the_velocity_of_an_effect_reaches_bursts_and_later_systems() {
    let mut effect = Effect::new();
    effect.set_velocity(Vec3::X * 4.0).unwrap();
    let key = effect.add(stepped(None, 9.0, 0.5));
    effect[key].add_emitter(Emitter::new(Pulse::new(1))).unwrap();
    effect.burst_each(Burst::new(1)).unwrap();
    effect.step(0.1).unwrap();
    assert_eq!(effect[key].column::<Vel>()[0], [2.0; 2]);
}

#[test]
fn a_local_flame_is_drawn_at_its_emitter_between_fixed_steps() {
    let mut flame = stepped(Some(1.0 / 30.0), 1.0, 0.0);
    launch(&mut flame, Vec3::X * -6.0);
    flame.add_local_emitter(Emitter::new(Rate(600.0))).unwrap();
    run(&mut flame, 90, 1.0 / 60.0);
    for x in (1..8).map(|frame| frame as f32 * 5.0) {
        flame.move_to(Vec3::X * x).unwrap();
        flame.step(1.0 / 60.0).unwrap();
        let mut drawn = vec![0.0; flame.len()];
        flame.write_instances(&mut drawn, |mote| mote.get::<Pos>().x - x);
        let drawn = sorted(&drawn);
        assert_near(&[drawn[0], drawn[drawn.len() - 1]], [-6.0, 0.0], 0.22);
    }
}

#[test]
fn a_random_phase_spreads_the_births_of_equal_emitters() {
    let mut system = system(10_000, 9.0);
    (0..2000).for_each(|_| _ = system.add_emitter(Emitter::new(Rate(4.0)).random_phase()).unwrap());
    for _ in 0..60 {
        let before = system.len();
        system.step(1.0 / 60.0).unwrap();
        assert!((95..175).contains(&(system.len() - before)), "{} births", system.len() - before);
    }
    assert_eq!(system.len(), 8000);
}

#[test]
fn a_splash_is_born_at_the_place_and_time_of_its_collision() {
    for (hertz, fixed_step) in [20.0, 240.0].into_iter().flat_map(|hertz| FIXED_STEPS.map(|step| (hertz, step))) {
        for child_step in FIXED_STEPS {
            let builder = crate::still_motes(1).on_update((Advance, Collide::new(Plane::GROUND)));
            let builder = if let Some(seconds) = fixed_step { builder.fixed_step(seconds) } else { builder };
            let mut effect = Effect::new();
            let drops = effect.add(builder.build().unwrap());
            let splashes = effect.add(stepped(child_step, 9.0, 0.0));
            effect.link(drops, EventKind::Collision, splashes, 1).unwrap();
            launch(&mut effect[drops], vec3(3.0, -10.0, 0.0));
            effect[drops].burst(Burst::new(1).at(Vec3::Y * 1.23)).unwrap();
            (0..hertz as u32 / 2).for_each(|_| effect.step(1.0 / hertz).unwrap());
            let splash = effect[splashes].get(0).unwrap();
            let found = [splash.get::<Pos>().x, splash.get::<Pos>().y, splash.get::<Life>().age];
            assert_near(&found, [0.369, 0.0, 0.377], 1e-3);
        }
    }
}

#[test]
fn a_death_near_a_wall_has_its_own_place_and_time() {
    let wall = Plane::new(Vec3::X * 1.23, Vec3::NEG_X);
    // The lifetime, whether the wall kills, and then the place and the time of the death.
    let cases =
        [(0.11, false, 1.1, 0.11), (0.11, true, 1.1, 0.11), (0.14, false, 1.06, 0.14), (0.14, true, 1.23, 0.123)];
    for (life, fatal, x, time) in cases {
        for (hertz, fixed_step) in [20.0, 240.0].into_iter().flat_map(|hertz| FIXED_STEPS.map(|step| (hertz, step))) {
            let collide = Collide::new([wall, Plane::new(Vec3::NEG_Y, Vec3::Y)]).bounce(1.0);
            let builder = crate::still_motes(1).on_update((Advance, if fatal { collide.fatal() } else { collide }));
            let builder = if let Some(seconds) = fixed_step { builder.fixed_step(seconds) } else { builder };
            let mut effect = Effect::new();
            let bullets = effect.add(builder.build().unwrap());
            let sparks = effect.add(stepped(None, 9.0, 0.0));
            effect.link(bullets, EventKind::Death, sparks, 1).unwrap();
            effect[bullets].tune(|own: &mut Lifetime| *own = Lifetime::new(life)).unwrap();
            launch(&mut effect[bullets], Vec3::X * 10.0);
            effect[bullets].burst(Burst::new(1)).unwrap();
            (0..hertz as u32 / 2).for_each(|_| effect.step(1.0 / hertz).unwrap());
            let spark = effect[sparks].get(0).unwrap();
            assert_near(&[spark.get::<Pos>().x, spark.get::<Life>().age], [x, 0.5 - time], 1e-3);
        }
    }
}

#[test]
fn a_pause_between_fixed_steps_changes_nothing() {
    let [plain, paused] = [false, true].map(|pauses| {
        let mut system = stepped(Some(1.0 / 30.0), 9.0, 1.0);
        system.add_emitter(Emitter::new(Rate(100.0))).unwrap();
        for frame in 0..20 {
            system.move_to(Vec3::X * frame as f32).unwrap();
            system.step(0.01).unwrap();
            if pauses {
                system.pause();
                system.move_to(Vec3::X * frame as f32).unwrap();
                system.step(0.01).unwrap();
                system.resume();
            }
        }
        crate::dump(&system)
    });
    assert_eq!(plain, paused);
}

#[test]
fn a_link_loses_nothing_while_its_child_has_room() {
    for hertz in [20.0, 30.0, 240.0] {
        let mut effect = Effect::new();
        let [shells, stars, sparks] =
            [(200, 0.1), (30_000, 0.1), (90_000, 9.0)].map(|(capacity, life)| effect.add(system(capacity, life)));
        effect.link(shells, EventKind::Death, stars, 150).unwrap();
        effect.link(stars, EventKind::Death, sparks, 3).unwrap();
        effect.burst_each(Burst::new(200)).unwrap();
        (0..hertz as u32 / 4).for_each(|_| effect.step(1.0 / hertz).unwrap());
        assert_eq!((effect[sparks].len(), effect.counters().events_lost), (90_000, 0));
    }
}

#[test]
fn a_link_chooses_the_parts_that_its_children_inherit() {
    let child = |inherit: Inherit| {
        let mut effect = Effect::new();
        let parent = effect.add(system(1, 0.1));
        let child = effect.add(System::<Mote>::builder(1).on_birth(InheritVelocity(1.0)).build().unwrap());
        effect.link_with(parent, child, motes::Offspring::new(EventKind::Birth, 1).inherit(inherit)).unwrap();
        launch(&mut effect[parent], Vec3::X * 3.0);
        effect[parent].burst(Burst::new(1).at(Vec3::Y).tint(Vec4::splat(0.5))).unwrap();
        effect.step(0.05).unwrap();
        let child = effect[child].get(0).unwrap();
        (child.get::<Pos>().y, child.get::<Vel>().x, child.get::<Color>().x)
    };
    assert_eq!(child(Inherit::ALL), (1.0, 6.0, 0.5));
    assert_eq!(child(Inherit::ALL.without::<Vel>()), (1.0, 3.0, 0.5));
    assert_eq!(child(Inherit::NONE), (1.0, 3.0, 1.0));
    assert_eq!(child(Inherit::NONE.with::<Vel>()), (1.0, 6.0, 1.0));
}
