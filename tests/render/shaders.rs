//! Users' fragment functions, and every variant of the stock ones.

use motes::prelude::*;
use motes::render::Target;
use motes::wgpu::{self, util::DeviceExt};

use crate::rig::*;

#[test]
#[ignore = "needs a graphics adapter"]
fn a_users_shader_reads_its_own_bind_group_and_parts() {
    let mut rig = Rig::new();
    let ty = wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let entries =
        &[wgpu::BindGroupLayoutEntry { binding: 0, visibility: wgpu::ShaderStages::FRAGMENT, ty, count: None }];
    let layout = &rig.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
    let (contents, usage) = (bytemuck::bytes_of(&[0.5f32; 4]), wgpu::BufferUsages::UNIFORM);
    let gain = rig.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage });
    let entries = &[wgpu::BindGroupEntry { binding: 0, resource: gain.as_entire_binding() }];
    let group = rig.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries });

    let wgsl = "
        @group(2) @binding(0) var<uniform> gain: vec4f;
        fn shade(f: Fragment) -> vec4f {
            return vec4f(f.parts[0].xy * gain.x, f32(f.integer_parts[1].x) / 8.0, f.color.a);
        }";
    let material = Material::alpha().shader(wgsl).bind_group(layout, &group).reads::<Heat>().reads::<Id>();
    let mut hot = system([Mote { heat: Heat(vec2(2.0, 1.0)), ..mote(Vec3::ZERO, 2.0, RED.with_w(0.5)) }]);
    hot.column_mut::<Id>()[0] = 6;
    rig.render([hot.draw(&material)]).assert_middle([0.5, 0.25, 0.375]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_users_shader_knows_where_each_fragment_is() {
    let wgsl = "fn shade(f: Fragment) -> vec4f { return vec4f(f.uv.x, f.world.y, f.pixel.x / 64.0, 1.0); }";
    let picture = Rig::new().draw([plain(Vec3::ZERO, 4.0, RED)], &Material::opaque().shader(wgsl));
    picture.assert_at(1.0, 1.0, [3.0625 / 4.0, 0.9375, 40.5 / 64.0]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_users_shader_may_use_any_name_without_our_prefix() {
    let files = std::fs::read_dir(std::path::Path::new(file!()).with_file_name("../../src/render/shaders")).unwrap();
    let paths = files.map(|file| file.unwrap().path()).filter(|path| !path.ends_with("post.wgsl"));
    let ours = String::from_iter(paths.map(|path| std::fs::read_to_string(path).unwrap()));
    let declarations = ours.lines().filter(|line| line.starts_with(char::is_alphabetic) || line.starts_with("@group"));
    let declared = declarations.filter_map(|line| line.split(' ').filter(|word| !word.starts_with('@')).nth(1));
    let names = declared.filter_map(|word| word.trim_start_matches("motes_").split(['(', ':']).next());
    let is_free = |name: &&str| !["Fragment", "stock_shade", "view"].contains(name) && !name.contains('$');
    let free = std::collections::BTreeSet::from_iter(names.chain(["SOFT", "SceneDepth", "sprite"]).filter(is_free));
    let wgsl = free.iter().map(|name| format!("const {name} = 0.5;\n")).collect::<Vec<_>>().concat()
        + "fn shade(f: Fragment) -> vec4f { return stock_shade(f) * rotate * style; }";
    Rig::new().draw([plain(Vec3::ZERO, 4.0, RED)], &Material::opaque().shader(&wgsl)).assert_middle(Vec3::X * 0.25);
}

/// A switch only turns a constant on or off, so every line is parsed and typed in every variant. What varies for the
/// validator is the entry point, the vertex layout, the blend state and the target, and this crosses all of those.
#[test]
#[ignore = "needs a graphics adapter"]
fn every_variant_builds() {
    build_every_variant::<Mote>(&BLENDS);
    build_every_variant::<Parts![Pos, Vel, Color8, Frame, Id, Owner, Heat]>(&[Blend::Alpha, ENCODED]);
}

const ENCODED: Blend =
    Blend::Encoded { state: wgpu::BlendState::ALPHA_BLENDING, premultiply_texel: true, premultiply_tint: true };
const BLENDS: [Blend; 8] = [
    Blend::Alpha,
    Blend::Additive,
    Blend::Premultiplied,
    Blend::Multiply,
    Blend::Cutout(0.5),
    Blend::Opaque,
    Blend::Custom(wgpu::BlendState::ALPHA_BLENDING),
    ENCODED,
];

fn build_every_variant<P: Has<Pos> + Has<Vel> + Has<Frame> + Has<Id> + Has<Owner> + Has<Heat>>(blends: &[Blend]) {
    let mut rig = Rig::new();
    let forms: [fn(Material<P>) -> Material<P>; 8] = [
        |m| m,
        |m| m.points(),
        |m| m.lines(1.0),
        |m| m.stretched(1.0),
        |m| m.axial(Vec3::Y),
        |m| m.planar(Vec3::Y),
        |m| m.mesh(&Model::cube()),
        |m| m.ribbon(),
    ];
    let (empty, atlas) = (system::<P>([]), texture(1, &[RED]));
    for (target, samples) in [(rig.target, 1), (Target::new(wgpu::TextureFormat::Rgba8Unorm).samples(4), 4)] {
        rig.retarget(target);
        rig.view.scene_depth = Some(rig.wall(1.0, samples));
        for bare in blends.iter().map(|&blend| Material::new(blend)) {
            let full = bare.clone().texture(&atlas).flipbook(2, 2).blend_frames().soft(1.0).reads::<Heat>();
            for material in [bare, full] {
                let (formed, trails) = (forms.map(|form| form(material.clone())), Trails::new(1.0, material));
                let draws = formed.iter().map(|material| empty.draw(material)).chain([trails.draw()]);
                rig.renderer.preload(&rig.view, draws).unwrap();
            }
        }
    }
}
