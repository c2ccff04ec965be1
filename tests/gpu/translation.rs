//! The kernels as Metal and Direct3D get them, which no adapter here can run.

use crate::life::fountain;
use crate::rig::Device;
use motes::prelude::*;
use naga::back::{hlsl, msl};
use naga::valid::{ModuleInfo, Validator};

/// Every kernel of every feature: its name, and a module that holds it alone.
fn kernels() -> Vec<(String, naga::Module, ModuleInfo)> {
    let device = Device::new(Default::default());
    let renderer = device.renderer();
    let view = Camera::flat(Vec2::ZERO, 9.0).view([64, 64]);
    let (mut effect, sorted) = (Effect::new(), Material::alpha());
    let [parent, child] = [10_000, 1].map(|capacity| effect.add_drawn(fountain(&device, capacity).gpu, sorted.clone()));
    effect.link(parent, EventKind::Death, child, 1).unwrap();
    effect.add_trails(parent, Trails::new(1.0, sorted.clone()));
    effect.add_material(child, sorted.ribbon());
    let on_depth = (Advance, Collide::new(motes::affect::SceneDepth::new(1.0)));
    effect.add(System::<Parts![Pos, Vel], Gpu>::builder(1).on_update(on_depth).build_on(&device.gpu).unwrap());
    renderer.preload(&view, effect.draws()).unwrap();

    let mut kernels = Vec::new();
    for shader in device.gpu.shaders() {
        let whole = naga::front::wgsl::parse_str(&shader).unwrap();
        for entry in &whole.entry_points {
            let mut module = naga::Module { entry_points: vec![entry.clone()], ..whole.clone() };
            naga::compact::compact(&mut module, naga::compact::KeepUnused::No);
            let info = Validator::new(Default::default(), Default::default()).validate(&module).unwrap();
            kernels.push((entry.name.clone(), module, info));
        }
    }
    assert_eq!(kernels.len(), device.gpu.pipelines());
    kernels
}

#[test]
#[ignore = "needs a graphics adapter"]
fn metal_zeroes_workgroup_memory_in_a_lane_that_is_declared() {
    let (options, mut zeroing) = (msl::Options { lang_version: (2, 0), ..Default::default() }, 0);
    for (name, module, info) in kernels() {
        let (text, _) = msl::write_string(&module, &info, &options, &Default::default()).unwrap();
        if module.global_variables.iter().any(|(_, variable)| variable.space == naga::AddressSpace::WorkGroup) {
            let kernel = &text[text.find("kernel void").unwrap()..];
            let lane = kernel.split_once("if (").unwrap().1.split_once(" == 0u)").unwrap().0;
            assert!(kernel.contains(&format!("uint {lane} [[thread_index_in_threadgroup]]")), "{name}: {kernel}");
            zeroing += 1;
        }
    }
    assert!(zeroing > 0);
}

/// HLSL has no such built-in. naga declares the group's id in its place, and replaces only the direct uses of that.
#[test]
#[ignore = "needs a graphics adapter"]
fn direct3d_takes_the_number_of_workgroups_from_its_constants() {
    let options = hlsl::Options { special_constants_binding: Some(Default::default()), ..Default::default() };
    for (name, module, info) in kernels() {
        let mut text = String::new();
        hlsl::Writer::new(&mut text, &options, &Default::default()).write(&module, &info, None).unwrap();
        assert!(text.contains("uint3(_NagaConstants.first_vertex, _NagaConstants.first_instance"), "{name}: {text}");
    }
}
