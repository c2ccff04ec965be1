//! libGDX's `.p` files. The expected values are worked out from its player's rules.

use crate::support::*;
use motes::file::{EffectFile, FileErrorKind, Loader};
use motes::prelude::*;
use serde_json::json;
use std::f64::consts::PI;

const STEP: f32 = 1.0 / 60.0;

/// A scaled value. `ends` are the least and the greatest low value, and then those of the high one.
fn scaled(ends: [i32; 4], is_relative: bool, keys: &[(f32, f32)]) -> String {
    let [a, b, c, d] = ends;
    let list = |name: &str, value: fn(&(f32, f32)) -> f32| {
        let lines = keys.iter().enumerate().map(|(index, key)| format!("{name}{index}: {}\n", value(key)));
        format!("{name}Count: {}\n{}", keys.len(), String::from_iter(lines))
    };
    let lists = list("scaling", |key| key.1) + &list("timeline", |key| key.0);
    format!("active: true\nlowMin: {a}\nlowMax: {b}\nhighMin: {c}\nhighMax: {d}\nrelative: {is_relative}\n{lists}")
}

pub fn constant(value: i32) -> String {
    scaled([0, 0, value, value], false, &[(0.0, 1.0)])
}

fn ramp(from: i32, to: i32) -> String {
    scaled([from, from, to, to], false, &[(0.0, 0.0), (1.0, 1.0)])
}

/// An emitter with these sections. By default it bears 100 still particles a second for a second, which live for two.
pub fn text(sections: &[(&str, &str)]) -> String {
    let off = || "active: false".to_owned();
    let usual = [
        ("Delay", off()),
        ("Duration", "lowMin: 1000\nlowMax: 1000".into()),
        ("Count", "min: 0\nmax: 1000".into()),
        ("Emission", constant(100)),
        ("Life", constant(2000)),
        ("Life Offset", off()),
        ("X Offset", off()),
        ("Y Offset", off()),
        ("Spawn Shape", "shape: point".into()),
        ("Spawn Width", constant(40)),
        ("Spawn Height", constant(10)),
        ("X Scale", constant(8)),
        ("Y Scale", off()),
        ("Velocity", off()),
        ("Angle", off()),
        ("Rotation", off()),
        ("Wind", off()),
        ("Gravity", off()),
        ("Tint", "colorsCount: 3\ncolors0: 1\ncolors1: 0.5\ncolors2: 0\ntimelineCount: 1\ntimeline0: 0".into()),
        ("Transparency", constant(1)),
        ("Options", "continuous: false".into()),
        ("Image Paths", "a.png".into()),
    ];
    let section = |(title, usual): (&str, String)| {
        let body = sections.iter().find(|section| section.0 == title).map_or(&usual[..], |section| section.1);
        format!("- {title} - \n{}\n", body.trim())
    };
    format!("puff\n{}", String::from_iter(usual.map(section)))
}

fn file(sections: &[(&str, &str)]) -> EffectFile {
    load_with(&text(sections), &[("a.png", png(4, 2, [255; 4])), ("b.png", png(2, 4, [9; 4]))])
}

#[test]
fn the_first_step_has_one_more_and_the_step_that_passes_the_duration_still_emits() {
    let burst = file(&[("Duration", "lowMin: 100\nlowMax: 100"), ("Emission", &constant(1000))]);
    assert_eq!(warnings(&burst), "");
    for (steps, dt) in [(30, STEP), (10, 0.05), (120, STEP / 4.0)] {
        assert_eq!(run(&burst, steps, dt).counters().born, 1 + 116);
    }
    assert_eq!(run(&file(&[]), 90, STEP).counters().born, 1 + 101);
}

#[test]
fn whole_milliseconds_lower_the_rate() {
    // Every 14.29 ms becomes every 15.
    let endless = file(&[("Emission", &constant(70)), ("Options", "continuous: true")]);
    assert_near(run(&endless, 60, 0.05).counters().born as f64, 1.0 + 3000.0 / 15.0, 1.0);
}

#[test]
fn the_delay_comes_before_every_loop() {
    let looping = file(&[("Delay", "active: true\nlowMin: 500\nlowMax: 500"), ("Options", "continuous: true")]);
    let born = |steps| run(&looping, steps, STEP).counters().born as f64;
    assert_eq!(born(30), 0.0);
    assert_eq!(born(95), born(120));
    assert_near(born(120), 104.0, 1.0);
    assert_near(born(300), 3.0 * 102.0 + 2.0, 2.0);
}

