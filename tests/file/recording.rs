//! Clips and sprite sheets.

use crate::support::*;
use motes::file::record::{Clip, Progress, Recorder, SpriteSheet};
use motes::file::{EffectFile, FileError};
use motes::prelude::*;
use motes::render::{Film, Image};

const SIDE: u32 = 32;

fn clip(frames: u32, seconds: f32) -> Clip {
    Clip::new(Camera::flat(Vec2::ZERO, 4.0), [SIDE, SIDE], frames, seconds)
}

fn record(offscreen: &Offscreen, file: &EffectFile, clip: &Clip) -> Result<Vec<Image>, FileError> {
    let mut recorder = Recorder::new(offscreen.device(), offscreen.queue(), file, clip.clone())?;
    let mut frames = Vec::new();
    loop {
        match recorder.advance()? {
            Progress::Frame(frame) => frames.push(frame),
            Progress::Finished => return Ok(frames),
            Progress::Step | Progress::Waiting => {}
        }
    }
}

fn difference(a: &Image, b: &Image) -> u32 {
    a.rgba().iter().zip(b.rgba()).map(|(a, b)| u32::from(a.abs_diff(*b))).sum()
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_frame_over_black_grey_or_white_looks_as_the_effect_does_there() {
    let dot = |x: f32, color: &str, destination: &str| {
        format!(
            r#"(emitters: [(pulses: [(count: 2)])], birth: [point(({x}, 0)), size(3), color("{color}")],
                material: (blend: encoded(source: src_alpha, destination: {destination}, premultiply_texture: false)))"#
        )
    };
    let file = load(format!(
        "(version: 1, systems: [{}, {}])",
        dot(-0.5, "#403020c0", "one_minus_src_alpha"),
        dot(0.5, "#ff802060", "one")
    ));
    let mut offscreen = Offscreen::new(SIDE, SIDE).unwrap();
    let frame = record(&offscreen, &file, &clip(1, 0.1)).unwrap().remove(0);
    assert!(frame.pixel(12, 16)[3] > 200, "smoke covers");
    assert!(frame.pixel(25, 16)[3] == 0 && frame.pixel(25, 16)[0] > 10, "light only adds");
    assert_eq!(frame.pixel(0, 0), [0; 4]);

    let mut other = clip(1, 0.1);
    other.straight_alpha = true;
    let straight = record(&offscreen, &file, &other).unwrap().remove(0);
    for (straight, cell) in straight.rgba().chunks(4).zip(frame.rgba().chunks(4)) {
        (0..3).for_each(|it| assert_near(cell[it], f64::from(straight[it]) * f64::from(straight[3]) / 255.0, 1.0));
    }
    other.hidden = vec![1];
    assert_eq!(record(&offscreen, &file, &other).unwrap()[0].pixel(25, 16), [0; 4]);

    for behind in [0, 128, 255] {
        let background = Color8([behind; 4]).to_linear().truncate();
        offscreen.stage = file.stage().background(background, background);
        let direct = offscreen.render(&clip(1, 0.1).camera, run(&file, 6, 1.0 / 60.0).draws()).unwrap();
        for (cell, direct) in frame.rgba().chunks(4).zip(direct.rgba().chunks(4)) {
            let left = f64::from(behind) * (1.0 - f64::from(cell[3]) / 255.0);
            (0..3).for_each(|channel| assert_near(direct[channel], (f64::from(cell[channel]) + left).min(255.0), 3.0));
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn alpha_is_the_coverage_however_bright_the_particle() {
    let offscreen = Offscreen::new(1, 1).unwrap();
    let white = png(1, 1, [255; 4]);
    for (blend, color, alpha) in [
        ("alpha", "(0, 0, 0, 0.25)", 64),
        ("alpha", "(20, 20, 20, 0.25)", 64),
        ("additive", "(9, 9, 9)", 0),
        ("opaque", "(1, 0, 0)", 255),
    ] {
        let text = ron(
            "",
            &format!(
                r#"emitters: [(pulses: [(count: 1)])], birth: [color({color})], material: (blend: {blend}, texture: "a.png")"#
            ),
        );
        let file = motes::file::Loader::new().read("a.ron", text.as_bytes(), |_| Some(white.clone())).unwrap();
        let frame = record(&offscreen, &file, &clip(1, 0.1)).unwrap().remove(0);
        assert_eq!((frame.pixel(16, 16)[3], frame.pixel(1, 1)), (alpha, [0; 4]), "{blend} {color}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_seamless_loop_changes_no_more_at_its_seam_than_between_other_frames() {
    let file = load(ron(
        "prewarm: 1,",
        "emitters: [(rate: 30)], birth: [spray(angle: 180, speed: 1), lifetime(1.7), size(0.6)],
         update: [advance, color_over_life([(1, 1, 1, 0), (1, 1, 1, 0.5), (1, 1, 1, 0)])]",
    ));
    let offscreen = Offscreen::new(1, 1).unwrap();
    let seam_ratio = |seamless| {
        let mut clip = clip(20, 0.5);
        clip.start = 0.3;
        clip.seamless = seamless;
        let frames = record(&offscreen, &file, &clip).unwrap();
        let largest = frames.windows(2).map(|pair| difference(&pair[0], &pair[1])).max().unwrap();
        f64::from(difference(&frames[19], &frames[0])) / f64::from(largest)
    };
    let (seamless, plain) = (seam_ratio(true), seam_ratio(false));
    assert!(seamless < 1.2 && plain > 4.0, "{seamless} and {plain}");

    let mut endless = clip(2, 0.1);
    endless.seamless = true;
    let immortal =
        load(system(r#""name": "sun", "emitters": [{"pulses": [{"count": 1}]}], "birth": [{"lifetime": 99}]"#));
    assert_says(record(&offscreen, &immortal, &endless).unwrap_err(), "particles of `sun` still live after 32 loops");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_sheet_has_its_frames_where_its_data_says_with_empty_padding() {
    let file = load(ron("", "emitters: [(rate: 100, local: true)], birth: [size(2)]"));
    let mut clip = clip(5, 1.0);
    clip.stage = Some(file.stage().film(Film::Plain).background(Vec3::X, Vec3::X));
    clip.path = Some(std::sync::Arc::new(|time| vec3(time, 0.0, 0.0).into()));
    let frames = record(&Offscreen::new(1, 1).unwrap(), &file, &clip).unwrap();
    assert!(frames[0].pixel(26, 16)[1] < 100 && frames[4].pixel(26, 16)[1] > 250, "it moves along its path");
    let mut sheet = SpriteSheet::new(&clip, 3).unwrap();
    frames.iter().for_each(|frame| sheet.add(frame));

    let data: serde_json::Value = serde_json::from_str(&sheet.frame_data("a \"b\".png")).unwrap();
    assert_eq!(
        (&data["meta"]["image"], &data["meta"]["size"]),
        (&"a \"b\".png".into(), &serde_json::json!({"w": 114, "h": 76}))
    );
    for (frame, data) in frames.iter().zip(data["frames"].as_array().unwrap()) {
        let [left, top] = ["x", "y"].map(|axis| data["frame"][axis].as_u64().unwrap() as u32);
        assert!(
            (0..SIDE * SIDE)
                .all(|it| sheet.image().pixel(left + it % SIDE, top + it / SIDE) == frame.pixel(it % SIDE, it / SIDE))
        );
        assert_eq!((&data["duration"], &data["pivot"]["x"]), (&200.into(), &0.5.into()));
    }
    let filled = sheet.image().rgba().chunks(4).filter(|pixel| *pixel != [0; 4]).count();
    assert_eq!(filled as u32, 5 * SIDE * SIDE);
}

#[test]
fn a_clip_out_of_range_is_refused_before_anything_is_drawn() {
    for (clip, padding, words) in [
        (clip(0, 1.0), 0, "the number of frames"),
        (clip(5000, 1.0), 0, "the number of frames"),
        (clip(1, f32::NAN), 0, "the clip's length"),
        (clip(4, 1.0), u32::MAX, "pixels along the sheet"),
    ] {
        assert_says(SpriteSheet::new(&clip, padding).unwrap_err(), words);
    }
}
