//! World space, local space, the origin and the bounds.

use crate::{launch, run, system};
use motes::prelude::*;
use std::f32::consts::FRAC_PI_2;

#[test]
fn local_particles_follow_the_whole_transform_and_world_ones_stay() {
    let mut system = system(10, 9.0);
    launch(&mut system, Vec3::X);
    let emitter = Emitter::new(Pulse::new(1)).at(Vec3::Z);
    let local = system.add_local_emitter(emitter.clone()).unwrap();
    system.step(1.0).unwrap();
    let world = system.add_emitter(emitter).unwrap();
    system.step(1.0).unwrap();

    let pose = Pose { position: Vec3::X * 10.0, rotation: Quat::from_rotation_z(FRAC_PI_2), scale: Vec3::splat(2.0) };
    system.emitter_mut(local).teleport(pose).unwrap();
    system.emitter_mut(world).move_to(pose).unwrap();
    system.step(1.0).unwrap();
    let [carried, left] = [0, 1].map(|id| system.iter().find(|mote| mote.get::<Id>() == id).unwrap());
    assert!(carried.get::<Pos>().abs_diff_eq(vec3(10.0, 6.0, 0.0), 1e-5), "{carried:?}");
    assert!(carried.get::<Vel>().abs_diff_eq(Vec3::Y * 2.0, 1e-5));
    assert_eq!((carried.get::<Size>(), left.get::<Size>(), left.get::<Pos>()), (2.0, 1.0, vec3(2.0, 0.0, 1.0)));
}

#[test]
fn a_moving_local_emitter_leaves_no_trail() {
    let mut system = system(100, 1.0);
    system.add_local_emitter(Emitter::new(Rate(50.0))).unwrap();
    for x in 0..5 {
        system.move_to(Vec3::X * x as f32).unwrap();
        system.step(0.1).unwrap();
    }
    assert_eq!(system.column::<Pos>()[0], [4.0; 25]);
}

#[test]
fn the_particles_of_a_removed_emitter_live_on_where_they_are() {
    let mut system = system(10, 1.0);
    let removed = system.add_local_emitter(Emitter::new(Pulse::new(2)).at(Vec3::X)).unwrap();
    system.step(0.25).unwrap();
    system.emitter_mut(removed).remove();
    for x in [5.0, 7.0] {
        let later = system.add_local_emitter(Emitter::new(Rate(0.0))).unwrap();
        system.emitter_mut(later).move_to(Vec3::X * x).unwrap();
        system.emitter_mut(later).clear();
        system.step(0.25).unwrap();
    }
    assert_eq!(system.column::<Pos>()[0], [1.0; 2]);
}

#[test]
fn a_scale_of_zero_makes_no_nan() {
    let mut system = system(100, 9.0);
    launch(&mut system, Vec3::ONE);
    let id = system.add_local_emitter(Emitter::new(Rate(10.0))).unwrap();
    for scale in [1.0, 0.0, 0.0, 1.0, -1.0] {
        system.emitter_mut(id).move_to(motes::glam::Mat4::from_scale(Vec3::splat(scale))).unwrap();
        system.step(0.5).unwrap();
    }
    assert_eq!(system.len(), 25);
    assert!(system.iter().all(|mote| (mote.get::<Pos>() + mote.get::<Vel>() * mote.get::<Size>()).is_finite()));
}

#[test]
fn shifting_the_origin_moves_particles_emitters_bursts_and_colliders() {
    for posed in [false, true] {
        let [plain, shifted] = [Vec3::ZERO, vec3(64.0, 32.0, 0.0)].map(|origin| {
            let ground = Kill::inside(Plane::GROUND);
            let builder = System::<Parts![Pos, Vel]>::builder(99).on_birth(set::<Vel>(-Vec3::Y));
            let mut system = builder.on_update((Advance, ground)).build().unwrap();
            system.add_emitter(Emitter::new(Rate(8.0)).at(Vec3::Y)).unwrap();
            if posed {
                system.teleport(Vec3::X).unwrap();
            }
            run(&mut system, 4, 0.25);
            system.burst(Burst::new(1).at(Vec3::Y * 3.0)).unwrap();
            system.shift_origin(origin).unwrap();
            run(&mut system, 2, 0.25);
            system.iter().map(|mote| mote.get::<Pos>() + origin).collect::<Vec<_>>()
        });
        assert_eq!((plain.len(), &plain), (9, &shifted));
    }
}

#[test]
fn bounds_cover_a_far_particle_at_any_turn() {
    let mut system = system(10, 1.0);
    assert_eq!(system.bounds(), None);
    system.burst(Burst::new(1).at(Vec3::X * 100.0).scale(2.0)).unwrap();
    system.step(0.1).unwrap();
    assert!((system.bounds().unwrap().max.x - 101.415).abs() < 1e-3);
    system.column_mut::<Pos>()[0][0] = -100.0;
    assert!((system.bounds().unwrap().min.x + 101.415).abs() < 1e-3);
    system.step(1.0).unwrap();
    assert_eq!(system.bounds(), None);
}

#[test]
fn bounds_cover_a_scale_whatever_sets_it() {
    type Sprite = Parts![Pos, Scale];
    const WIDE: Vec3 = vec3(1.0, 1.0, 4.0);
    let builder = || System::<Sprite>::builder(1);
    let reach = |system: &mut System<Sprite>| {
        system.step(0.1).unwrap();
        system.bounds().unwrap().max.x
    };
    let cases = [
        ("birth", builder().on_birth(set::<Scale>(WIDE)).build()),
        ("update", builder().on_update(set::<Scale>(WIDE)).build()),
        ("plain Rust", builder().on_update(each(|p: &mut Sprite, _| *p.get_mut::<Scale>() = WIDE)).build()),
    ];
    for (name, system) in cases {
        let mut system = system.unwrap();
        system.burst(Burst::new(1)).unwrap();
        for step in 0..2 {
            assert!((reach(&mut system) - 2.828).abs() < 1e-3, "{name}, step {step}");
        }
    }

    let mut system = builder().build().unwrap();
    system.burst(Burst::new(1)).unwrap();
    assert!((reach(&mut system) - 0.707).abs() < 1e-3);
    system.column_mut::<Scale>()[2][0] = 4.0;
    assert!((reach(&mut system) - 2.828).abs() < 1e-3);
}

#[test]
fn a_shifted_origin_holds_for_rebirth_and_leaves_later_bursts_in_the_new_world() {
    let mut effect = Effect::new();
    let key = effect.add(crate::motes(9).on_death(Rebirth).build().unwrap());
    effect.burst_each(Burst::new(1)).unwrap();
    effect.step(0.75).unwrap();
    effect.shift_origin(Vec3::X * 1000.0).unwrap();
    effect.burst_each(Burst::new(1)).unwrap();
    effect.step(0.75).unwrap();
    assert_eq!(crate::sorted(effect[key].column::<Pos>()[0]), [-1000.0, 0.0]);
}

#[test]
fn moving_a_paused_system_leaves_no_streak() {
    let mut system = system(2000, 1.0);
    system.add_emitter(Emitter::new(PerDistance(1.0))).unwrap();
    system.step(0.1).unwrap();
    system.pause();
    system.move_to(Vec3::X * 1000.0).unwrap();
    system.step(0.1).unwrap();
    system.resume();
    system.step(0.1).unwrap();
    assert_eq!(system.len(), 0);
}
