//! What arrives from the device without waiting for it.
//!
//! A test of when it arrives has a device to itself, so that no other thread runs its callbacks.

use crate::life::{Drop, fountain};
use crate::rig::{DT, Device, ROOMY, Twins, alike, both, small_limits, twins};
use motes::prelude::*;

fn frame(device: &Device, system: &mut System<Drop, Gpu>) {
    system.step(DT).unwrap();
    device.frame(|encoder| system.encode(encoder)).unwrap();
}

#[test]
#[ignore = "needs a graphics adapter"]
fn counts_and_bounds_are_those_of_the_last_frame_that_the_device_finished() {
    let device = Device::new(Default::default());
    let Twins { mut cpu, mut gpu } = fountain(&device, 500);
    cpu.add_emitter(Emitter::new(Rate(600.0))).unwrap();
    gpu.add_emitter(Emitter::new(Rate(600.0))).unwrap();
    for _ in 0..30 {
        frame(&device, &mut gpu);
        assert_eq!(gpu.counters(), cpu.counters());
        assert!(alike(&gpu.bounds(), &cpu.bounds()));
        cpu.step(DT).unwrap();
    }
    assert!(gpu.counters().died > 0);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn finished_is_reported_once_and_never_early() {
    for device in &[Default::default(), small_limits(1 << 14)].map(Device::new) {
        let Twins { mut cpu, mut gpu } = fountain(device, 2000);
        // More owners than one word of the report holds.
        let emitters = (0..40).map(|index| Emitter::new(Pulse::new(20)).delay(index as f32 * 0.02));
        let ids =
            emitters.map(|emitter| (cpu.add_emitter(emitter.clone()).unwrap(), gpu.add_emitter(emitter).unwrap()));
        let ids: Vec<_> = ids.collect();
        let (mut expected, mut found) = (Vec::new(), Vec::new());
        for step in 0..130 {
            cpu.step(DT).unwrap();
            frame(device, &mut gpu);
            for (index, (on_cpu, on_gpu)) in ids.iter().enumerate() {
                expected.extend(cpu.finished_emitters().contains(on_cpu).then_some((index, step + 1)));
                found.extend(gpu.finished_emitters().contains(on_gpu).then_some((index, step)));
            }
            expected.extend(cpu.just_finished().then_some((ids.len(), step + 1)));
            found.extend(gpu.just_finished().then_some((ids.len(), step)));
        }
        assert_eq!(found.len(), 41);
        assert_eq!(found, expected);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_system_does_not_finish_while_the_device_is_silent() {
    let mut system = fountain(&Device::new(Default::default()), 10).gpu;
    system.burst(Burst::new(10)).unwrap();
    (0..60).for_each(|_| system.step(2.0 * DT).unwrap());
    assert_eq!((system.state(), system.len()), (State::Draining, 0));
    system.wait().unwrap();
    system.step(DT).unwrap();
    assert!(system.just_finished());
    assert_eq!(system.counters().died, 10);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_report_from_before_a_restart_is_ignored() {
    let mut system = fountain(&ROOMY, 10).gpu;
    system.burst(Burst::new(10)).unwrap();
    frame(&ROOMY, &mut system);
    system.restart();
    system.step(DT).unwrap();
    assert_eq!((system.counters(), system.bounds()), (Default::default(), None));
    assert!(system.read_back().unwrap().is_empty());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_system_that_nobody_encodes_submits_its_own_steps() {
    let device = Device::new(Default::default());
    let mut system = fountain(&device, 100).gpu;
    system.add_emitter(Emitter::new(Rate(60.0))).unwrap();
    (0..64).for_each(|_| system.step(DT).unwrap());
    device.frame(|_| ());
    system.step(0.0).unwrap();
    assert_eq!(system.counters().born, 64);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_steps_in_a_dropped_encoder_are_not_lost() {
    let mesh = MeshSurface::new(&[Vec3::X, Vec3::Y, Vec3::Z], &[[0, 1, 2]; 100]);
    let mut twins = twins!(ROOMY, Parts![Pos, Life, Id], 100, .on_birth(mesh.clone()));
    both!(twins, |system| system.add_emitter(Emitter::new(Rate(60.0))).unwrap());
    for submitted in [false, false, true, false, true, true, false] {
        twins.run(2);
        let mut encoder = ROOMY.device.create_command_encoder(&Default::default());
        (0..2).for_each(|_| twins.gpu.encode(&mut encoder).unwrap());
        ROOMY.queue.submit(submitted.then(|| encoder.finish()));
    }
    assert_eq!(twins.agree("dropped encoders").len(), 14);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_encoder_dropped_as_the_owners_multiply_loses_no_particles() {
    let mut twins = twins!(ROOMY, Parts![Pos, Id, Owner], 5000,);
    both!(twins, |system| system.burst(Burst::new(10)).unwrap());
    twins.run(1);
    twins.agree("before");
    both!(twins, |system| (0..2000).for_each(|_| _ = system.add_emitter(Emitter::new(Pulse::new(1))).unwrap()));
    twins.run(1);
    twins.gpu.encode(&mut ROOMY.device.create_command_encoder(&Default::default())).unwrap();
    assert_eq!(twins.agree("a dropped encoder").len(), 2010);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn waiting_ahead_of_an_unsubmitted_encoder_is_refused_and_loses_nothing() {
    let device = Device::new(Default::default());
    for later_steps in [0, 1] {
        let mut twins = fountain(&device, 100);
        both!(twins, |system| system.burst(Burst::new(50)).unwrap());
        twins.run(1);
        device.frame(|encoder| {
            twins.gpu.encode(encoder).unwrap();
            twins.run(later_steps);
            assert!(twins.gpu.wait().unwrap_err().to_string().contains("not been submitted"));
        });
        twins.run(2);
        assert!(twins.agree("a refused wait").len() > 40);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn particles_are_read_back_without_waiting() {
    let device = Device::new(small_limits(1 << 14));
    let mut twins = fountain(&device, 900);
    both!(twins, |system| system.add_emitter(Emitter::new(Rate(9000.0))).unwrap());
    twins.run(2);
    let mut copy = twins.gpu.start_read_back();
    twins.run(2);
    twins.gpu.encode(&mut device.device.create_command_encoder(&Default::default())).unwrap();
    assert!(copy.take().is_none());
    device.frame(|encoder| twins.gpu.encode(encoder)).unwrap();

    let mut found = copy.take().unwrap().unwrap();
    found.sort_by_key(Drop::get::<Id>);
    assert!(found.len() > 500 && found == twins.agree("a late copy"));
    assert!(copy.take().is_none());

    let mut abandoned = twins.gpu.start_read_back();
    drop(twins);
    assert!(matches!(abandoned.take(), Some(Err(motes::Error::Device { .. }))));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn particles_survive_the_growth_of_shared_buffers_and_a_dropped_move() {
    let device = Device::new(Default::default());
    let mut first = fountain(&device, 500);
    both!(first, |system| system.add_emitter(Emitter::new(Rate(600.0))).unwrap());
    let mut others = Vec::new();
    for capacity in [5000, 50_000, 500_000] {
        first.run(3);
        first.agree("before a move");
        others.push(fountain(&device, capacity).gpu);
        first.run(1);
        first.gpu.encode(&mut device.device.create_command_encoder(&Default::default())).unwrap();
        assert!(first.agree("after a move").len() > 30);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_system_that_is_drawn_twice_keeps_its_step_when_its_buffer_is_outgrown_in_between() {
    let device = Device::new(Default::default());
    let (mut twins, material, mut grown) = (fountain(&device, 500), Material::additive(), None);
    both!(twins, |system| system.burst(Burst::new(100)).unwrap());
    twins.run(1);
    let draws = (0..2).map(|index| {
        grown = (index == 1).then(|| fountain(&device, 500_000));
        twins.gpu.draw(&material)
    });
    let view = Camera::flat(Vec2::ZERO, 9.0).view([64, 64]);
    device.frame(|encoder| device.renderer().prepare(encoder, &view, draws)).unwrap();
    assert!(twins.agree("two draws").len() > 90);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_backlog_that_may_not_be_submitted_waits_for_an_encoder() {
    for submits in [true, false] {
        let device = Device::new(Default::default());
        device.gpu.set_auto_submit(submits);
        let mut effect = Effect::new();
        let key = effect.add(System::<Parts![Pos, Life], Gpu>::builder(1000).build_on(&device.gpu).unwrap());
        effect[key].add_emitter(Emitter::new(Rate(100.0))).unwrap();
        assert!(effect.is_on_gpu() && !Effect::new().is_on_gpu());
        effect.prewarm(10.0).unwrap();
        device.frame(|_| ());
        effect.step(0.0).unwrap();
        assert_eq!(effect.counters().born > 0, submits);

        device.frame(|encoder| effect.encode(encoder)).unwrap();
        effect.step(0.0).unwrap();
        assert_eq!(effect.counters().born, 1000);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn only_an_encoder_that_is_dropped_after_the_next_step_is_lost() {
    let device = Device::new(Default::default());
    let mut system = fountain(&device, 500).gpu;
    let filled = |system: &mut System<Drop, Gpu>| {
        let mut encoder = device.device.create_command_encoder(&Default::default());
        system.burst(Burst::new(1)).and(system.step(DT)).and(system.encode(&mut encoder)).unwrap();
        encoder
    };
    drop(filled(&mut system));
    frame(&device, &mut system);
    assert_eq!(system.counters().encoders_lost, 0);

    // The first is dropped after a later one has been filled, and the second after only a step.
    let [first, second] = [filled(&mut system), filled(&mut system)];
    system.step(DT).unwrap();
    drop([first, second]);
    system.wait().unwrap();
    assert_eq!((system.counters().encoders_lost, system.counters().born), (2, 1));
    system.restart();
    assert_eq!(system.counters().encoders_lost, 0);
}
