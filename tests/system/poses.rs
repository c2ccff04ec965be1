//! An effect under a pose is the image of the same effect with no pose.

use crate::{launch, motes, run, system};
use motes::glam::{Affine3A, Mat2, Mat3};
use motes::prelude::*;
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2, FRAC_PI_4};

#[derive(Part, Clone, Copy, Debug)]
#[part(default = vec3(1.0, 2.0, 3.0), pose = point)]
struct Target(Vec3);

#[derive(Part, Clone, Copy, Debug)]
#[part(default = vec3(0.6, 0.0, 0.8), pose = direction)]
struct Heading(Vec3);

#[derive(Part, Clone, Copy, Debug)]
#[part(default = vec3(0.0, 0.6, 0.8), pose = normal)]
struct Facing(Vec3);

#[derive(Part, Clone, Copy, Debug)]
#[part(default = Vec3::ONE)]
struct Label(Vec3);

type Shard = Parts![Pos, Vel, Life, Size, Scale, Orientation, AngularVel, Target, Heading, Facing, Label, Id, Owner];
type Sprite = Parts![Pos, Size, Scale, Rotation, Spin, Owner];

/// The three ways in which a pose reaches particles.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Route {
    AtBirth,
    Local,
    OwnSpace,
}

const ROUTES: [Route; 3] = [Route::AtBirth, Route::Local, Route::OwnSpace];

/// Each component is between -1 and 1.
fn vector(random: &mut SmallRng) -> Vec3 {
    Vec3::from(random.random::<[f32; 3]>()) * 2.0 - 1.0
}

/// Each axis is mirrored at random.
fn random_pose(random: &mut SmallRng, is_even: bool) -> Pose {
    let size = vector(random).abs() * 2.0 + 0.5;
    let scale = vector(random).signum() * if is_even { Vec3::splat(size.x) } else { size };
    Pose { position: vector(random) * 5.0, rotation: Quat::from_scaled_axis(vector(random) * 3.0), scale }
}

fn matrix(pose: Pose) -> Affine3A {
    Affine3A::from_scale_rotation_translation(pose.scale, pose.rotation, pose.position)
}

/// Plays an emitter at `inner` in a system at `outer`. Returns the particles as they are drawn, and the last events.
fn play<P: Has<Owner> + Copy>(
    mut system: System<P>,
    route: Route,
    inner: Pose,
    outer: Pose,
) -> (Vec<P>, Vec<Event<P>>) {
    let emitter = Emitter::new(Rate(20.0));
    if route == Route::Local {
        let id = system.add_local_emitter(emitter).unwrap();
        run(&mut system, 3, 0.1);
        system.emitter_mut(id).move_to(inner).unwrap();
    } else {
        system.add_emitter(emitter.at(inner)).unwrap();
        if route == Route::AtBirth {
            system.teleport(outer).unwrap();
        }
        run(&mut system, 3, 0.1);
    }
    system.move_to(outer).unwrap();
    run(&mut system, 3, 0.1);
    let mut drawn = Vec::from_iter(system.iter());
    system.write_instances(&mut drawn, |particle| particle);
    (drawn, system.events().to_vec())
}

fn shards(route: Route) -> System<Shard> {
    let look = (RandomOrientation, set::<AngularVel>(-Vec3::ONE..Vec3::ONE), set::<Scale>(vec3(1.0, 2.0, 3.0)));
    let builder = System::builder(99).seed(1).listen([EventKind::Birth, EventKind::Death], 99);
    let builder = builder.on_birth((Sphere::new(1.0), Radial::new(2.0), Lifetime::new(0.43), look));
    let builder = builder.on_update((Advance, Tumbling));
    if route == Route::OwnSpace { builder.own_space() } else { builder }.build().unwrap()
}

fn sprites(route: Route) -> System<Sprite> {
    let birth = (set::<Scale>(vec3(4.0, 1.0, 1.0)), set::<Rotation>(0.0..6.0), set::<Spin>(-3.0..3.0));
    let builder = System::builder(99).seed(1).on_birth(birth).on_update(Spinning);
    if route == Route::OwnSpace { builder.own_space() } else { builder }.build().unwrap()
}

#[track_caller]
fn assert_close(found: Vec3, expected: Vec3, what: &str) {
    assert!(found.abs_diff_eq(expected, 1e-3 * expected.length().max(1.0)), "{what}: {found} is not {expected}");
}

fn normal_image(map: Affine3A, normal: Vec3) -> Vec3 {
    (map.matrix3.inverse().transpose() * normal).normalize()
}

