//! What is built, and when.

use crate::life::{Drop, fountain};
use crate::rig::{DT, Device, ROOMY};
use motes::prelude::*;
use motes::render::{Renderer, Target};
use motes::wgpu;

#[test]
#[ignore = "needs a graphics adapter"]
fn nothing_is_built_after_loading() {
    let device = Device::new(wgpu::Limits::default());
    let mut renderer = Renderer::new(&device.device, &device.queue, Target::new(wgpu::TextureFormat::Rgba8Unorm));
    let (view, material) = (Camera::flat(Vec2::ZERO, 9.0).view([64, 64]), Material::alpha());
    let mut system = fountain(&device, 300).gpu;
    renderer.preload(&view, [system.draw(&material)]).unwrap();
    let pipelines = device.gpu.pipelines();
    assert_eq!(pipelines, device.objects()[2]);

    let emitter = system.add_local_emitter(Emitter::new(Rate(3000.0))).unwrap();
    let mut frames = |count| {
        for frame in 0..count {
            system.tune(|gravity: &mut Gravity| gravity.0.x = frame as f32).unwrap();
            system.tune(|lifetime: &mut Lifetime| *lifetime = Lifetime::new(0.1 + frame as f32)).unwrap();
            system.emitter_mut(emitter).move_to(Vec3::X * frame as f32).unwrap();
            system.step(DT).unwrap();
            device.frame(|encoder| renderer.prepare(encoder, &view, [system.draw(&material)])).unwrap();
            assert_eq!(renderer.stats().uploaded_bytes, 0);
        }
        device.objects()
    };
    assert_eq!(frames(20), frames(20));

    drop(fountain(&device, 5000));
    assert_eq!(device.gpu.pipelines(), pipelines, "a system of the same structure shares them");
    System::<Drop, Gpu>::builder(1).build_on(&device.gpu).unwrap();
    assert!(device.gpu.pipelines() > pipelines);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn short_lived_systems_leave_nothing_behind() {
    let device = Device::new(wgpu::Limits::default());
    let play = |count| {
        for _ in 0..count {
            let mut system = fountain(&device, 10).gpu;
            system.burst(Burst::new(10)).unwrap();
            system.step(DT).unwrap();
            device.frame(move |encoder| system.encode(encoder)).unwrap();
        }
        device.objects()
    };
    assert_eq!(play(2), play(50));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_shader_names_its_affectors_and_touches_only_the_columns_they_use() {
    let system = fountain(&ROOMY, 1).gpu;
    let update = system.wgsl().split("\nfn ").find(|function| function.starts_with("update()")).unwrap();
    let comments: Vec<_> = update.lines().filter_map(|line| Some(line.split_once("// ")?.1)).collect();
    let motion = ["Pos.x", "Pos.y", "Pos.z", "Vel.x", "Vel.y", "Vel.z", "Life.x"];
    assert_eq!(comments, [&motion[..], &["Life.y", "Age", "Gravity", "Advance"], &motion].concat());
    assert_eq!(system.traffic(), (8, 7));
}

/// WGSL has no literal for its default.
#[derive(Part, Debug)]
#[part(default = f32::INFINITY)]
struct Größe(f32);

#[derive(Clone)]
struct Odd<const END: char>;

impl<P: Has<Größe>, On, const END: char> Affector<P, On> for Odd<END> {
    fn apply<L: Lanes<On = On>>(&self, _: &mut Batch<P, L>) {}
}

#[test]
#[ignore = "needs a graphics adapter"]
fn odd_names_defaults_and_layouts_make_valid_shaders() {
    let odd = System::<Parts![Größe], Gpu>::builder(1).on_update((Odd::<'\n'>, Odd::<'\u{2028}'>));
    let (mut odd, mut empty) =
        (odd.build_on(&ROOMY.gpu).unwrap(), System::<Parts![], Gpu>::builder(3).build_on(&ROOMY.gpu).unwrap());
    odd.burst(Burst::new(1)).unwrap();
    odd.step(DT).unwrap();
    assert_eq!(odd.read_back().unwrap()[0].get::<Größe>(), f32::INFINITY);
    empty.burst(Burst::new(2)).unwrap();
    empty.step(DT).unwrap();
    assert_eq!(empty.read_back().unwrap().len(), 2);
}
