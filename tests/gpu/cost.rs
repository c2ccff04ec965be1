//! The commands and the bytes that a frame takes. None of them depends on the speed of the device.

use crate::links::fireworks;
use crate::rig::{DT, Device};
use motes::prelude::*;
use motes::render::{ComputeStats, Renderer};

type Drop = Parts![Pos, Vel, Life, Color8];

/// The fountain of the benchmarks, in its steady state.
fn fountain(device: &Device, live: usize) -> System<Drop, Gpu> {
    let mut system = System::builder(live + live / 4 + 64)
        .on_birth((Spray::new(Vec3::Y, 0.5, 5.0..10.0), Lifetime::new(1.0..3.0)))
        .on_update((Gravity::EARTH, Advance, over_life::<Color8>([Color8::WHITE, Color8([50, 20, 255, 0])])))
        .build_on(&device.gpu)
        .unwrap();
    system.add_emitter(Emitter::new(Rate(live as f32 / 2.0))).unwrap();
    (0..6).for_each(|_| system.step(0.5).unwrap());
    system
}

/// The counts of the last of a few frames, which must have built nothing.
fn steady(device: &Device, systems: &mut [System<Drop, Gpu>], material: &Material<Drop>) -> ComputeStats {
    let mut renderer = device.renderer();
    for _ in 0..4 {
        systems.iter_mut().for_each(|system| system.step(DT).unwrap());
        prepare(device, &mut renderer, systems.iter().map(|system| system.draw(material)));
    }
    assert_eq!(renderer.stats().resources_built, 0);
    renderer.stats().compute
}

fn prepare<'a>(device: &Device, renderer: &mut Renderer, draws: impl IntoIterator<Item = Draw<'a>>) {
    let view = Camera::look_at([3.0, 2.0, 30.0], Vec3::ZERO).view([64, 64]);
    device.frame(|encoder| renderer.prepare(encoder, &view, draws)).unwrap();
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_frame_of_the_fountain_moves_little_more_than_its_update() {
    let device = Device::new(Default::default());
    let mut systems = [fountain(&device, 100_000)];
    let stats = steady(&device, &mut systems, &Material::additive());
    let per_particle = |bytes: u64| bytes as f64 / systems[0].len() as f64;
    println!("{stats:?} for {} particles", systems[0].len());
    assert_eq!((stats.passes, stats.step_dispatches, stats.dispatches()), (1, 4, 5));
    // Eight columns are read and six written. An instance reads four, and has five words.
    assert_eq!([stats.update_bytes, stats.pack_bytes].map(per_particle), [56.0, 36.0]);
    assert!(stats.step_bytes > stats.update_bytes && stats.step_bytes as f64 <= 1.1 * stats.update_bytes as f64);
    assert!(per_particle(stats.step_bytes + stats.pack_bytes) <= 100.0);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn systems_of_one_structure_share_their_dispatches() {
    let device = Device::new(Default::default());
    let mut systems = Vec::from_iter((0..200).map(|_| fountain(&device, 5000)));
    for (material, dispatches) in [(Material::additive(), [4, 0, 1]), (Material::alpha(), [4, 2, 1])] {
        let ComputeStats { passes, step_dispatches, sort_dispatches, pack_dispatches, .. } =
            steady(&device, &mut systems, &material);
        assert_eq!((passes, [step_dispatches, sort_dispatches, pack_dispatches]), (1, dispatches));
    }
    assert!(systems.iter().all(|system| system.len().abs_diff(5000) < 400));
}

/// Metal loses the device at 4,096 command buffers, and wgpu makes a few for each pass.
#[test]
#[ignore = "needs a graphics adapter"]
fn two_thousand_systems_take_one_pass() {
    let device = Device::new(Default::default());
    let mut systems = Vec::from_iter((0..2000).map(|_| fountain(&device, 200)));
    let stats = steady(&device, &mut systems, &Material::additive());
    assert_eq!((stats.passes, stats.dispatches()), (1, 10));
    assert!(systems.iter().all(|system| system.len().abs_diff(200) < 60));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn copies_of_an_effect_with_links_take_the_dispatches_of_one() {
    let device = Device::new(Default::default());
    let dispatches = |copies: usize| {
        let mut renderer = device.renderer();
        let mut all =
            Vec::from_iter((0..copies).map(|_| fireworks::<Gpu, Gpu>(&device.gpu, &device.gpu, Default::default())));
        let material = Material::additive();
        for _ in 0..20 {
            all.iter_mut().for_each(|it| it.effect.step(DT).unwrap());
            prepare(&device, &mut renderer, all.iter().map(|it| it.effect[it.glitter].draw(&material)));
        }
        renderer.stats().compute.dispatches()
    };
    assert_eq!(dispatches(10), dispatches(1));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn ten_million_are_sorted_in_fourteen_dispatches() {
    let device = Device::new(Default::default());
    let mut system = System::<Parts![Pos], Gpu>::builder(10_000_000).build_on(&device.gpu).unwrap();
    system.burst(Burst::new(10_000_000)).unwrap();
    system.step(DT).unwrap();
    let (mut renderer, view) = (device.renderer(), Camera::flat(Vec2::ZERO, 9.0).view([64, 64]));
    // The count is known without running them, which would take minutes in software.
    let mut encoder = device.device.create_command_encoder(&Default::default());
    renderer.prepare(&mut encoder, &view, [system.draw(&Material::alpha())]).unwrap();
    assert_eq!(renderer.stats().compute.sort_dispatches, 14);
}
