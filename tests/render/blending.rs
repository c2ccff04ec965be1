//! Blend modes and colour spaces.

use motes::prelude::*;
use motes::render::Target;
use motes::wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState, TextureFormat};

use crate::rig::*;

#[test]
#[ignore = "needs a graphics adapter"]
fn each_mode_gives_its_formula() {
    let mut rig = Rig::new();
    rig.background = 0.5;
    let subtract = BlendComponent {
        src_factor: BlendFactor::SrcAlpha,
        dst_factor: BlendFactor::One,
        operation: BlendOperation::ReverseSubtract,
    };
    let cases = [
        (Blend::Alpha, [0.625, 0.5, 0.375]),
        (Blend::Premultiplied, [0.625, 0.5, 0.375]),
        (Blend::Additive, [0.75, 0.625, 0.5]),
        (Blend::Multiply, [0.5, 0.4375, 0.375]),
        (Blend::Opaque, [1.0, 0.5, 0.0]),
        (Blend::Cutout(0.2), [1.0, 0.5, 0.0]),
        (Blend::Cutout(0.3), [0.5, 0.5, 0.5]),
        (Blend::Custom(BlendState { color: subtract, alpha: BlendComponent::OVER }), [0.25, 0.375, 0.5]),
    ];
    for (blend, expected) in cases {
        rig.draw([plain(Vec3::ZERO, 2.0, vec4(1.0, 0.5, 0.0, 0.25))], &square(blend)).assert_middle(expected);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_half_clear_white_texel_over_white_stays_white() {
    let mut rig = Rig::new();
    rig.background = 1.0;
    for (blend, texel) in [(Blend::Alpha, Vec4::ONE.with_w(0.5)), (Blend::Premultiplied, Vec4::splat(0.5))] {
        let material = Material::new(blend).texture(&texture(1, &[texel]));
        rig.draw([plain(Vec3::ZERO, 2.0, Vec4::ONE)], &material).assert_middle(Vec3::ONE);
        rig.draw([plain(Vec3::ZERO, 2.0, RED)], &material).assert_middle([1.0, 0.5, 0.5]);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_tint_of_no_alpha_leaves_the_background_alone() {
    let mut rig = Rig::new();
    rig.background = 0.5;
    for blend in [Blend::Alpha, Blend::Premultiplied, Blend::Additive, Blend::Multiply, Blend::Cutout(0.5)] {
        rig.draw([plain(Vec3::ZERO, 2.0, RED.with_w(0.0))], &square(blend)).assert_middle(Vec3::splat(0.5));
        rig.draw([plain(Vec3::ZERO, 2.0, RED)], &square(blend).tint([1.0, 1.0, 1.0, 0.0]))
            .assert_middle(Vec3::splat(0.5));
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn srgb_128_reads_back_as_128_on_srgb_and_plain_targets() {
    let mut rig = Rig::new();
    let grey = Color8([128, 128, 128, 255]);
    let textured = Material::alpha().texture(&Texture::from_rgba(1, 1, &grey.0).unwrap());
    for format in [TextureFormat::Rgba8UnormSrgb, TextureFormat::Rgba8Unorm, TextureFormat::Bgra8Unorm] {
        rig.retarget(Target::new(format));
        let expected = Vec3::splat(128.0 / 255.0);
        rig.draw([parts![Pos(Vec3::ZERO), grey]], &square(Blend::Alpha)).assert_middle(expected);
        rig.draw([plain(Vec3::ZERO, 2.0, grey.to_linear())], &square(Blend::Alpha)).assert_middle(expected);
        rig.draw([plain(Vec3::ZERO, 2.0, Vec4::ONE)], &textured).assert_middle(expected);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn colour_keeps_its_range_and_never_becomes_nan() {
    let mut rig = Rig::new();
    let mut drawn = |color: Vec3| {
        let mut particles = system([plain(Vec3::ZERO, 2.0, Vec4::ONE)]);
        particles.column_mut::<Color>().into_iter().zip(color.to_array()).for_each(|(column, value)| column[0] = value);
        rig.render([particles.draw(&Material::opaque())]).at(0.0, 0.0)
    };
    let wide = vec3(0.001, 7.3, 900.0);
    assert!((drawn(wide) / wide).abs_diff_eq(Vec3::ONE, 5e-4));
    assert_eq!(drawn(vec3(-1.0, f32::NAN, f32::INFINITY)), vec3(0.0, 0.0, 65_504.0));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn encoded_blending_works_on_the_stored_numbers() {
    let mut rig = Rig::new();
    rig.retarget(Target::new(TextureFormat::Rgba8Unorm));
    rig.background = 0.2;
    let texture = Texture::from_rgba(1, 1, &[204, 102, 0, 128]).unwrap();
    let state = BlendState::PREMULTIPLIED_ALPHA_BLENDING;
    // The source's alpha is a quarter, which leaves 0.15 of the background.
    for (premultiply_texel, premultiply_tint, share) in [(false, false, 1.0), (true, false, 0.5), (true, true, 0.25)] {
        let material = Material::new(Blend::Encoded { state, premultiply_texel, premultiply_tint }).texture(&texture);
        rig.draw([mote(Vec3::ZERO, 2.0, vec4(1.0, 0.5, 1.0, 0.5))], &material)
            .assert_middle(vec3(0.8, 0.2, 0.0) * share + 0.15);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_custom_blend_gets_the_colour_of_a_clear_texel() {
    let material = Material::new(Blend::Custom(BlendState::REPLACE)).texture(&texture(1, &[RED.with_w(0.0)]));
    Rig::new().draw([plain(Vec3::ZERO, 2.0, Vec4::ONE)], &material).assert_middle(Vec3::X);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn encoded_blending_needs_no_age_to_order_by() {
    let blend = Blend::Encoded { state: BlendState::REPLACE, premultiply_texel: false, premultiply_tint: false };
    Rig::new().draw([plain(Vec3::ZERO, 2.0, RED)], &square(blend)).assert_middle(Vec3::X);
}
