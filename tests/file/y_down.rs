//! An import for a world whose y points down looks the same through that world's camera.

use crate::libgdx;
use crate::support::*;
use image::{ImageFormat, RgbaImage};
use motes::file::Loader;
use motes::prelude::*;

/// Nothing in these is random. Each sprite moves up or down, and is turned.
fn effects() -> Vec<String> {
    let look = "maxParticles=6 startParticleSize=16 finishParticleSize=-1 startColorRed=1 startColorGreen=1 startColorAlpha=1 finishColorRed=1 finishColorAlpha=1";
    let designer = &format!("{look} speed=30 angle=50 gravityy=9 rotationStart=20 rotationEnd=90");
    let pixi = |more: &str| {
        let motion = r#""speed": {"start": 30, "end": 30}, "startRotation": {"min": 50, "max": 50}"#;
        format!(r#"{{"lifetime": {{"min": 2, "max": 2}}, "frequency": 0.4, {motion} {more}}}"#)
    };
    let libgdx = |options: &str| {
        let [size, speed, angle, turn, rate] = [16, 30, 50, 20, 3].map(libgdx::constant);
        let sections =
            [("X Scale", &size), ("Velocity", &speed), ("Angle", &angle), ("Rotation", &turn), ("Emission", &rate)];
        libgdx::text(&Vec::from_iter(
            sections.map(|(name, body)| (name, &body[..])).into_iter().chain([("Options", options)]),
        ))
    };
    let godot = |keys: &str| {
        let node =
            "[node name='A' type='CPUParticles2D']; texture = ExtResource('a'); amount = 4; lifetime = 2; spread = 0";
        let motion =
            "direction = Vector2(3, -4); gravity = Vector2(0, 9); initial_velocity_min = 30; initial_velocity_max = 30";
        crate::godot::scene(&format!(
            "[ext_resource type='Texture2D' path='res://a.png' id='a']; {node}; {motion}; {keys}"
        ))
    };
    vec![
        plist(designer),
        plist(&format!("{designer} rotationIsDir=1")),
        plist(&format!("{designer} yCoordFlipped=-1")),
        plist(&format!("{look} emitterType=1 maxRadius=30 minRadius=20 angle=50 rotatePerSecond=40")),
        pex(designer, ""),
        pixi(r#", "rotationSpeed": {"min": 40, "max": 40}"#),
        pixi(r#", "acceleration": {"x": 0, "y": -40}"#),
        libgdx("aligned: false"),
        libgdx("aligned: true"),
        godot("angle_min = 20; angle_max = 20; angular_velocity_min = 40; angular_velocity_max = 40"),
        godot("particle_flag_align_y = true"),
        godot("rotation = 0.4; position = Vector2(3, 8); local_coords = true"),
    ]
}

#[test]
#[ignore = "needs a graphics adapter"]
fn each_sprite_has_the_same_place_and_the_same_turn() {
    let corner = |x, y| if x < 4 && y < 10 { [255; 4] } else { [255, 0, 0, 128] }.into();
    let texture = encode(RgbaImage::from_fn(16, 16, corner), ImageFormat::Png);
    let mut offscreen = Offscreen::new(96, 96).unwrap();
    let mut looks_the_same = |text: &str| {
        let [up, down] = [(false, 96.0), (true, -96.0)].map(|(y_down, height)| {
            let loader = Loader::new().world_y_down(y_down).fallback_texture(texture.clone());
            let file = loader.read("effect", text.as_bytes(), |_| None).unwrap();
            let effect = run(&file, 18, 0.05);
            offscreen.stage = file.stage().background(Vec3::ZERO, Vec3::ZERO);
            offscreen.render(&Camera::flat(Vec2::ZERO, height), effect.draws()).unwrap()
        });
        assert!(up.rgba().chunks(4).filter(|pixel| pixel[0] > 40).count() > 100, "nothing shows in {text}");
        up.rgba().iter().zip(down.rgba()).filter(|(up, down)| up.abs_diff(**down) > 40).count() < 20
    };
    let different = effects().into_iter().enumerate().filter(|(_, text)| !looks_the_same(text));
    assert_eq!(Vec::from_iter(different.map(|(index, _)| index)), [0; 0]);
}
