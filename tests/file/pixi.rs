//! PixiJS's emitters. The expected values are worked out from its players' rules, with y turned up.

use crate::support::*;
use motes::file::{EffectFile, FileErrorKind, Loader};
use motes::prelude::*;
use serde_json::{Value, json};
use std::f64::consts::PI;

const STEP: f32 = 1.0 / 60.0;

pub const LEGACY: &str = r##"{
    "alpha": {"start": 1, "end": 0},
    "scale": {"start": 1, "end": 3, "minimumScaleMultiplier": 0},
    "color": {"start": "#ff0000", "end": "0x000000ff"},
    "speed": {"start": 100, "end": 7},
    "acceleration": {"x": 0, "y": 200},
    "maxSpeed": 0,
    "startRotation": {"min": 270, "max": 270},
    "lifetime": {"min": 2, "max": 2},
    "frequency": 0.008,
    "emitterLifetime": 0.1,
    "spawnType": "rect",
    "spawnRect": {"x": 10, "y": 20, "w": 0, "h": 0}
}"##;

/// An emitter of version 5 with these behaviours and these other keys. Its particles live for two seconds.
fn text(behaviors: &[(&str, Value)], more: Value) -> String {
    let behaviors = Vec::from_iter(behaviors.iter().map(|(name, config)| json!({"type": name, "config": config})));
    let mut emitter = json!({"lifetime": {"min": 2, "max": 2}, "frequency": 0.1, "behaviors": behaviors});
    emitter.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    serde_json::to_string_pretty(&emitter).unwrap()
}

fn file(behaviors: &[(&str, Value)]) -> EffectFile {
    load_with(&text(behaviors, json!({})), &[("art/a.png", png(8, 4, [255; 4])), ("b.png", png(2, 2, [9; 4]))])
}

fn list(keys: &[(f32, f32)]) -> Value {
    json!({"list": Vec::from_iter(keys.iter().map(|(time, value)| json!({"time": time, "value": value})))})
}

#[test]
fn a_wave_needs_the_next_one_to_fall_before_the_end() {
    for (steps, dt) in [(60, STEP), (20, 0.05)] {
        let born = |more| run(&load(text(&[], more)), steps, dt).counters().born;
        assert_eq!(born(json!({})), 10);
        assert_eq!(born(json!({"frequency": 0.008, "emitterLifetime": 0.1})), 12);
        assert_eq!(born(json!({"frequency": 0.2, "emitterLifetime": 0.41, "particlesPerWave": 8})), 16);
        assert_eq!(born(json!({"frequency": 0.001, "emitterLifetime": 0.1, "particlesPerWave": 3})), 297);
        assert_eq!(born(json!({"frequency": 0.01, "spawnChance": 0.25, "emitterLifetime": 0.805})), 20);
        assert_eq!(born(json!({"frequency": 0.01, "maxParticles": 7})), 7);
        assert_eq!(born(json!({"emitterLifetime": 0.1})), 0);
    }
}

#[test]
fn the_older_form_accelerates_exactly_and_faces_its_velocity() {
    for (steps, dt) in [(60, STEP), (4, 0.25)] {
        let particle = first_born(&load(LEGACY), steps, dt);
        assert_place(particle, [10.0, -20.0, 0.0], 0.01);
        assert_near(particle.get::<Rotation>(), -PI / 2.0, 1e-4);
        assert_near(particle.get::<Size>(), 88.0, 0.01);
        assert!(particle.get::<Color>().abs_diff_eq(vec4(0.5, 0.0, 0.5, 0.5), 1e-4));
    }
}

#[test]
fn the_older_form_takes_the_callers_image_and_then_one_of_its_own_name() {
    let size = |loader: Loader| {
        let file =
            loader.read("fx/rain.json", LEGACY.as_bytes(), |name| (name == "rain.png").then(|| png(3, 3, [9; 4])));
        newborns(&file.unwrap())[0].get::<Size>().round()
    };
    assert_eq!([size(Loader::new()), size(Loader::new().fallback_texture(png(5, 5, [9; 4])))], [3.0, 5.0]);
    assert_says(warnings(&load(LEGACY)), "names no image");
}

#[test]
fn one_angle_launches_a_particle_and_turns_its_sprite() {
    let spin = json!({"minStart": 60, "maxStart": 60, "minSpeed": 10, "maxSpeed": 10, "accel": 40});
    let speed = json!({"speed": list(&[(0.0, 100.0), (1.0, 0.0)])});
    let behaviors = [("moveSpeed", speed), ("rotation", spin), ("rotationStatic", json!({"min": 30, "max": 30}))];
    let particle = first_born(&file(&behaviors), 1000, 0.001);
    assert_place(particle, [0.0, -75.0, 0.0], 0.1);
    assert_near(particle.get::<Rotation>().to_degrees(), -(90.0 + 10.0 + 20.0), 0.1);

    let unturned = first_born(&file(&[behaviors[0].clone(), behaviors[2].clone(), ("noRotation", json!({}))]), 1, 0.1);
    assert!(unturned.get::<Rotation>() == 0.0 && unturned.get::<Pos>().y < -4.0);
    let stopped = file(&[("moveSpeed", json!({"speed": list(&[(0.0, 0.0), (1.0, 50.0)])}))]);
    assert_place(first_born(&stopped, 10, 0.1), [0.0; 3], 0.0);
}

