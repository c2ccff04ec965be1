//! The near fade, erosion, motion vectors and scrolling.

use motes::prelude::*;
use motes::render::Erosion;
use motes::wgpu::BlendState;

use crate::rig::*;

#[test]
#[ignore = "needs a graphics adapter"]
fn particles_fade_near_the_camera_and_then_cover_no_pixels() {
    let mut rig = Rig::webgl2();
    let at_depth = |depth: f32| [plain(Vec3::Z * (10.0 - depth), 4.0, RED)];
    let state = BlendState::PREMULTIPLIED_ALPHA_BLENDING;
    let encoded = Blend::Encoded { state, premultiply_texel: true, premultiply_tint: false };
    for blend in [Blend::Alpha, Blend::Additive, Blend::Premultiplied, encoded] {
        let reds =
            [1.0, 3.0, 7.0].map(|depth| rig.draw(at_depth(depth), &square(blend).fade_near(2.0, 6.0)).at(0.0, 0.0).x);
        assert_eq!(reds, [0.0, 0.25, 1.0]);
    }
    // This blend state writes the colour whatever its alpha is.
    let replacing = square(Blend::Custom(BlendState::REPLACE)).fade_near(2.0, 6.0);
    assert_eq!([1.9, 2.1].map(|depth| rig.draw(at_depth(depth), &replacing).lit().len()), [0, 32 * 32]);

    // The top of this one leans away, to a depth of 1 + √2.
    let leaning = square(Blend::Alpha).planar([0.0, 1.0, 1.0]).fade_near(2.0, 3.0);
    rig.draw(at_depth(1.0), &leaning).assert_at(0.0, 1.375, [0.3125, 0.0, 0.0]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn erosion_goes_from_all_to_nothing_with_a_glowing_edge() {
    let mut rig = Rig::webgl2();
    // The quad fills the picture, so the mask at pixel `i` is `(i + 0.5) / 64`.
    let material = square(Blend::Alpha).erosion(Erosion::new(&ramp()).softness(0.25).edge(0.25, GREEN));
    let mut eroded =
        |alpha: f32, material: &Material<Plain>| rig.draw([plain(Vec3::ZERO, 8.0, RED.with_w(alpha))], material);
    assert!(eroded(1.0, &material).0.iter().all(|pixel| pixel.abs_diff_eq(Vec3::X, 1e-3)));
    assert!(eroded(0.0, &material).lit().is_empty());

    // The threshold is now 0.25. It fades in up to 0.5, and its glow falls from there to 0.75.
    let picture = eroded(0.5, &material);
    picture.assert_at(-2.125, 0.0, Vec3::ZERO);
    picture.assert_at(-1.0, 0.0, [0.531, 0.531, 0.0]);
    picture.assert_at(1.0, 0.0, [1.0, 0.469, 0.0]);
    picture.assert_at(2.0, 0.0, Vec3::X);
    eroded(0.5, &material.tint([1.0, 1.0, 1.0, 0.5])).assert_at(2.0, 0.0, Vec3::X * 0.5);

    let thinning = Material::alpha().texture(&texture(2, &[Vec4::ONE.with_w(0.25), Vec4::ONE.with_w(0.75)]));
    let picture = eroded(0.5, &thinning.erosion(Erosion::by_alpha().softness(0.0)));
    assert_eq!([-2.0, 2.0].map(|x| picture.at(x, 0.0).x), [0.0, 0.75]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn motion_vectors_slide_one_cell_into_the_next() {
    let mut rig = Rig::webgl2();
    // A square of 2 × 2 units is in the middle of the first cell, and 2 further right and up in the second.
    let sheet = Texture::from_fn(128, 64, |uv| {
        let center = if uv.x < 0.5 { vec2(0.5, 0.5) } else { vec2(1.75, 0.25) };
        Vec4::ONE.with_w(f32::from((uv * vec2(2.0, 1.0) - center).abs().max_element() < 0.125))
    });
    let material = Material::alpha().texture(&sheet.unwrap()).flipbook(2, 1);
    let vectors = Texture::from_rgba(2, 1, &[255, 255, 0, 0].repeat(2)).unwrap();
    let sliding = material.clone().motion_vectors(&vectors, [0.25, 0.25]);
    let at_frame = |frame| [Mote { frame: Frame(frame), ..mote(Vec3::ZERO, 8.0, RED) }];
    for (frame, offset) in [(0.0, 0.0), (0.25, 0.5), (0.5, 1.0)] {
        let picture = rig.draw(at_frame(frame), &sliding);
        let solid = Picture(picture.0.iter().map(|&pixel| if pixel.x > 0.1 { pixel } else { Vec3::ZERO }).collect());
        assert_eq!(solid.extent(), [offset - 1.0, offset - 1.0, offset + 1.0, offset + 1.0]);
        picture.assert_at(offset, offset, Vec3::X);
    }
    rig.draw(at_frame(0.5), &material.blend_frames()).assert_middle(Vec3::X * 0.5);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_texture_scrolls_by_its_systems_time_and_repeats() {
    let mut rig = Rig::webgl2();
    let mut quad = system([mote(Vec3::ZERO, 8.0, Vec4::ONE)]);
    quad.step(2.5).unwrap();
    quad.pause();
    quad.step(0.3).unwrap();
    // It has moved 1.25 to the right and 0.25 up. The middle pixel is at 0.5 + 1/128.
    let scrolling = Material::alpha().texture(&ramp()).scroll([0.5, -0.1]);
    let picture = rig.render([quad.draw(&scrolling)]);
    picture.assert_middle([0.258, 0.758, 0.0]);
    picture.assert_at(-3.0, -3.0, [0.883, 0.133, 0.0]);
    let mut encoder = rig.encoder();
    rig.renderer.prepare(&mut encoder, &rig.view, [quad.draw(&Material::opaque().texture(&ramp()))]).unwrap();
    let own = rig.pass(&mut encoder, |pass| rig.renderer.render(pass));
    rig.queue.submit([encoder.finish()]);
    let clamping = Texture::from_view(own, rig.device.create_sampler(&Default::default()));
    rig.render([quad.draw(&scrolling.clone().texture(&clamping))]).assert_at(-3.0, -3.0, [0.883, 0.133, 0.0]);
    // In a cell it repeats too.
    rig.render([quad.draw(&scrolling.region([0.5, 0.0], [1.0, 0.5]))]).assert_at(-3.0, -3.0, [0.941, 0.066, 0.0]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn changing_the_numbers_of_options_builds_nothing() {
    let mut rig = Rig::webgl2();
    let (map, base) = (ramp(), square::<Plain>(Blend::Alpha));
    let built = [1.0, 2.0].map(|number: f32| {
        let material =
            (base.clone().fade_near(number, 3.0).pivot([number; 2]).scroll([number, 0.0]).snap(number as u32))
                .erosion(Erosion::new(&map).edge(number / 4.0, RED * number))
                .emission([RED * number, GREEN]);
        rig.draw([plain(Vec3::ZERO, 4.0, RED)], &material);
        rig.renderer.stats().resources_built
    });
    assert!(built[0] > 0 && built[1] == 0, "{built:?}");
}
