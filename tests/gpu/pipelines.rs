//! What is built, and when.

use crate::life::{Drop, fountain};
use crate::rig::{DT, Device, ROOMY, Twins, both};
use motes::prelude::*;
use motes::render::Canvas;
use motes::wgpu;

#[test]
#[ignore = "needs a graphics adapter"]
fn nothing_is_built_after_loading() {
    let device = Device::new(wgpu::Limits::default());
    let mut renderer = device.renderer();
    let (view, material) = (Camera::flat(Vec2::ZERO, 9.0).view([64, 64]), Material::alpha());
    let mut system = fountain(&device, 300).gpu;
    renderer.preload(&view, [system.draw(&material)]).unwrap();
    let pipelines = device.gpu.pipelines();
    assert_eq!(pipelines, device.objects()[2]);

    let emitter = system.add_local_emitter(Emitter::new(Rate(3000.0))).unwrap();
    let mut frames = |count| {
        let mut built = 0;
        for frame in 0..count {
            system.tune(|gravity: &mut Gravity| gravity.0.x = frame as f32).unwrap();
            system.tune(|lifetime: &mut Lifetime| *lifetime = Lifetime::new(0.1 + frame as f32)).unwrap();
            system.emitter_mut(emitter).move_to(Vec3::X * frame as f32).unwrap();
            system.step(DT).unwrap();
            device.frame(|encoder| renderer.prepare(encoder, &view, [system.draw(&material)])).unwrap();
            assert_eq!(renderer.stats().uploaded_bytes, 0);
            built += renderer.stats().resources_built;
        }
        (built, device.objects())
    };
    let (built, objects) = frames(20);
    // One is the renderer's own uniforms.
    assert!(built > 1, "the buffers for instances and sorting are counted");
    assert_eq!(frames(20), (0, objects));

    drop(fountain(&device, 5000));
    assert_eq!(device.gpu.pipelines(), pipelines, "a system of the same structure shares them");
    System::<Drop, Gpu>::builder(1).build_on(&device.gpu).unwrap();
    assert!(device.gpu.pipelines() > pipelines);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_draw_keeps_its_buffers_wherever_it_is_in_the_list_and_for_a_while_after_it_leaves() {
    let device = Device::new(wgpu::Limits::default());
    let mut renderer = device.renderer();
    let (view, material) = (Camera::flat(Vec2::ZERO, 9.0).view([64, 64]), Material::alpha());
    let (small, large) = (filled(&device, 10), filled(&device, 3000));
    let (cpu, small, large) = (small.cpu.draw(&material), small.gpu.draw(&material), large.gpu.draw(&material));
    renderer.preload(&view, [small]).unwrap();
    let mut frame = |draws: &[Draw<'_>]| {
        device.frame(|encoder| renderer.prepare(encoder, &view, draws.iter().copied())).unwrap();
        (renderer.stats().resources_built, device.objects())
    };
    let (_, without) = frame(&[cpu, cpu, cpu]);
    let (_, with) = frame(&[small, large, cpu]);
    assert_eq!(frame(&[cpu, large, small]), (0, with));
    assert_eq!(frame(&[cpu, cpu, cpu]), (0, with));
    assert_eq!(frame(&[small, large, cpu]), (0, with));
    let (_, later) = (0..130).map(|_| frame(&[cpu, cpu, cpu])).last().unwrap();
    // One buffer is kept for uploads, and one for reports.
    assert_eq!(later, [without[0] + 2, without[1], without[2]]);
}

/// Twins that have run, so that they need nothing more of their own.
fn filled(device: &Device, count: u32) -> Twins<Drop> {
    let mut twins = fountain(device, count as usize);
    both!(twins, |system| system.burst(Burst::new(count)).unwrap());
    twins.run(1);
    twins.gpu.wait().unwrap();
    twins
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_canvas_with_a_depth_prepass_builds_nothing_in_a_steady_frame() {
    let device = Device::new(wgpu::Limits::default());
    let mut canvas = Canvas::new(&device.device, &device.queue);
    let output = device.texture(64).create_view(&Default::default());
    let (system, materials) = (filled(&device, 10).gpu, [Material::opaque(), Material::alpha().soft(1.0)]);
    let built = [(); 3].map(|()| {
        let draws = materials.iter().map(|material| system.draw(material));
        device.frame(|encoder| canvas.draw(encoder, &output, &Camera::flat(Vec2::ZERO, 9.0), draws)).unwrap();
        canvas.stats().resources_built
    });
    assert!(built[0] > 0 && built[1..] == [0, 0], "{built:?}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_table_that_keeps_growing_does_not_pile_up_staging_memory() {
    let device = Device::new(wgpu::Limits::default());
    let mesh = |triangles| MeshSurface::new(&[Vec3::X, Vec3::Y, Vec3::Z], &vec![[0, 1, 2]; triangles]);
    let mut system = System::<Parts![Pos], Gpu>::builder(99).on_birth(mesh(1)).build_on(&device.gpu).unwrap();
    let buffers: Vec<_> = (2000..2040)
        .map(|triangles| {
            system.tune(|old| *old = mesh(triangles)).unwrap();
            system.burst(Burst::new(1)).unwrap();
            system.step(DT).unwrap();
            system.wait().unwrap();
            device.objects()[0]
        })
        .collect();
    assert!(buffers[39] <= buffers[2] + 1, "{buffers:?}");
    let particles = system.read_back().unwrap();
    assert_eq!(particles.iter().filter(|p| (p.get::<Pos>().element_sum() - 1.0).abs() < 1e-5).count(), 40);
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
    let mut system = fountain(&ROOMY, 1).gpu;
    let update = system.wgsl().split("\nfn ").find(|function| function.starts_with("update()")).unwrap();
    let comments: Vec<_> = update.lines().filter_map(|line| Some(line.split_once("// ")?.1)).collect();
    let motion = ["Pos.x", "Pos.y", "Pos.z", "Vel.x", "Vel.y", "Vel.z", "Life.x"];
    assert_eq!(
        comments,
        [&motion[..], &["Life.y", "Size", "Age", "Gravity", "Advance"], &motion, &["Bounds"]].concat()
    );
    // Gravity leaves the other two axes of the velocity as they are.
    assert_eq!(system.traffic(), (8, 5));
    system.tune(|gravity: &mut Gravity| gravity.0.x = 1.0).unwrap();
    assert_eq!(system.traffic(), (8, 6));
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

#[affector]
fn clamp<P: Has<Size>, L: Lanes>(p: &mut Batch<P, L>) {
    p.set::<Size>(p.get::<Size>().min(p.get::<Size>().literal(f32::MAX)));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn no_literal_is_above_the_largest_float() {
    let system = System::<Parts![Size], Gpu>::builder(1).on_update(clamp()).build_on(&ROOMY.gpu).unwrap();
    let literals = system.wgsl().split([' ', '(', ')']).filter_map(|word| word.strip_suffix('f')?.parse::<f64>().ok());
    assert_eq!(literals.reduce(f64::max), Some(f32::MAX.into()));
}