#[test]
fn a_burst_is_evenly_spaced() {
    let behaviors = [
        ("spawnBurst", json!({"start": 0, "spacing": 90, "distance": 5})),
        ("moveSpeedStatic", json!({"min": 100, "max": 100})),
    ];
    let born = particles(&load(text(&behaviors, json!({"particlesPerWave": 3, "pos": {"x": 1, "y": 2}}))), 1, 0.05);
    let mut places = Vec::from_iter(born.iter().map(|it| it.get::<Pos>().truncate().round().as_ivec2().to_array()));
    places.sort();
    assert_eq!(places, [[-9, -2], [1, -12], [11, -2]]);
}

#[test]
fn a_ring_is_uniform_in_radius_and_a_chain_in_length() {
    let shape = |name, data| ("spawnShape", json!({"type": name, "data": data}));
    let ring = shape("torus", json!({"x": 0, "y": 0, "radius": 10, "affectRotation": true}));
    let born = newborns(&file(&[ring, ("moveSpeedStatic", json!({"min": 2, "max": 2}))]));
    assert_near(born.iter().filter(|it| it.get::<Pos>().length() < 5.0).count() as f64, 500.0, 60.0);
    assert_extent(&born, |it| it.get::<Pos>().normalize().dot(it.get::<Vel>()), [2.0; 2], 0.001);

    let born =
        newborns(&file(&[shape("polygonalChain", json!([{"x": 0, "y": 0}, {"x": 30, "y": 0}, {"x": 30, "y": 10}]))]));
    assert_extent(&born, |it| it.get::<Pos>().y, [-10.0, 0.0], 0.2);
    assert_near(born.iter().filter(|it| it.get::<Pos>().y < -0.1).count() as f64, 250.0, 55.0);
}

#[test]
fn lists_are_stepped_and_eased() {
    let mut steps = list(&[(0.0, 1.0), (0.3, 0.5), (0.6, 0.25)]);
    steps["isStepped"] = true.into();
    assert_eq!(first_born(&file(&[("alpha", json!({"alpha": steps}))]), 10, 0.1).get::<Color>().w, 0.5);
    let fade = [("alpha", json!({"alpha": list(&[(0.0, 0.0), (1.0, 1.0)])}))];
    let eased = load(text(&fade, json!({"ease": [{"s": 0, "cp": 0, "e": 1}]})));
    assert_near(first_born(&eased, 10, 0.1).get::<Color>().w, 0.25, 0.004);
}

#[test]
fn a_path_is_played_if_it_is_a_sine_wave() {
    let path = |path: &str| [("movePath", json!({"path": path, "speed": list(&[(0.0, 15.708), (1.0, 15.708)])}))];
    for wave in ["sin(x/10)*20", "20 * sin(0.1 * x)", "-20*sin(x/-10)"] {
        assert_place(first_born(&file(&path(wave)), 20, 0.05), [15.708, -20.0, 0.0], 0.01);
    }
    for other in ["x*x", "sin(x)+x", "1/sin(x)", "sin(1/x)", "sin(x)*x", "asin(x)", "sin(2x)", "sin(x)2"] {
        assert_says(refusal(text(&path(other), json!({}))), "behaviors[0].config.path: the path");
    }
}

#[test]
fn images_keep_their_sizes_in_a_sheet() {
    let frames = json!(["art/a.png", {"texture": "https://example.com/b.png", "count": 2}, "b"]);
    let animation = json!({"anim": {"textures": frames, "framerate": 2, "loop": true}});
    let animated = file(&[("animatedSingle", animation), ("scaleStatic", json!({"min": 2, "max": 2}))]);
    assert_eq!(warnings(&animated), "");
    let sides = Vec::from_iter(material(&animated, "cells").as_array().unwrap().iter().map(|cell| cell[2].clone()));
    assert_eq!((sides, newborns(&animated)[0].get::<Size>()), ([8, 2, 2, 2].map(Value::from).into(), 16.0));
    assert_near(run(&animated, 1, 0.05).particles::<Parts![Frame]>(0).unwrap()[0].get::<Frame>(), 0.1, 0.001);

    let single =
        file(&[("textureSingle", json!({"texture": "art/a.png"})), ("blendMode", json!({"blendMode": "SCREEN"}))]);
    assert_eq!(newborns(&single)[0].get::<Scale>(), vec3(1.0, 0.5, 1.0));
    assert_eq!(material(&single, "blend")["encoded"]["destination"], "one_minus_src_color");
}

#[test]
fn what_is_lost_or_wrong_names_its_key() {
    let behaviors =
        [("alfa", json!({})), ("scaleStatic", json!({"mn": 1})), ("blendMode", json!({"blendMode": "hue"}))];
    let warnings = warnings(&load(text(&behaviors, json!({"speed": {}, "spawnChance": 0.5}))));
    for words in ["did you mean `alpha`", "behaviors[1].config.mn: ", "`hue`", "speed: ", "spawnChance: ", "no texture"]
    {
        assert_says(&warnings, words);
    }
    assert_says(refusal(LEGACY.replace("#ff0000", "red")), "line 4, color.start: \"red\" is not a colour");
    assert_says(refusal(LEGACY.replace(r#""min": 2, "#, "")), "line 9, lifetime.min: it is missing");
    let many = json!({"anim": {"textures": [{"texture": "a", "count": 1e9}]}});
    for large in [text(&[], json!({"maxParticles": 1e8})), text(&[("animatedSingle", many)], json!({}))] {
        assert_eq!(refusal(large).kind(), FileErrorKind::TooLarge);
    }
}
