//! Birth, death and the life cycle.

use crate::rig::{DT, Device, ROOMY, TINY, Twins, alike, both, twins};
use motes::prelude::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

pub type Drop = Parts![Pos, Vel, Life, Size, Color, Id, Owner];

pub fn fountain(device: &Device, capacity: usize) -> Twins<Drop> {
    twins!(device, Drop, capacity,
        .on_birth((Spray::new(Vec3::Y, 0.5, 2.0..5.0), Lifetime::new(0.0..0.9), InheritVelocity(0.5)))
        .on_update((Gravity::EARTH, Advance)))
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_fountain_is_the_same_on_both_back_ends() {
    for device in [&ROOMY, &TINY] {
        let mut twins = fountain(device, 6000);
        both!(twins, |system| system.add_emitter(Emitter::new(Rate(9000.0)).at(Vec3::X)).unwrap());
        for _ in 0..6 {
            twins.run(20);
            assert!(twins.agree("a fountain").len() > 2000);
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_full_pool_drops_the_same_births_and_its_dead_make_room() {
    for device in [&ROOMY, &TINY] {
        for capacity in [0, 1, 63, 64, 65, 1023, 1025] {
            let mut twins = fountain(device, capacity);
            both!(twins, |system| system.burst(Burst::new(2000)).unwrap());
            both!(twins, |system| system.add_emitter(Emitter::new(Rate(5000.0))).unwrap());
            both!(twins, |system| system.add_emitter(Emitter::new(Rate(900.0)).at(Vec3::Z)).unwrap());
            twins.run(40);
            both!(twins, |system| system.step(0.4).unwrap());
            twins.agree(&format!("a capacity of {capacity}"));
            let counters = twins.gpu.counters();
            assert!(counters.dropped > 0 && counters.born >= capacity as u64, "{counters:?}");
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn emitters_move_pause_and_clear_alike() {
    for device in [&ROOMY, &TINY] {
        let mut twins = fountain(device, 2000);
        let emitter = Emitter::new((Rate(400.0), PerDistance(9.0)));
        let world = both!(twins, |system| system.add_emitter(emitter.clone()).unwrap());
        let local = both!(twins, |system| system.add_local_emitter(emitter.clone().tint(Vec4::splat(0.5))).unwrap());
        macro_rules! on {
            ($ids:ident.$($call:tt)*) => {
                (twins.cpu.emitter_mut($ids.0).$($call)*, twins.gpu.emitter_mut($ids.1).$($call)*)
            };
        }
        for step in 0..60 {
            let along = step as f32 * 0.1;
            let pose =
                Pose { position: Vec3::X * along, rotation: Quat::from_rotation_z(along), scale: Vec3::ONE + along };
            on!(world.move_to(pose).unwrap());
            on!(local.move_to(pose).unwrap());
            both!(twins, |system| (0..30).for_each(|x| system.burst(Burst::new(1).at(Vec3::Z * x as f32)).unwrap()));
            twins.run(1);
        }
        twins.agree("moving emitters");

        on!(world.pause());
        twins.run(10);
        twins.agree("a paused emitter");
        on!(local.clear());
        assert!(twins.agree("a cleared emitter").iter().all(|drop| drop.get::<Owner>() != 2));
        both!(twins, |system| system.shift_origin(vec3(5.0, -3.0, 2.0)).unwrap());
        twins.agree("a shifted origin");
        twins.run(3);
        both!(twins, |system| system.clear());
        assert!(twins.agree("a cleared system").is_empty());
        twins.run(3);
        assert!(!twins.agree("births after clearing").is_empty());
    }
}

/// Keeps the dying until they are below ground, and shrinks them meanwhile.
#[affector]
fn linger<P: Has<Pos> + Has<Size>, L: Lanes>(p: &mut Batch<P, L>, ground: f32) {
    p.set::<Size>(p.get::<Size>() * 0.9);
    p.spare(p.get::<Pos>().y.gt(ground));
}

#[affector]
fn jitter<P: Has<Vel> + Has<Id>, L: Lanes>(p: &mut Batch<P, L>) {
    let push = p.random_normal() * p.dt() + p.lifelong_random(1) * (p.time() % 0.1) as f32;
    p.get_mut::<Vel>().x += push;
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_dying_are_spared_and_born_again_alike() {
    for device in [&ROOMY, &TINY] {
        let stillborn = Kill::inside(Sphere::new(0.5));
        let mut twins = twins!(device, Drop, 900,
            .on_birth((Sphere::new(1.0), stillborn, Spray::new(Vec3::Y, 0.5, 1.0..2.0), Lifetime::new(0.1..0.5)))
            .on_update((Gravity::EARTH, jitter(), Advance))
            .on_death((linger(0.0), Rebirth))
            .fixed_step(0.7 * DT));
        let first = both!(twins, |system| system.add_emitter(Emitter::new(Pulse::new(400))).unwrap());
        both!(twins, |system| system.add_emitter(Emitter::new(Pulse::new(400)).at(Vec3::X * 9.0)).unwrap());
        twins.run(120);
        assert_eq!(twins.agree("rebirth").len(), 800);
        assert!(twins.gpu.counters().born > 2400);

        twins.cpu.emitter_mut(first.0).deactivate();
        twins.gpu.emitter_mut(first.1).deactivate();
        twins.run(90);
        assert_eq!(twins.agree("rebirth at one emitter").len(), 400);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn each_step_keeps_the_parameters_that_it_was_taken_with() {
    let mut twins = fountain(&ROOMY, 100);
    both!(twins, |system| system.add_emitter(Emitter::new(Rate(100.0))).unwrap());
    for step in 0..20 {
        both!(twins, |system| system.tune(|gravity: &mut Gravity| gravity.0.x = step as f32).unwrap());
        twins.run(1);
    }
    twins.agree("tuning between waiting steps");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_replay_leaves_the_same_particles_in_the_same_order() {
    let mut system = fountain(&ROOMY, 20_000).gpu;
    system.add_emitter(Emitter::new(Rate(40_000.0))).unwrap();
    let mut play = || {
        system.restart();
        (0..20).for_each(|_| system.step(0.05).unwrap());
        system.read_back().unwrap()
    };
    assert!(play() == play());
}

#[affector]
fn spoil<P: Has<Pos> + Has<Id>, L: Lanes>(p: &mut Batch<P, L>) {
    let nan = Float::from_bits(p.splat(f32::NAN.to_bits()));
    p.set::<Pos>(p.get::<Id>().eq(3).select(Float3::splat(nan), p.get::<Pos>()));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_nan_stays_out_of_the_bounds() {
    let mut twins = twins!(ROOMY, Parts![Pos, Id], 9, .on_birth((Sphere::new(1.0), spoil())));
    both!(twins, |system| system.burst(Burst::new(9)).unwrap());
    twins.run(1);
    let spoiled = twins.gpu.read_back().unwrap().into_iter().filter(|p| p.get::<Pos>().is_nan());
    assert_eq!(Vec::from_iter(spoiled.map(|p| p.get::<Id>())), [3]);
    assert!(alike(&twins.gpu.bounds(), &twins.cpu.bounds()));
    assert!(twins.gpu.bounds().unwrap().min.is_finite());
}

#[affector]
fn size_from_table<P: Has<Id> + Has<Size>, L: Lanes>(p: &mut Batch<P, L>, table: &Arc<[f32]>, scale: f32) {
    p.set::<Size>(p.get::<Id>().lookup_shared(table) * scale);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_shared_table_follows_each_kind_of_tuning() {
    let mut twins = twins!(ROOMY, Parts![Pos, Size, Id], 9, .on_update(size_from_table(vec![1.0; 5000].into(), 1.0)));
    both!(twins, |system| system.burst(Burst::new(9)).unwrap());
    type Tuning = fn(&mut SizeFromTable);
    let tunings: [(Tuning, f32); 5] = [
        (|_| (), 1.0),
        (|piece| piece.scale = 2.0, 2.0),
        (|piece| piece.table = vec![3.0; 5000].into(), 6.0),
        (|piece| Arc::make_mut(&mut piece.table)[4] = 5.0, 10.0),
        (|piece| piece.table = vec![7.0; 4].into(), 0.0),
    ];
    for (tuning, size) in tunings {
        both!(twins, |system| system.tune(tuning).unwrap());
        twins.run(2);
        assert_eq!(twins.agree("a shared table")[4].get::<Size>(), size);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_mesh_can_move_in_every_step() {
    let corners = |step: f32| [Vec3::X, Vec3::Y, Vec3::Z].map(|corner| corner + step);
    let mesh = MeshSurface::new(&corners(0.0), &[[0, 1, 2]; 100]);
    let mut twins = twins!(ROOMY, Parts![Pos, Life, Id], 100, .on_birth(mesh.clone()));
    both!(twins, |system| system.add_emitter(Emitter::new(Rate(120.0))).unwrap());
    for step in 0..20 {
        let animate = |mesh: &mut MeshSurface| mesh.set_vertices(&corners(step as f32), &[]);
        both!(twins, |system| system.tune(animate).unwrap());
        twins.run(2);
    }
    assert_eq!(twins.agree("an animated mesh").len(), 80);
}

/// Its strength can be changed through a clone of the `Arc`, without tuning.
#[affector]
fn remote_lift<P: Has<Vel>, L: Lanes>(p: &mut Batch<P, L>, strength: &Arc<AtomicU32>) {
    p.set::<Vel>(p.get::<Vel>() + Vec3::Y * strength.load(Relaxed) as f32 * p.dt());
}

/// A step is traced again only if it may differ from the last.
#[test]
#[ignore = "needs a graphics adapter"]
fn shared_state_the_time_random_numbers_and_a_new_seed_all_reach_later_steps() {
    let strength = Arc::new(AtomicU32::new(0));
    let scatter = Spray::new(Vec3::Y, 1.0, 1.0..2.0);
    let all = [
        twins!(ROOMY, Drop, 99, .on_update((Switch::on(remote_lift(strength.clone())), Advance))),
        twins!(ROOMY, Drop, 99, .on_update((CurlNoise::new(1.0, 9.0).drift(Vec3::X * 5.0), Advance))),
        twins!(ROOMY, Drop, 99, .on_update((scatter, Advance))),
        twins!(ROOMY, Drop, 99, .on_birth(scatter).on_update(Advance)),
    ];
    for mut twins in all {
        both!(twins, |system| system.add_emitter(Emitter::new(Rate(100.0))).unwrap());
        for step in 0..20 {
            strength.store(step, Relaxed);
            both!(twins, |system| system.reseed(u64::from(step / 10)));
            twins.run(1);
        }
        twins.agree("a change between steps");
    }
}