#[track_caller]
fn assert_is_image(posed: &Shard, plain: &Shard, map: Affine3A, what: &str) {
    assert_close(posed.get::<Pos>(), map.transform_point3(plain.get::<Pos>()), what);
    assert_close(posed.get::<Target>(), map.transform_point3(plain.get::<Target>()), what);
    assert_close(posed.get::<Vel>(), map.matrix3 * plain.get::<Vel>(), what);
    assert_close(posed.get::<Heading>(), (map.matrix3 * plain.get::<Heading>()).normalize(), what);
    assert_close(posed.get::<Facing>(), normal_image(map, plain.get::<Facing>()), what);
    assert_eq!(posed.get::<Label>(), plain.get::<Label>(), "{what}");
}

#[test]
fn particles_and_events_are_the_image_of_the_unposed_ones() {
    for route in ROUTES {
        let (plain, plain_events) = play(shards(route), route, Pose::IDENTITY, Pose::IDENTITY);
        assert!(plain.len() > 5 && plain_events.len() == 4);
        for seed in 0..50 {
            let what = &format!("{route:?}, seed {seed}");
            let random = &mut SmallRng::seed_from_u64(seed);
            let (inner, outer) = (random_pose(random, false), random_pose(random, false));
            let map = matrix(outer) * matrix(inner);
            let (posed, events) = play(shards(route), route, inner, outer);
            assert_eq!((posed.len(), events.len()), (plain.len(), plain_events.len()));
            posed.iter().zip(&plain).for_each(|(posed, plain)| assert_is_image(posed, plain, map, what));
            for (posed, plain) in events.iter().zip(&plain_events) {
                assert_is_image(&posed.particle, &plain.particle, map, what);
                if posed.kind == EventKind::Birth {
                    assert_close(posed.normal, normal_image(map, plain.normal), what);
                }
            }
        }
    }
}

#[test]
fn a_tumbling_mesh_is_the_image_of_the_unposed_one() {
    let corner = |shard: &Shard| {
        let offset = shard.get::<Scale>() * shard.get::<Size>() * vec3(0.3, 0.5, 0.7);
        shard.get::<Pos>() + shard.get::<Orientation>() * offset
    };
    for route in ROUTES {
        let (plain, _) = play(shards(route), route, Pose::IDENTITY, Pose::IDENTITY);
        for seed in 0..50 {
            let random = &mut SmallRng::seed_from_u64(seed);
            let (inner, outer) = (random_pose(random, true), random_pose(random, true));
            for (posed, plain) in play(shards(route), route, inner, outer).0.iter().zip(&plain) {
                let expected = (matrix(outer) * matrix(inner)).transform_point3(corner(plain));
                assert_close(corner(posed), expected, &format!("{route:?}, seed {seed}"));
            }
        }
    }
}

#[test]
fn a_spinning_sprite_is_the_image_of_the_unposed_one_in_2d() {
    let corner = |sprite: &Sprite| {
        let offset = sprite.get::<Scale>().truncate() * sprite.get::<Size>() * vec2(0.3, 0.5);
        sprite.get::<Pos>() + (Mat2::from_angle(sprite.get::<Rotation>()) * offset).extend(0.0)
    };
    for route in ROUTES {
        let (plain, _) = play(sprites(route), route, Pose::IDENTITY, Pose::IDENTITY);
        for seed in 0..50 {
            let random = &mut SmallRng::seed_from_u64(seed);
            let [inner, outer] = [(); 2].map(|()| {
                let Pose { position, scale, .. } = random_pose(random, true);
                Pose { position, rotation: Quat::from_rotation_z(position.x), scale: scale.with_z(1.0) }
            });
            for (posed, plain) in play(sprites(route), route, inner, outer).0.iter().zip(&plain) {
                let expected = (matrix(outer) * matrix(inner)).transform_point3(corner(plain));
                assert_close(corner(posed), expected, &format!("{route:?}, seed {seed}"));
            }
        }
    }
}

#[test]
fn a_child_is_the_image_of_the_unposed_child() {
    let children = |parent_route, child_route, pose| {
        let mut effect = Effect::new();
        effect.teleport(pose).unwrap();
        let [parent, child] = [parent_route, child_route].map(|route| effect.add(shards(route)));
        effect.link(parent, EventKind::Death, child, 2).unwrap();
        effect.burst_each(Burst::new(3)).unwrap();
        (0..6).for_each(|_| effect.step(0.1).unwrap());
        let mut drawn = Vec::from_iter(effect[child].iter());
        effect[child].write_instances(&mut drawn, |particle| particle);
        drawn
    };
    let plain = children(Route::AtBirth, Route::AtBirth, Pose::IDENTITY);
    assert_eq!(plain.len(), 6);
    for seed in 0..40 {
        let pose = random_pose(&mut SmallRng::seed_from_u64(seed), false);
        let [parent, child] = [seed % 2, seed / 2 % 2].map(|index| [Route::AtBirth, Route::OwnSpace][index as usize]);
        for (posed, plain) in children(parent, child, pose).iter().zip(&plain) {
            assert_is_image(posed, plain, matrix(pose), &format!("{parent:?} to {child:?}, seed {seed}"));
        }
    }
}