#[test]
fn the_living_are_topped_up_to_the_least_count() {
    let life = scaled([0, 0, 300, 600], false, &[(0.0, 1.0)]);
    let sections =
        [("Count", "min: 50\nmax: 99"), ("Emission", &constant(0)), ("Life", &life), ("Options", "continuous: true")];
    assert_eq!(run(&file(&sections), 1, STEP).counters().alive, 50);
    assert_near(run(&file(&sections), 400, STEP).counters().alive as f64, 50.0, 8.0);
}

#[test]
fn a_life_that_changes_along_the_loop_becomes_several_systems() {
    let file = file(&[("Life", &scaled([0, 0, 2000, 2000], false, &[(0.0, 1.0), (0.5, 1.0), (0.51, 0.1)]))]);
    let effect = run(&file, 90, STEP);
    assert_eq!(effect.system_names(), ["puff", "puff 2"]);
    assert_eq!((effect.counters().born, effect.counters().alive), (102, 51));
}

#[test]
fn wind_and_gravity_are_velocities_that_need_an_active_velocity() {
    let drifts = [("Wind", &constant(10)[..]), ("Gravity", &ramp(20, -60))];
    assert_place(first_born(&file(&drifts), 10, 0.1), [0.0; 3], 0.0);
    let launch = [("Velocity", &ramp(100, 0)[..]), ("Angle", &constant(90))];
    assert_place(first_born(&file(&[drifts, launch].concat()), 1000, 0.001), [10.0, 75.0, 0.0], 0.4);
}

#[test]
fn a_heading_curves_the_path_and_a_mirror_reverses_that() {
    // In one second it turns left through half a circle, whose length is 100.
    let angle = scaled([90, 90, 360, 360], true, &[(0.0, 0.0), (1.0, 1.0)]);
    let rotation = scaled([0; 4], false, &[(0.0, 0.0), (1.0, 1.0)]);
    let file =
        file(&[("Velocity", &constant(100)), ("Angle", &angle), ("Rotation", &rotation), ("Options", "aligned: true")]);
    let particle = first_born(&file, 1000, 0.001);
    assert_place(particle, [-200.0 / PI as f32, 0.0, 0.0], 0.6);
    assert_near(particle.get::<Rotation>(), -PI / 2.0, 0.02);

    let mut mirrored = file.spawn(Pose { scale: vec3(-2.0, 2.0, 2.0), ..Pose::IDENTITY }).unwrap();
    (0..1000).for_each(|_| mirrored.step(0.001).unwrap());
    assert_near(extent(&mirrored.particles(0).unwrap(), |it| it.get::<Pos>().x)[1], 400.0 / PI, 1.2);
}

#[test]
fn each_shape_has_its_own_extent() {
    let born =
        |shape| newborns(&file(&[("Spawn Shape", shape), ("X Offset", &ramp(5, 99)), ("Velocity", &constant(3))]));
    let (x, y) = (|it: &Seen| it.get::<Pos>().x, |it: &Seen| it.get::<Pos>().y);
    assert_extent(&born("shape: line"), x, [5.0, 45.0], 0.3);
    assert_extent(&born("shape: line"), |it| x(it) - 4.0 * y(it), [5.0, 5.0], 0.01);
    assert_extent(&born("shape: square"), y, [-5.0, 5.0], 0.1);
    let radius = |it: &Seen| vec2((x(it) - 5.0) / 20.0, y(it) / 5.0).length();
    assert_extent(&born("shape: ellipse"), radius, [0.0, 1.0], 0.1);
    let top = born("shape: ellipse\nedges: true\nside: top");
    assert_extent(&top, radius, [1.0, 1.0], 0.001);
    assert_extent(&top, |it| it.get::<Vel>().y, [-3.0, 0.0], 0.05);
}

