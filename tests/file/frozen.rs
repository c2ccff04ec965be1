//! Files in format version 2 load for ever, with the same meaning. Nothing in the folder `frozen` may be edited.

use crate::samples::{self, Values};
use crate::support::*;
use motes::__private::Writer;
use motes::file::{EffectFile, Instance, Loader, Registry};
use motes::layout::Value;
use motes::piece::{Description, Kind, Policy};
use motes::prelude::*;
use std::fs::read_to_string;

const PIECES: [&str; 3] = ["pieces_1.ron", "pieces_2.ron", "pieces_of_a_part.ron"];

fn text(name: &str) -> String {
    read_to_string(format!("tests/file/frozen/{name}")).unwrap()
}

/// A floor at a height of -1.
fn floor(from: Vec3, to: Vec3) -> Option<Hit> {
    (to.y < -1.0).then(|| Hit::new(from.lerp(to, (from.y + 1.0) / (from.y - to.y)), Vec3::Y))
}

fn frozen(name: &str) -> EffectFile {
    let asset = |name: &str| match name.trim_start_matches("art/").strip_suffix(".png") {
        Some(side) => side.parse().ok().map(|side| png(side, side, [200; 4])),
        None => samples::grids().into_iter().find(|grid| grid.0 == name).map(|grid| grid.1),
    };
    let registry =
        Registry::new().rays("floor", floor).shader("plain", "fn shade(f: Fragment) -> vec4f { return f.color; }", &[]);
    Loader::new().registry(&registry).read(name, text(name).as_bytes(), asset).unwrap()
}

/// The sum of the floats of a particle. Each has its own weight, so that a swap shows too.
#[derive(Default)]
struct WeightedSum {
    sum: f64,
    floats: u32,
}

impl Writer for WeightedSum {
    fn write<T: Part>(&mut self, part: &T) {
        for word in &part.value().to_words()[..T::Value::COLUMNS] {
            self.floats += 1;
            self.sum += f64::from(f32::from_bits(*word)) * (1.0 + f64::from(self.floats) / 8.0);
        }
    }
}

/// For each piece, its file, its flag, and the mean of those sums while it is on.
fn measured() -> Vec<(String, f64)> {
    let mut rows = Vec::new();
    for name in PIECES {
        let file = frozen(name);
        for flag in file.parameters() {
            let mut effect = file.spawner().seed(1).parameter(&flag.name, true).spawn().unwrap();
            effect.prewarm(0.5).unwrap();
            let particles = effect.particles::<Values>(0).unwrap();
            let sum = |particle: &Values| {
                let mut sum = WeightedSum::default();
                particle.scatter(&mut sum);
                sum.sum
            };
            let mean = particles.iter().map(sum).sum::<f64>() / particles.len().max(1) as f64;
            rows.push((format!("{name} {}", flag.name), mean));
        }
    }
    rows
}

/// The values were recorded by the release that added version 2.
#[test]
fn every_piece_keeps_its_meaning() {
    let (recorded, measured) = (text("recorded.txt"), measured());
    assert_eq!(recorded.lines().count(), measured.len());
    for (line, (piece, mean)) in recorded.lines().zip(measured) {
        let expected: f64 = line.strip_prefix(&piece).unwrap().trim().parse().unwrap();
        assert!((mean - expected).abs() < 1e-4 * expected.abs(), "{piece}: {mean} is not {expected}");
    }
}

#[test]
fn the_other_names_keep_their_meaning() {
    let file = frozen("structure.ron");
    assert_eq!(file.warnings(), []);
    let mut effect = file.spawner().seed(1).spawn().unwrap();
    (0..14).for_each(|_| effect.step(0.05).unwrap());
    let of = |effect: &mut Instance, system| effect.particles::<Values>(system).unwrap();

    let driven = of(&mut effect, 0);
    assert_near(driven.len() as f64, 24.0, 1.0);
    let first = driven[0];
    assert_eq!((first.get::<Vel>(), first.get::<Size>()), (vec3(4.0, 1.0, 1.0), 3.0));
    assert_eq!(first.get::<Color>(), vec4(1.0, 0.0, 0.0, 1.0));

    let marks = of(&mut effect, 2);
    assert!(of(&mut effect, 1).is_empty() && (35..=65).contains(&marks.len()));
    assert_eq!((marks[0].get::<Size>(), marks[0].get::<Color>()), (2.0, Vec4::ONE));

    let own = of(&mut effect, 3)[0];
    assert_eq!(own.get::<Size>(), 2.0);
    assert_near(own.get::<Pos>().y, 0.5, 1e-3);
    assert_near(own.get::<Frame>(), 0.648, 1e-3);
}

#[test]
fn every_material_loads_and_is_valid() {
    let file = frozen("materials.ron");
    let effect = file.spawn(Vec3::ZERO).unwrap();
    assert_eq!(file.warnings(), []);
    assert!(effect.draws().count() >= effect.system_names().len());
    effect.draws().for_each(|draw| draw.check().unwrap());
}

/// The names that version 2 added to a description, and to all that is inside it.
fn added_names(description: &Description, names: &mut Vec<String>) {
    names.extend((description.since == 2).then(|| description.name.clone()));
    for field in &description.fields {
        names.extend((field.since == 2).then(|| field.name.into()));
        let mut kind = &field.kind;
        while let Kind::List(inner) = kind {
            kind = inner;
        }
        match kind {
            Kind::Record(inner) => added_names(inner, names),
            Kind::Choice(_, choices) => choices.iter().for_each(|choice| added_names(choice, names)),
            _ => {}
        }
    }
}

#[test]
fn the_files_have_every_name_that_version_2_added() {
    let registry = Registry::new();
    let mut names = Vec::new();
    added_names(&registry.describe_effect(), &mut names);
    for piece in [Policy::Birth, Policy::Update].into_iter().flat_map(|policy| registry.pieces(policy)) {
        // The generic pieces are the same for every part.
        if piece.part.as_ref().is_none_or(|part| part == "size" || *part == piece.name) {
            added_names(piece, &mut names);
        }
    }
    assert!(names.len() > 80);
    let all = String::from_iter(PIECES.into_iter().chain(["structure.ron", "materials.ron"]).map(text));
    let words = Vec::from_iter(all.split(|letter: char| !letter.is_alphanumeric() && letter != '_'));
    names.retain(|name| !words.contains(&name.as_str()));
    assert_eq!(names, [""; 0]);
}
