//! The pixels of effects from files.

use crate::support::*;
use image::{GrayAlphaImage, ImageFormat};
use motes::prelude::*;

#[test]
#[ignore = "needs a graphics adapter"]
fn each_blend_pair_gives_the_colour_that_cocos_does() {
    // The texel and its alpha, the tint and its alpha, and the background, all as sRGB numbers.
    let (texel, t, tint, c, behind) = (0.8, 0.6, 0.5, 0.75, 0.2);
    let rgba = png(2, 2, [204, 204, 204, 153]);
    let grey = encode(GrayAlphaImage::from_pixel(2, 2, [204, 153].into()), ImageFormat::Png);
    let (color, alpha) = (texel * tint * t, t * c);
    let cases = [
        (1, 771, &rgba, color * c + behind * (1.0 - alpha)),
        (770, 1, &rgba, color * alpha + behind),
        (770, 771, &rgba, color * alpha + behind * (1.0 - alpha)),
        (1, 1, &rgba, color + behind),
        (770, 772, &rgba, color * alpha + behind),
        (775, 768, &rgba, color * (1.0 - behind) + behind * color),
        (774, 769, &rgba, color * behind + behind * (1.0 - color)),
        (773, 0, &rgba, 0.0),
        (770, 1, &grey, texel * tint * alpha + behind),
        (1, 771, &grey, texel * tint * alpha + behind * (1.0 - alpha)),
    ];
    let mut offscreen = Offscreen::new(8, 8).unwrap();
    for (source, destination, image, expected) in cases {
        let file = load(plist(&format!(
            "startParticleSize=8 finishParticleSize=-1 startColorRed={tint} finishColorRed={tint} startColorAlpha={c} \
             finishColorAlpha={c} blendFuncSource={source} blendFuncDestination={destination} textureImageData={}",
            base64(image),
        )));
        let effect = run(&file, 1, 0.005);
        assert_eq!(effect.counters().alive, 1);
        offscreen.stage = file.stage();
        offscreen.stage.background = [Color8([51; 4]).to_linear().truncate(); 2];
        let picture = offscreen.render(&Camera::flat(Vec2::ZERO, 8.0), effect.draws()).unwrap();
        assert_near(picture.pixel(4, 4)[0], expected * 255.0, 1.5);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn every_material_of_version_1_draws() {
    let file = load(VERSION_1);
    let mut effect = file.spawn(Vec3::ZERO).unwrap();
    effect.burst_each(Burst::new(3)).unwrap();
    (0..5).for_each(|_| effect.step(0.1).unwrap());
    assert_eq!(effect.draws().count(), 11);
    assert!(effect.draws().next().unwrap().count() > 0, "the trails should have been recorded");

    let (mut offscreen, camera) = (Offscreen::new(32, 32).unwrap(), Camera::flat(Vec2::ZERO, 10.0));
    assert_ne!(offscreen.render(&camera, effect.draws()).unwrap(), offscreen.render(&camera, []).unwrap());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_flat_burst_looks_the_same_whichever_pieces_it_has() {
    let birth = r#"{"box": {"size": [2, 2]}}, {"color": {"min": [0, 0, 0], "max": [1, 1, 1]}}, {"lifetime": [0.1, 1]}"#;
    let mut offscreen = Offscreen::new(32, 32).unwrap();
    // A mass of 1 changes nothing, but needs the full layout.
    let [plain, full] = ["", r#", {"mass": 1}"#].map(|more| {
        let fields = format!(r#""emitters": [{{"pulses": [{{"count": 99}}]}}], "birth": [{birth}{more}]"#);
        let effect = run(&load(system(&fields)), 5, 0.1);
        assert!((30..70).contains(&effect.counters().alive), "deaths should have moved the rest in storage");
        offscreen.render(&Camera::flat(Vec2::ZERO, 3.0), effect.draws()).unwrap()
    });
    assert!(plain == full, "the pictures differ");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn trails_move_with_the_origin() {
    let fields =
        r#""emitters": [{"pulses": [{"count": 1}]}], "birth": [{"velocity": [8, 0]}], "trail": {"seconds": 1}"#;
    let (mut effect, mut offscreen) = (run(&load(system(fields)), 4, 0.125), Offscreen::new(32, 32).unwrap());
    let before = offscreen.render(&Camera::flat(Vec2::ZERO, 16.0), effect.draws()).unwrap();
    effect.shift_origin([0.0, 16.0, 0.0]).unwrap();
    let after = offscreen.render(&Camera::flat(vec2(0.0, -16.0), 16.0), effect.draws()).unwrap();
    assert!(
        before.rgba().iter().zip(after.rgba().iter()).all(|(before, after)| before.abs_diff(*after) <= 1),
        "the pictures differ"
    );
}

#[test]
fn the_pointer_finds_the_point_that_it_covers() {
    assert_eq!(Camera::flat(vec2(10.0, 0.0), 100.0).point_at([200.0, 0.0], [200, 100]).round(), vec3(110.0, 50.0, 0.0));
    let camera = Camera::look_at([3.0, 4.0, 5.0], [1.0, 0.0, 0.0]);
    let view = camera.view([200, 100]);
    let seen = (view.projection * view.view).project_point3(camera.point_at([150.0, 75.0], [200, 100]));
    assert!(seen.truncate().abs_diff_eq(vec2(0.5, -0.5), 1e-5), "{seen}");
}
