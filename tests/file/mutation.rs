//! No change to a valid file panics or hangs, and whatever loads is unchanged by saving it.

use crate::support::*;
use image::{ImageFormat, RgbaImage};
use motes::file::{EffectFile, Loader};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::cell::RefCell;
use std::sync::LazyLock;

const NUMBERS: &[&str] = &[
    "0",
    "-0.0",
    "1",
    "-1",
    "0.3",
    "17",
    "180",
    "1e-30",
    "1e-45",
    "1e9",
    "-1e9",
    "9e11",
    "-9e11",
    "1e39",
    "4294967295",
    "NaN",
    "inf",
];

static SAMPLES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let tree = plist::from_bytes::<plist::Value>(PLIST.as_bytes()).unwrap();
    let orbit =
        plist("emitterType=1 maxRadius=9 minRadius=2 rotatePerSecond=5 particleLifespan=0 particleLifespanVariance=2");
    let made = [load(VERSION_1).to_ron(), serde_json::to_string(&tree).unwrap(), orbit];
    let texts = [VERSION_1, FIREWORKS, PEX, PLIST].map(String::from).into_iter().chain(made);
    texts.map(String::into_bytes).chain([binary_plist(&tree)]).collect()
});

fn read(bytes: &[u8], has_textures: bool) -> Result<EffectFile, motes::file::FileError> {
    Loader::new().read("sample", bytes, |_| has_textures.then(|| png(1, 1, [255; 4])))
}

/// All that was read. The sign of a zero is left out.
fn contents(file: &EffectFile) -> String {
    let all = format!("{file:?}");
    all.split_once(", effect: ").unwrap().1.replace("(-0.0)", "(0.0)")
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Outcome {
    Refused,
    RanEmpty,
    RanWithParticles,
}

fn exercise(bytes: &[u8]) -> Outcome {
    let Ok(file) = read(bytes, false) else { return Outcome::Refused };
    let original = particles(&file, 3, 0.3);
    let expected = format!("{original:?}");
    for saved in [file.to_json(), file.to_ron()] {
        let again = read(saved.as_bytes(), true).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(contents(&again), contents(&file));
        assert!(format!("{:?}", particles(&again, 3, 0.3)) == expected, "the particles differ");
    }
    if original.is_empty() { Outcome::RanEmpty } else { Outcome::RanWithParticles }
}

/// Exercises `cases` files. At least `minimum` of them must run with particles, and as many must be refused.
fn exercise_all(files: impl Strategy<Value = Vec<u8>>, cases: u32, minimum: usize) {
    let outcomes = RefCell::new(Vec::new());
    let config = Config { cases, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() };
    let exercise_one = |bytes: Vec<u8>| {
        let outcome = exercise(&bytes);
        outcomes.borrow_mut().push(outcome);
        Ok(())
    };
    TestRunner::new(config).run(&files, exercise_one).unwrap();
    for wanted in [Outcome::Refused, Outcome::RanWithParticles] {
        let count = outcomes.borrow().iter().filter(|&&outcome| outcome == wanted).count();
        println!("{wanted:?}: {count}");
        assert!(count >= minimum, "only {count} files had the outcome {wanted:?}");
    }
}

/// Overwrites, removes, repeats or cuts off some bytes.
fn damage(bytes: &mut Vec<u8>, (place, kind, byte): (Index, u8, u8)) {
    let start = place.index(bytes.len());
    let end = bytes.len().min(start + 1 + usize::from(byte % 32));
    match kind {
        0..4 => bytes[start] = byte,
        4..6 if end - start < bytes.len() => drop(bytes.drain(start..end)),
        6..8 => drop(bytes.splice(start..start, bytes[start..end].to_vec())),
        _ => bytes.truncate(start + 1),
    }
}

fn damages() -> impl Strategy<Value = Vec<(Index, u8, u8)>> {
    prop::collection::vec((any::<Index>(), 0..9u8, any::<u8>()), 1..3)
}

#[test]
fn the_samples_load_and_survive_saving() {
    for sample in SAMPLES.iter() {
        assert_eq!(exercise(sample), Outcome::RanWithParticles, "{}", String::from_utf8_lossy(sample));
    }
}

fn damaged(samples: &[Vec<u8>]) -> impl Strategy<Value = Vec<u8>> {
    (select(samples.to_vec()), damages()).prop_map(|(mut bytes, damages)| {
        damages.into_iter().for_each(|how| damage(&mut bytes, how));
        bytes
    })
}

fn with_extreme_numbers(samples: &[Vec<u8>]) -> impl Strategy<Value = Vec<u8>> {
    let changes = prop::collection::vec((any::<Index>(), select(NUMBERS)), 1..4);
    (select(samples.to_vec()), changes).prop_map(|(mut bytes, changes)| {
        for (place, number) in changes {
            let starts_number = |&at: &usize| bytes[at].is_ascii_digit() && b" [(>\":".contains(&bytes[at - 1]);
            let start = *place.get(&Vec::from_iter((1..bytes.len()).filter(starts_number)));
            let length = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit() || **byte == b'.').count();
            bytes.splice(start..start + length, number.bytes());
        }
        bytes
    })
}

#[test]
fn damaged_bytes() {
    exercise_all(damaged(&SAMPLES), 1000, 50);
}

#[test]
fn extreme_numbers() {
    exercise_all(with_extreme_numbers(&SAMPLES[..7]), 1000, 200);
}

fn mutate(texts: &[&str]) {
    let samples = Vec::from_iter(texts.iter().map(|text| text.as_bytes().to_vec()));
    samples.iter().for_each(|sample| assert_eq!(exercise(sample), Outcome::RanWithParticles));
    exercise_all(damaged(&samples), 300, 10);
    exercise_all(with_extreme_numbers(&samples), 300, 30);
}

#[test]
fn libgdx_files() {
    let burst = LIBGDX.replace("continuous: true", "continuous: false").replace("min: 0", "min: 20");
    mutate(&[LIBGDX, &burst.replace("aligned: false", "aligned: true")]);
}

#[test]
fn pixi_files() {
    mutate(&[PIXI, crate::pixi::LEGACY]);
}

#[test]
fn godot_files() {
    mutate(&[GODOT, &GODOT.replace("Particles2D", "Particles3D")]);
}

#[test]
fn damaged_images() {
    let files = (select(&[ImageFormat::Png, ImageFormat::Tiff][..]), damages()).prop_map(|(format, damages)| {
        let mut image = encode(RgbaImage::new(2, 2), format);
        damages.into_iter().for_each(|how| damage(&mut image, how));
        plist(&format!("maxParticles=20 textureImageData={}", base64(&image))).into_bytes()
    });
    exercise_all(files, 1000, 50);
}
