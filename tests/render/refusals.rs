//! Bad input gets an error that names its cause.

use motes::Error;
use motes::prelude::*;
use motes::render::{Target, Vertex};
use motes::wgpu::TextureFormat;

use crate::rig::*;

#[track_caller]
fn assert_names<T: std::fmt::Debug>(result: Result<T, Error>, cause: &str) {
    let message = result.map(drop).unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn bad_textures_and_models_are_refused() {
    assert_names(Texture::from_rgba(2, 2, &[0; 15]), "byte count is 15, but must be 16");
    assert_names(Texture::from_rgba(0, 2, &[]), "shorter side");
    assert_names(Texture::from_fn(u32::MAX, u32::MAX, |_| RED), "8192");
    let corner = Vertex::default();
    assert_names(Model::new(vec![corner; 3], vec![0, 1]), "index count");
    assert_names(Model::new(vec![corner; 3], vec![0, 1, 3]), "index is 3, past the limit of 2");
    assert_names(Model::new(vec![Vertex::new(Vec3::NAN, Vec3::Y, Vec2::ZERO)], vec![0; 3]), "vertex is NaN");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn bad_materials_are_refused_and_the_next_frame_is_drawn() {
    let mut rig = Rig::new();
    let (particles, good) = (system([mote(Vec3::ZERO, 2.0, RED)]), Material::<Mote>::opaque);
    let cases = [
        (good().size(f32::NAN), "size"),
        (good().soft(-1.0), "softness"),
        (good().stretched(f32::INFINITY), "stretch"),
        (good().axial(Vec3::ZERO), "axis"),
        (good().tint(Vec4::NAN), "tint"),
        (good().region(Vec2::NAN, Vec2::ONE), "region"),
        (good().flipbook(0, 1), "grid"),
        (good().break_at(0.0), "longest segment"),
        (Material::new(Blend::Cutout(f32::NAN)), "threshold"),
        ((0..5).fold(good(), |material, _| material.reads::<Heat>()), "limit of 4"),
        (good().shader("\nfn shade(f: Fragment) -> vec4f { return missing; }"), "wgsl:2:"),
        (
            good().shader("@group(2) @binding(0) var<uniform> u: vec4f; fn shade(f: Fragment) -> vec4f { return u; }"),
            "pipeline",
        ),
    ];
    for (bad, cause) in cases {
        assert_names(rig.try_render([particles.draw(&good()), particles.draw(&bad)]), cause);
        rig.render([particles.draw(&good())]).assert_middle(Vec3::X);
    }
    assert_names(
        rig.try_render([system::<Plain>([]).draw(&Material::alpha().order(Order::OldestFirst))]),
        "`Life` or `Id`",
    );
    assert_names(rig.try_render([Trails::new(0.0, good()).draw()]), "seconds");
    assert_names(rig.try_render([Trails::new(1.0, good()).segments(0).draw()]), "segments");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn bad_views_and_targets_are_refused() {
    let mut rig = Rig::new();
    let (particles, material) = (system([plain(Vec3::ZERO, 2.0, RED)]), Material::alpha());
    assert_names(
        rig.renderer.share(Target::new(TextureFormat::R32Uint)).preload(&rig.view, [particles.draw(&material)]),
        "R32Uint",
    );
    rig.view.scene_depth = Some(rig.attachment(TextureFormat::R32Uint, 1));
    assert_names(rig.try_render([particles.draw(&material.clone().soft(1.0))]), "scene's depth");
    rig.view = Camera::look_at(Vec3::ONE, Vec3::ONE).view([SIDE; 2]);
    assert_names(rig.try_render([particles.draw(&material)]), "view matrix");
    assert_names(Offscreen::new(0, 10), "shorter side is 0");
    assert_names(Offscreen::new(u32::MAX, 10), "max_texture_dimension_2d");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn what_cannot_be_split_names_the_limit() {
    let limits = motes::wgpu::Limits { max_texture_dimension_2d: 100, max_buffer_size: 1 << 15, ..Default::default() };
    let (mut rig, particles) = (Rig::with_limits(limits), system([plain(Vec3::ZERO, 2.0, RED)]));
    assert_names(
        rig.try_render([particles.draw(&Material::alpha().texture(&texture(7, &[RED; 7])))]),
        "max_texture_dimension_2d",
    );
    assert_names(
        rig.try_render([particles.draw(&Material::alpha().texture(&texture(6, &[RED; 36])))]),
        "max_buffer_size",
    );
    let model = Model::new(vec![Vertex::default(); 2000], vec![0; 3]).unwrap();
    assert_names(rig.try_render([particles.draw(&Material::opaque().mesh(&model))]), "max_buffer_size");
    let materials = [(); 200].map(|()| Material::alpha());
    assert_names(rig.try_render(materials.iter().map(|material| particles.draw(material))), "max_buffer_size");
    // Clones share one uniform, so as many draws of those fit.
    let clones = vec![Material::alpha(); 200];
    rig.try_render(clones.iter().map(|material| particles.draw(material))).unwrap();
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_texture_that_is_too_large_is_refused_before_it_is_converted() {
    let rig = Rig::with_limits(motes::wgpu::Limits { max_texture_dimension_2d: 512, ..Default::default() });
    let (particles, hard) = (system::<Plain>([]), square(Blend::Alpha));
    let large = hard.clone().texture(&Texture::from_rgba(1024, 1024, &vec![0; 4 << 20]).unwrap());
    rig.renderer.preload(&rig.view, [particles.draw(&hard)]).unwrap();
    let memory = allocation_counter::measure(|| {
        assert_names(rig.renderer.preload(&rig.view, [particles.draw(&large)]), "max_texture_dimension_2d");
    });
    assert!(memory.bytes_total < 1 << 20, "{memory:?}");
}