#[test]
fn a_muzzle_flash_points_upwards_after_its_character_turns_left() {
    let mut system = system(1, 9.0);
    launch(&mut system, Vec3::X);
    system.add_emitter(Emitter::new(Pulse::new(1)).at((Vec3::ZERO, Quat::from_rotation_z(FRAC_PI_4)))).unwrap();
    system.teleport(Affine3A::from_mat3(Mat3::from_diagonal(vec3(-1.0, 1.0, 1.0)))).unwrap();
    system.step(1.0).unwrap();
    assert_close(system.get(0).unwrap().get::<Vel>(), vec3(-FRAC_1_SQRT_2, FRAC_1_SQRT_2, 0.0), "the flash");
}

#[test]
fn a_local_sprite_turns_with_its_emitter() {
    let mut system = sprites(Route::Local);
    system.tune(|spin: &mut Set<Spin>| *spin = set::<Spin>(0.0)).unwrap();
    system.add_local_emitter(Emitter::new(Pulse::new(1))).unwrap();
    system.step(0.1).unwrap();
    let before = system.column::<Rotation>()[0];
    system.move_to((Vec3::ZERO, Quat::from_rotation_z(FRAC_PI_2))).unwrap();
    system.step(0.1).unwrap();
    assert!((system.column::<Rotation>()[0] - before - FRAC_PI_2).abs() < 1e-4);
}

#[test]
fn a_change_of_hand_is_a_jump() {
    let mirror = Pose { scale: vec3(-1.0, 1.0, 1.0), ..Pose::IDENTITY };
    let half_turned = Pose { rotation: Quat::from_rotation_z(2.0 * FRAC_PI_2), scale: vec3(1.0, -1.0, 1.0), ..mirror };
    for pose in [mirror, half_turned, matrix(mirror).into()] {
        let mut system = motes(99).fixed_step(1.0 / 120.0).build().unwrap();
        launch(&mut system, Vec3::X);
        system.add_local_emitter(Emitter::new(Pulse::new(1))).unwrap();
        system.add_emitter(Emitter::new(Rate(120.0)).delay(0.5)).unwrap();
        run(&mut system, 30, 1.0 / 60.0);
        system.move_to(pose).unwrap();
        run(&mut system, 15, 1.0 / 60.0);
        assert_close(system.get(0).unwrap().get::<Pos>(), Vec3::X * -0.75, "the local particle");
        system.iter().for_each(|mote| assert_close(mote.get::<Vel>(), Vec3::NEG_X, "a newborn"));
    }
}

#[test]
fn a_move_shows_at_once_whatever_stops_time_and_stores_no_velocity() {
    for way in 0..4 {
        let mut system = system(99, 9.0);
        system.tune(|share: &mut InheritVelocity| share.0 = 1.0).unwrap();
        let local = system.add_local_emitter(Emitter::new(Pulse::new(1))).unwrap();
        let world = system.add_emitter(Emitter::new(Rate(50.0)).delay(0.1)).unwrap();
        system.step(0.1).unwrap();
        match way {
            0 => system.pause(),
            1 => system.set_time_scale(0.0).unwrap(),
            2 => [local, world].into_iter().for_each(|id| system.emitter_mut(id).pause()),
            _ => {}
        }
        system.move_to(Vec3::X * 5.0).unwrap();
        system.step(if way == 3 { 0.0 } else { 0.1 }).unwrap();
        assert_eq!(system.column::<Pos>()[0], [5.0], "way {way}");
        assert!(system.bounds().unwrap().min.x > 4.0);

        system.resume();
        system.set_time_scale(1.0).unwrap();
        [local, world].into_iter().for_each(|id| system.emitter_mut(id).resume());
        system.step(0.1).unwrap();
        assert_eq!(system.column::<Pos>()[0], [5.0; 6], "way {way}");
    }
}

#[test]
fn a_move_in_a_pause_that_has_no_step_stores_no_velocity() {
    let mut system = system(99, 9.0);
    system.tune(|share: &mut InheritVelocity| share.0 = 1.0).unwrap();
    system.add_emitter(Emitter::new(Rate(50.0)).delay(0.1)).unwrap();
    system.step(0.1).unwrap();
    system.pause();
    system.move_to(Vec3::X * 5.0).unwrap();
    system.resume();
    system.step(0.1).unwrap();
    assert_eq!(system.column::<Pos>()[0], [5.0; 5]);
}
