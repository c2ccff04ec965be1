//! Writing small files, and running them.

use base64::Engine;
use image::{ImageFormat, RgbaImage};
use motes::file::{EffectFile, FileError, Instance, Loader};
use motes::prelude::*;
use std::io::{Cursor, Write};

pub const VERSION_1: &str = include_str!("fixtures/version_1.json");
pub const FIREWORKS: &str = include_str!("../../examples/effects/fireworks.ron");
pub const PEX: &str = include_str!("fixtures/spray.pex");
pub const PLIST: &str = include_str!("fixtures/spray.plist");
pub const LIBGDX: &str = include_str!("fixtures/embers.p");
pub const PIXI: &str = include_str!("fixtures/sprinkler.json");
pub const GODOT: &str = include_str!("fixtures/brazier.tscn");

pub type Seen = Parts![Pos, Vel, Life, Color, Size, Rotation, Scale];

pub fn load(text: impl AsRef<[u8]>) -> EffectFile {
    EffectFile::from_bytes(text.as_ref()).unwrap_or_else(|error| panic!("{error}"))
}

pub fn refusal(text: impl AsRef<[u8]>) -> FileError {
    EffectFile::from_bytes(text.as_ref()).expect_err("it should be refused")
}

/// An effect of one system with these fields, in JSON.
pub fn system(fields: &str) -> String {
    format!(r#"{{"version": 1, "systems": [{{{fields}}}]}}"#)
}

pub fn run(file: &EffectFile, steps: u32, dt: f32) -> Instance {
    let mut effect = file.spawner().seed(1).spawn().unwrap();
    (0..steps).for_each(|_| effect.step(dt).unwrap());
    effect
}

pub fn particles(file: &EffectFile, steps: u32, dt: f32) -> Vec<Seen> {
    run(file, steps, dt).particles(0).unwrap()
}

/// One particle, born at the start of the first step, beside whatever the emitters bear.
pub fn first_born(file: &EffectFile, steps: u32, dt: f32) -> Seen {
    let mut effect = file.spawn(Vec3::ZERO).unwrap();
    effect.deactivate();
    effect.burst_each(Burst::new(1)).unwrap();
    (0..steps).for_each(|_| effect.step(dt).unwrap());
    effect.particles(0).unwrap()[0]
}

/// Settings written as `key=value key=value`, after some that every test wants. Later ones replace earlier ones.
pub fn settings(text: &str) -> std::collections::BTreeMap<&str, &str> {
    let usual = "maxParticles=500 particleLifespan=2 duration=-1 blendFuncSource=770 blendFuncDestination=1";
    usual.split(' ').chain(text.split_whitespace()).map(|pair| pair.split_once('=').unwrap()).collect()
}

pub fn plist(text: &str) -> String {
    let entry = |(key, value)| format!("<key>{key}</key><string>{value}</string>\n");
    format!("<plist><dict>\n{}</dict></plist>", String::from_iter(settings(text).into_iter().map(entry)))
}

/// `elements` is added as it is.
pub fn pex(text: &str, elements: &str) -> String {
    let entries =
        String::from_iter(settings(text).into_iter().map(|(key, value)| format!("<{key} value='{value}'/>\n")));
    format!("<particleEmitterConfig>\n{entries}{elements}</particleEmitterConfig>")
}

pub fn encode(image: impl Into<image::DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn png(width: u32, height: u32, color: [u8; 4]) -> Vec<u8> {
    encode(RgbaImage::from_pixel(width, height, color.into()), ImageFormat::Png)
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn base64(bytes: &[u8]) -> String {
    base64::engine::general_purpose::STANDARD.encode(bytes)
}

pub fn binary_plist(value: &plist::Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    value.to_writer_binary(&mut bytes).unwrap();
    bytes
}

#[track_caller]
pub fn assert_near(found: impl Into<f64>, expected: f64, tolerance: f64) {
    let found = found.into();
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

#[track_caller]
pub fn assert_says(error: impl ToString, words: &str) {
    assert!(error.to_string().contains(words), "{:?} does not say {words:?}", error.to_string());
}

/// An effect in RON, with these fields at the top and one system with those.
pub fn ron(top: &str, system: &str) -> String {
    format!("(version: 2, {top} systems: [({system})])")
}

/// Loads a file from memory, with these other files beside it.
pub fn load_with(text: &str, files: &[(&str, Vec<u8>)]) -> EffectFile {
    let find = |name: &str| files.iter().find(|file| file.0 == name).map(|file| file.1.clone());
    Loader::new().read("effect", text.as_bytes(), find).unwrap_or_else(|error| panic!("{error}"))
}

/// Its warnings, one on each line.
pub fn warnings(file: &EffectFile) -> String {
    String::from_iter(file.warnings().iter().map(|warning| format!("{warning}\n")))
}

/// A field of the first system's material.
pub fn material(file: &EffectFile, field: &str) -> serde_json::Value {
    serde_json::from_str::<serde_json::Value>(&file.to_json()).unwrap()["systems"][0]["material"][field].clone()
}

#[track_caller]
pub fn assert_place(particle: Seen, expected: [f32; 3], tolerance: f32) {
    let found = particle.get::<Pos>();
    assert!(found.abs_diff_eq(expected.into(), tolerance), "{found} is not within {tolerance} of {expected:?}");
}

/// The least and the greatest of a value.
pub fn extent(particles: &[Seen], value: impl Fn(&Seen) -> f32) -> [f32; 2] {
    assert!(!particles.is_empty());
    particles.iter().map(value).fold([f32::MAX, f32::MIN], |[min, max], value| [min.min(value), max.max(value)])
}

#[track_caller]
pub fn assert_extent(particles: &[Seen], value: impl Fn(&Seen) -> f32, expected: [f64; 2], tolerance: f64) {
    extent(particles, value).into_iter().zip(expected).for_each(|(found, end)| assert_near(found, end, tolerance));
}

/// Some newborns of the first system, just after their birth.
pub fn newborns(file: &EffectFile) -> Vec<Seen> {
    let mut effect = file.spawn(Vec3::ZERO).unwrap();
    effect.deactivate();
    effect.burst_each(Burst::new(1000)).and(effect.step(1e-5)).unwrap();
    effect.particles(0).unwrap()
}
