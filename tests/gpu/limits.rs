//! Devices that are too small, and systems that are very large.

use crate::life::{Drop, fountain};
use crate::rig::{DT, Device, ROOMY, TINY, both, open, small_limits};
use motes::prelude::*;
use motes::{Error, wgpu};

#[track_caller]
fn assert_exceeds<T: std::fmt::Debug>(result: Result<T, Error>, expected: &str) {
    let error = result.unwrap_err();
    assert!(
        matches!(error, Error::DeviceLimit { limit, needed, allowed, .. } if limit == expected && needed > allowed)
    );
    assert!(error.to_string().contains(expected), "{error}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_device_with_no_compute_is_refused() {
    let (_, device, queue) = open(wgpu::Limits::downlevel_webgl2_defaults());
    assert_exceeds(Gpu::new(&device, &queue), "max_compute_invocations_per_workgroup");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_capacity_that_the_device_cannot_hold_is_refused() {
    let build = |capacity| System::<Drop, Gpu>::builder(capacity).build_on(&TINY.gpu);
    assert!(build(65_536).is_ok());
    assert_exceeds(build(65_537), "max_storage_buffer_binding_size");
    assert!(matches!(build(usize::MAX), Err(Error::TooLarge { .. })));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_mesh_that_the_device_cannot_hold_is_refused_and_the_old_one_stays() {
    let mesh = |triangles| MeshSurface::new(&[Vec3::X, Vec3::Y, Vec3::Z], &vec![[0, 1, 2]; triangles]);
    let build = |mesh| System::<Parts![Pos], Gpu>::builder(9).on_birth(mesh).build_on(&TINY.gpu);
    assert_exceeds(build(mesh(1000)), "max_storage_buffer_binding_size");

    let mut system = build(mesh(100)).unwrap();
    assert_exceeds(system.tune(|old| *old = mesh(1000)), "max_storage_buffer_binding_size");
    system.burst(Burst::new(9)).unwrap();
    system.step(DT).unwrap();
    let particles = system.read_back().unwrap();
    assert_eq!(particles.iter().filter(|p| (p.get::<Pos>().element_sum() - 1.0).abs() < 1e-5).count(), 9);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_step_with_too_many_bursts_is_left_out_and_reported_once() {
    let mut system = fountain(&TINY, 1000).gpu;
    (0..200).for_each(|_| system.burst(Burst::new(1)).unwrap());
    system.step(DT).unwrap();
    system.burst(Burst::new(5)).unwrap();
    system.step(DT).unwrap();
    assert_exceeds(system.wait(), "max_storage_buffer_binding_size");
    system.wait().unwrap();
    assert_eq!((system.counters().born, system.counters().dropped), (5, 200));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_lost_device_is_an_error() {
    let device = Device::new(wgpu::Limits::default());
    let mut system = fountain(&device, 10).gpu;
    system.burst(Burst::new(5)).unwrap();
    system.step(DT).unwrap();
    system.wait().unwrap();
    device.device.destroy();
    for _ in 0..3 {
        system.step(DT).unwrap();
        assert!(matches!(system.read_back(), Err(Error::Device { .. })));
    }
    (0..200).for_each(|_| system.step(DT).unwrap());
    assert!(matches!(
        system.encode(&mut device.device.create_command_encoder(&Default::default())),
        Err(Error::Device { .. })
    ));
    let built = System::<Drop, Gpu>::builder(10).build_on(&device.gpu);
    assert!(matches!(built, Err(Error::Device { .. })));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn dispatches_of_several_rows_reach_every_particle() {
    let mut twins = fountain(&Device::new(small_limits(1 << 22)), 40_000);
    both!(twins, |system| system.burst(Burst::new(39_000)).unwrap());
    both!(twins, |system| (0..3).for_each(|_| system.step(0.1).unwrap()));
    assert!(twins.agree("a narrow device").len() > 25_000);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn ten_million_particles_fit_the_default_limits() {
    const COUNT: u32 = 10_000_000;
    let builder = System::<Parts![Pos, Life, Id], Gpu>::builder(COUNT as usize);
    let mut system = builder.on_birth(Lifetime::new(0.0..10.0)).seed(1).build_on(&ROOMY.gpu).unwrap();
    system.burst(Burst::new(COUNT)).unwrap();
    (0..2).for_each(|_| system.step(0.05).unwrap());

    let (particles, mut seen) = (system.read_back().unwrap(), vec![false; COUNT as usize]);
    for particle in &particles {
        let life = particle.get::<Life>();
        assert!(life.age == 0.1 && life.lifetime > 0.1, "{particle:?}");
        assert!(!std::mem::replace(&mut seen[particle.get::<Id>() as usize], true), "{particle:?} is there twice");
    }
    // One in a hundred has died, give or take five standard deviations.
    assert!(particles.len().abs_diff(9_900_000) < 1600, "{}", particles.len());
    assert_eq!(system.counters().born, u64::from(COUNT));
}