#[test]
fn size_rotation_and_opacity_run_between_their_drawn_ends() {
    let half_way = [(0.0, 0.5)];
    let born = newborns(&file(&[
        ("X Scale", &scaled([10, 20, 4, 4], true, &half_way)),
        ("Rotation", &constant(30)),
        ("Velocity", &constant(1)),
        ("Angle", &constant(60)),
        ("Transparency", &scaled([0, 0, 0, 1], true, &half_way)),
        ("Options", "aligned: true"),
    ]));
    assert_extent(&born, |it| it.get::<Size>(), [12.0, 22.0], 0.1);
    assert_extent(&born, |it| it.get::<Rotation>(), [PI / 2.0; 2], 1e-4);
    assert_extent(&born, |it| it.get::<Color>().w, [0.0, 0.5], 0.01);
    assert_eq!((born[0].get::<Color>().truncate(), born[0].get::<Scale>()), (vec3(1.0, 0.5, 0.0), vec3(1.0, 0.5, 1.0)));

    let stretched = first_born(&file(&[("X Scale", &ramp(0, 40)), ("Y Scale", &constant(3))]), 10, 0.1);
    assert!((stretched.get::<Scale>() * stretched.get::<Size>()).abs_diff_eq(vec3(20.0, 3.0, 1.0), 0.1));
}

#[test]
fn several_images_are_packed_at_one_width() {
    let options = "additive: true\npremultipliedAlpha: true\nspriteMode: animated";
    let file = file(&[("Options", options), ("Image Paths", "C:\\art\\a.png\n/home/b.png\nlost.png")]);
    assert_eq!(material(&file, "cells"), json!([[4, 0, 4, 2], [0, 0, 4, 8]]));
    // The longest side of any cell is twice the width.
    assert_eq!(newborns(&file)[0].get::<Scale>(), vec3(2.0, 2.0, 1.0));
    let blend = json!({"source": "one", "destination": "one", "premultiply_texture": false, "premultiply_color": true});
    assert_eq!(material(&file, "blend")["encoded"], blend);
    assert_says(warnings(&file), "puff.Image Paths: the texture \"lost.png\" was not found, so it is left out");
    assert_eq!(file.export("copy.ron").unwrap()[0].0.to_str(), Some("copy.png"));
}

#[test]
fn files_load_as_they_are_really_saved() {
    let old = LIBGDX.replace("X Scale", "Scale").replace("- Y Scale -\nactive: false\n", "").replace("Paths", "Path");
    let windows = format!("\u{feff}{}\r\n\r\n", LIBGDX.replace(" -\n", " - \n").replace('\n', "\r\n"));
    for text in [old, windows, LIBGDX.replace('\n', "\r"), LIBGDX.trim().into()] {
        assert_eq!(load(text).to_json(), load(LIBGDX).to_json());
    }
    let several = format!("{LIBGDX}\n\n{LIBGDX}\n\n{}", LIBGDX.replace("embers", "{<odd"));
    assert_eq!(run(&load(several), 1, STEP).system_names(), ["embers", "embers 2", "{<odd"]);
    let flipped = Loader::new().y_down(true).read("embers", LIBGDX.as_bytes(), |_| None).unwrap();
    assert!(extent(&newborns(&flipped), |it| it.get::<Vel>().y)[1] < 0.0);
}

#[test]
fn what_is_lost_or_wrong_names_its_key() {
    let life = scaled([0, 0, 1, 900], false, &[(0.0, 1.0)]);
    let sections = [
        ("Duration", "lowMin: 1\nlowMax: 9"),
        ("Life", &life),
        ("Life Offset", &constant(5)),
        ("Options", "alined: true"),
    ];
    let warnings = warnings(&file(&sections));
    for words in ["line 4, puff.Duration: ", "puff.Life: ", "puff.Life Offset: ", "alined: this key is unknown"] {
        assert_says(&warnings, words);
    }
    assert_says(
        refusal(LIBGDX.replace("lowMin: 1000.0", "lowMin: 1000,0")),
        "line 5, embers.Duration.lowMin: \"1000,0\" is not",
    );
    assert_says(
        refusal(LIBGDX.replace("scalingCount: 3", "scalingCount: 999999999")),
        "X Scale.scaling3: it is missing",
    );
    assert_says(refusal(LIBGDX.split("- Tint").next().unwrap()), "is missing");
    for large in [LIBGDX.repeat(65), LIBGDX.replace("max: 200", "max: 9000000")] {
        assert_eq!(refusal(large).kind(), FileErrorKind::TooLarge);
    }
}
