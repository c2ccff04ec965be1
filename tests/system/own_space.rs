//! A system with an own space takes its forces and colliders along.

use crate::run;
use motes::affect::Hit;
use motes::prelude::*;

type Spark = Parts![Pos, Vel];

/// One spark that is thrown up at 4, falls at 10, and bounces on the ground.
fn brazier(pose: impl Into<Pose>) -> System<Spark> {
    let update = (Gravity(Vec3::Y * -10.0), Advance, Collide::new(Plane::GROUND));
    let builder = System::builder(1).own_space().listen([EventKind::Collision], 1);
    let mut system = builder.on_birth(set::<Vel>(Vec3::Y * 4.0)).on_update(update).build().unwrap();
    system.teleport(pose).unwrap();
    system.burst(Burst::new(1)).unwrap();
    system
}

fn drawn(system: &System<Spark>) -> Vec3 {
    let mut position = [Vec3::NAN];
    system.write_instances(&mut position, |spark| spark.get::<Pos>());
    position[0]
}

fn scaled(scale: f32) -> Pose {
    Pose { scale: Vec3::splat(scale), ..Pose::IDENTITY }
}

#[test]
fn a_fountain_of_twice_the_size_is_twice_as_high() {
    let mut system = brazier(scaled(2.0));
    run(&mut system, 400, 0.001);
    assert!((drawn(&system).y - 1.6).abs() < 0.01, "{}", drawn(&system));
    let bounds = system.bounds().unwrap();
    assert!((bounds.min + bounds.max).abs_diff_eq(drawn(&system) * 2.0, 1e-4) && bounds.max.x > 1.41);
}

#[test]
fn sparks_bounce_on_the_floor_of_their_own_brazier() {
    let on_edge = Quat::from_rotation_z(std::f32::consts::FRAC_PI_2);
    let mut system = brazier(Pose { position: Vec3::Y * 10.0, rotation: on_edge, ..scaled(3.0) });
    let hit = (0..100).find_map(|_| system.step(0.01).map(|()| system.events().first().copied()).unwrap()).unwrap();
    assert!(hit.particle.get::<Pos>().abs_diff_eq(Vec3::Y * 10.0, 1e-3), "{hit:?}");
    assert!(hit.normal.abs_diff_eq(Vec3::NEG_X, 1e-5) && (hit.impact - 12.0).abs() < 0.2, "{hit:?}");
}

#[test]
fn a_scale_of_zero_loses_nothing() {
    let [mut steady, mut flattened] = [1.0; 2].map(|scale| brazier(scaled(scale)));
    for scale in [1.0, 0.0, 0.0, 1.0] {
        flattened.move_to(scaled(scale)).unwrap();
        [&mut steady, &mut flattened].into_iter().for_each(|system| system.step(0.1).unwrap());
        assert_eq!(drawn(&flattened), drawn(&steady) * scale);
    }
}

#[test]
fn nothing_drifts_far_from_the_origin() {
    let mut system = System::<Spark>::builder(1).own_space().build().unwrap();
    system.burst(Burst::new(1).at(Vec3::X)).unwrap();
    for frame in 0..36_000 {
        let turn = Quat::from_rotation_y(frame as f32 / 60.0);
        let center = Vec3::X * 5000.0 + turn * Vec3::Z * 10.0;
        system.move_to((center, turn)).unwrap();
        system.step(1.0 / 60.0).unwrap();
        assert!(drawn(&system).abs_diff_eq(center + turn * Vec3::X, 2e-3));
    }
}

#[test]
fn shifting_the_origin_moves_only_the_pose() {
    let mut system = brazier(Vec3::X * 100.0);
    system.step(0.1).unwrap();
    let before = drawn(&system);
    system.shift_origin(vec3(100.0, -5.0, 0.0)).unwrap();
    assert_eq!(drawn(&system), before - vec3(100.0, -5.0, 0.0));
    run(&mut system, 300, 0.01);
    assert!(drawn(&system).abs_diff_eq(Vec3::Y * 5.0, 1e-3));
}

#[test]
fn rays_are_cast_in_the_world_even_while_prewarming() {
    let ground = |start: Vec3, end: Vec3| {
        (start.y >= 0.0 && end.y < 0.0).then(|| Hit::new(start.lerp(end, start.y / (start.y - end.y)), Vec3::Y))
    };
    for has_own_space in [false, true] {
        let builder = System::<Spark>::builder(1).on_update((Gravity::EARTH, Advance, Collide::new(Rays).bounce(0.0)));
        let mut rain = if has_own_space { builder.own_space() } else { builder }.build().unwrap();
        rain.teleport(Pose { position: Vec3::Y * 6.0, ..scaled(2.0) }).unwrap();
        rain.burst(Burst::new(1)).unwrap();
        rain.prewarm_with_rays(2.0, ground).unwrap();
        assert!((0.0..1e-3).contains(&drawn(&rain).y), "{}", drawn(&rain));
    }
}

#[test]
fn rays_hold_sparks_on_a_floor_that_is_far_from_the_origin() {
    const FLOOR: f32 = 5000.0;
    let floor = |start: Vec3, end: Vec3| {
        let hit = || Hit::new(start.lerp(end, (start.y - FLOOR) / (start.y - end.y)).with_y(FLOOR), Vec3::Y);
        (start.y > FLOOR && end.y <= FLOOR).then(hit)
    };
    for hertz in [20.0, 240.0] {
        let builder = System::<Spark>::builder(99).own_space().on_birth(Spray::new(Vec3::Y, 1.0, 3.0));
        let mut sparks = builder.on_update((Gravity::EARTH, Advance, Collide::new(Rays))).build().unwrap();
        sparks.teleport(Vec3::Y * (FLOOR + 1.0)).unwrap();
        sparks.burst(Burst::new(99)).unwrap();
        (0..4 * hertz as u32).for_each(|_| sparks.step_with_rays(1.0 / hertz, floor).unwrap());
        assert!(sparks.column::<Pos>()[1].iter().all(|y| (-1.0..-0.98).contains(y)), "{hertz} Hz");
    }
}
