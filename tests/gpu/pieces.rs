//! Every registered piece on both back ends, particle by particle. The cases follow from the descriptions.

use crate::rig::{Device, ROOMY, TINY, alike};
use crate::samples::{self, VARIANTS, Values};
use motes::file::{EffectFile, Instance, Registry};
use motes::prelude::*;

type Ends = Parts![
    Id,
    End<Vel>,
    End<Acc>,
    End<Mass>,
    End<Color>,
    End<Fade>,
    End<Size>,
    End<Scale>,
    End<Rotation>,
    End<Spin>,
    End<AngularVel>,
    End<Frame>,
    End<motes::parts::Axis>,
    End<motes::parts::BeamEnd>,
    End<motes::parts::Speed>,
    End<motes::parts::Heading>
];

fn play(effect: &mut Instance) -> Vec<(Values, Ends)> {
    fn by_id<P: Has<Id>>(effect: &mut Instance) -> Vec<P> {
        let mut particles = effect.particles::<P>(0).unwrap();
        particles.sort_by_key(P::get::<Id>);
        particles
    }
    effect.restart();
    (0..12).for_each(|_| effect.step(1.0 / 13.0).unwrap());
    by_id(effect).into_iter().zip(by_id(effect)).collect()
}

fn compare(text: &str, device: &Device) {
    let gpu = &device.gpu;
    let file = samples::load(text);
    let pose = Pose { position: Vec3::Y, rotation: Quat::from_rotation_z(0.2), scale: vec3(-1.0, 1.5, 2.0) };
    let spawner = file.spawner().at(pose).seed(7);
    let mut twins = [spawner.clone().spawn().unwrap(), spawner.spawn_on(gpu).unwrap()];
    twins.iter_mut().for_each(|twin| twin.set_velocity(Vec3::X).unwrap());
    let plain = play(&mut twins[0]);
    for name in file.parameters().iter().map(|flag| &flag.name) {
        let [expected, found] = twins.each_mut().map(|twin| {
            twin.set_parameter(name, true).unwrap();
            let particles = play(twin);
            twin.set_parameter(name, false).unwrap();
            particles
        });
        assert!(!expected.is_empty(), "{name} leaves no particle in {text}");
        assert!(!alike(&expected, &plain), "{name} shows nothing in {text}");
        assert_eq!(found.len(), expected.len(), "{name} in {text}");
        for (found, expected) in found.iter().zip(&expected) {
            assert!(alike(found, expected), "{name} in {text}:\n GPU {found:?}\n CPU {expected:?}");
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_pieces_that_are_not_generic_agree() {
    let registry = Registry::new();
    for (variant, device) in (0..VARIANTS).zip([&ROOMY, &TINY].into_iter().cycle()) {
        // The time to compile a shader grows much faster than its length, so the pieces are shared among several.
        for share in 0..4 {
            let is_wanted = |name: &str| name.len() % 4 == share && !samples::NEED_A_GAME.contains(&name);
            compare(&samples::file(&registry, None, variant, is_wanted), device);
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_pieces_of_each_part_agree() {
    let registry = Registry::new();
    for (variant, part) in samples::groups(&registry).into_iter().flatten().enumerate() {
        compare(&samples::file(&registry, Some(&part), variant, |_| true), &ROOMY);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn setting_a_parameter_builds_no_pipeline() {
    let device = Device::new(motes::wgpu::Limits::default());
    let text = r#"(
        version: 2,
        parameters: [number(name: "power", default: 0, min: 0), flag(name: "on", default: false)],
        systems: [(
            emitters: [(rate: 100, throttle: param("power"))],
            birth: [size((0, param("power"))), lifetime(9)],
            update: [
                switch(on: param("on"), piece: gravity((param("power"), 1))),
                swirl(radial: (0, param("power"))),
                color_over_life([(1, 1, 1), (param("power"), 0, 0)]),
            ],
        )],
    )"#;
    let mut effect = EffectFile::from_bytes(text.as_bytes()).unwrap().spawner().spawn_on(&device.gpu).unwrap();
    let pipelines = device.gpu.pipelines();
    for power in 0..4 {
        effect.set_parameter("power", power as f32).and(effect.set_parameter("on", power % 2 == 1)).unwrap();
        effect.step(0.5).and(effect.wait()).unwrap();
    }
    assert_eq!((effect.counters().alive, device.gpu.pipelines()), (300, pipelines));
}
