//! Events that come back to the game.

use crate::rig::{DT, Device, PAGED, ROOMY, alike, both, twins};
use motes::prelude::*;

type Spark = Parts![Pos, Vel, Life, Color, Id, Owner];

const KINDS: [EventKind; 4] = [EventKind::Birth, EventKind::Death, EventKind::Collision, EventKind::User(3)];

#[affector]
fn at_the_top<P: Has<Vel>, L: Lanes>(p: &mut Batch<P, L>) {
    let rise = p.get::<Vel>().y;
    p.raise(EventKind::User(3), rise.lt(0.0) & rise.gt(-0.1));
}

/// The events of the steps so far. A step with no time lists those that have arrived.
fn arrived<P: Particle + Clone>(system: &mut System<P, Gpu>) -> Vec<Event<P>> {
    system.wait().unwrap();
    system.step(0.0).unwrap();
    system.events().to_vec()
}

fn sorted(mut events: Vec<Event<Spark>>) -> Vec<Event<Spark>> {
    events.sort_by_key(|it| (format!("{:?}", it.kind), it.particle.get::<Id>(), (it.elapsed * 1e3) as u32));
    events
}

#[test]
#[ignore = "needs a graphics adapter"]
fn every_kind_of_event_is_the_cpus() {
    let birth = (Spray::new(Vec3::Y, 0.5, 1.0..3.0), Lifetime::new(0.1..0.9), set::<Color>(Vec4::W..Vec4::ONE));
    let ground = Collide::new(Plane::new(-Vec3::Y * 0.1, Vec3::Y));
    let mirrored = Pose { position: Vec3::X, rotation: Quat::from_rotation_y(1.0), scale: vec3(-2.0, 1.0, 1.5) };
    macro_rules! sparks {
        ($device:expr, $capacity:expr, $collider:expr, $($calls:tt)*) => {
            twins!($device, Spark, $capacity,
                .on_birth(birth.clone())
                .on_update((Gravity::EARTH, Advance, $collider, at_the_top()))
                .listen(KINDS, 300)
                $($calls)*)
        };
    }
    let cases = [
        ("plain", DT, sparks!(ROOMY, 500, ground,)),
        ("fatal at 20 Hz", 0.05, sparks!(ROOMY, 500, ground.fatal(),)),
        ("full", DT, sparks!(ROOMY, 130, ground,)),
        ("paged", DT, sparks!(PAGED, 9000, ground,)),
        ("fixed step", 0.05, sparks!(ROOMY, 500, ground, .fixed_step(0.021))),
        ("own space", DT, sparks!(ROOMY, 500, ground, .own_space())),
        ("rebirth", DT, sparks!(ROOMY, 100, ground, .on_death(Rebirth))),
    ];
    for (name, dt, mut twins) in cases {
        both!(twins, |system| system.teleport(mirrored).unwrap());
        if name == "paged" {
            // These fill most of the first page, and then stand still.
            let still = both!(twins, |system| system.add_emitter(Emitter::new(Pulse::new(4300))).unwrap());
            both!(twins, |system| system.prewarm(1e-6).unwrap());
            twins.cpu.emitter_mut(still.0).pause();
            twins.gpu.emitter_mut(still.1).pause();
        }
        let slow = both!(twins, |system| system.add_emitter(Emitter::new(Rate(100.0))).unwrap());
        both!(twins, |system| system.add_emitter(Emitter::new(Rate(200.0))).unwrap());
        twins.cpu.emitter_mut(slow.0).set_time_scale(0.5).unwrap();
        twins.gpu.emitter_mut(slow.1).set_time_scale(0.5).unwrap();
        let mut seen = [0; KINDS.len()];
        for _ in 0..50 {
            both!(twins, |system| system.step(dt).unwrap());
            let (found, expected) = (sorted(arrived(&mut twins.gpu)), sorted(twins.cpu.events().to_vec()));
            assert_eq!(found.len(), expected.len(), "{name}");
            for (found, expected) in found.iter().zip(&expected) {
                assert!(alike(found, expected), "{name}:\n GPU {found:?}\n CPU {expected:?}");
                seen[KINDS.iter().position(|&kind| kind == found.kind).unwrap()] += 1;
            }
        }
        assert!(seen.iter().all(|&count| count > 5), "{name}: {seen:?}");
        twins.agree(name);
    }
}

type Mote = Parts![Pos, Life, Id];

fn short_lived(device: &Device, limit: usize) -> System<Mote, Gpu> {
    let builder = System::builder(5000).on_birth(Lifetime::new(0.0..0.2)).seed(1);
    builder.listen([EventKind::Birth, EventKind::Death], limit).build_on(&device.gpu).unwrap()
}

#[test]
#[ignore = "needs a graphics adapter"]
fn each_event_arrives_once_or_is_counted_as_lost_and_in_a_repeatable_order() {
    let device = Device::new(Default::default());
    let play = |limit| {
        let (mut system, mut seen) = (short_lived(&device, limit), Vec::new());
        system.burst(Burst::new(3000)).unwrap();
        for frame in 0..100 {
            system.step(DT * 0.25).unwrap();
            seen.extend(
                system.events().iter().map(|event| (event.kind == EventKind::Birth, event.particle.get::<Id>())),
            );
            match frame % 5 {
                1 => system.encode(&mut device.device.create_command_encoder(&Default::default())).unwrap(),
                3 => device.frame(|encoder| system.encode(encoder)).unwrap(),
                _ => {}
            }
        }
        assert_eq!(system.state(), State::Finished);
        (seen, system.counters().events_lost)
    };
    for (limit, loses) in [(4000, false), (60, true)] {
        let (seen, lost) = play(limit);
        assert_eq!((seen.len() as u64 + lost, lost > 0), (6000, loses));
        assert_eq!(std::collections::HashSet::<_>::from_iter(&seen).len(), seen.len());
        assert_eq!(play(limit), (seen, lost));
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_late_event_has_its_whole_age_and_the_pose_of_its_frame_and_follows_the_origin() {
    let builder = || System::<Parts![Pos], Gpu>::builder(1).listen([EventKind::Birth], 1);
    for builder in [builder(), builder().own_space()] {
        let mut system = builder.build_on(&ROOMY.gpu).unwrap();
        system.teleport(Vec3::X).and(system.burst(Burst::new(1))).unwrap();
        (0..3).for_each(|_| system.step(0.001).unwrap());
        system.teleport(Vec3::Z).and(system.shift_origin(Vec3::Y)).unwrap();
        let birth = arrived(&mut system)[0];
        assert!(alike(&(birth.elapsed * 1e3, birth.particle.get::<Pos>()), &(3.0, vec3(1.0, -1.0, 0.0))), "{birth:?}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn no_event_comes_from_a_prewarm_or_from_before_a_restart() {
    let mut system = short_lived(&ROOMY, 100);
    system.add_emitter(Emitter::new(Rate(600.0))).unwrap();
    system.prewarm(1.0).unwrap();
    assert_eq!(arrived(&mut system), []);
    system.step(DT).unwrap();
    system.restart();
    assert_eq!(arrived(&mut system), []);
    system.step(DT).unwrap();
    assert!(arrived(&mut system).len() >= 10);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn more_events_than_the_device_can_hold_are_refused() {
    let built = System::<Spark, Gpu>::builder(10).listen([EventKind::Death], 100_000).build_on(&PAGED.gpu);
    assert!(matches!(built, Err(motes::Error::DeviceLimit { name: "a system's counts and events", .. })));
}
