//! Files in format version 1 load for ever, with the same meaning.
//!
//! The expected values follow from the formulas, except those that are marked as recorded.

use crate::support::*;
use motes::file::{Instance, Registry};
use motes::prelude::*;

const DEFAULTS: &str = include_str!("fixtures/version_1_defaults.json");

type Known = Parts![Pos, Color, Size, Frame, Id];

fn named(effect: &mut Instance, name: &str) -> Vec<Known> {
    let system = effect.system_names().iter().position(|other| other == name).unwrap();
    effect.particles(system).unwrap()
}

/// The mean of the positions, and their standard deviation.
fn cloud(particles: &[Known]) -> [Vec3; 2] {
    let mean = |f: &dyn Fn(Vec3) -> Vec3| {
        particles.iter().map(|particle| f(particle.get::<Pos>())).sum::<Vec3>() / particles.len() as f32
    };
    let center = mean(&|pos| pos);
    [center, mean(&|pos| (pos - center) * (pos - center)).map(f32::sqrt)]
}

#[test]
fn every_name_keeps_its_meaning() {
    let file = load(VERSION_1);
    assert_eq!(file.warnings(), []);
    let mut effect = run(&file, 30, 0.1);
    assert_eq!(effect.system_names()[..3], ["everything", "child", "2"]);
    let mut particles = named(&mut effect, "everything");
    // Two loops of 10, pulses of 5 and 7, 4 under the curve and 4 from the range.
    assert_near(particles.len() as f64, 40.0, 2.0);

    particles.sort_by_key(|particle| particle.get::<Id>());
    let recorded = [
        (0, [0.430, 1.244, -0.045], [0.630, 0.024, 0.0, 0.632], 0.886),
        (10, [-1.068, -0.923, 0.049], [0.284, 0.028, 0.0, 0.794], 1.023),
        (30, [0.241, 3.284, 0.012], [0.190, 0.054, 1.0, 0.878], 1.639),
    ];
    for (index, pos, color, size) in recorded {
        let found = particles[index];
        assert!(found.get::<Pos>().abs_diff_eq(pos.into(), 0.01), "{found:?}");
        assert!(found.get::<Color>().abs_diff_eq(color.into(), 0.01), "{found:?}");
        assert_near(found.get::<Size>(), size, 0.01);
    }
}

#[test]
fn shapes_keep_their_defaults() {
    let mut effect = run(&load(DEFAULTS), 1, 0.1);
    assert_eq!(named(&mut effect, "sphere").len(), 1000);
    for (name, center, deviation) in [
        ("sphere", [0.0; 3], [0.447; 3]),
        ("hemisphere", [0.0, 0.375, 0.0], [0.447, 0.244, 0.447]),
        ("disc", [0.0; 3], [0.5, 0.0, 0.5]),
        ("cylinder", [0.0; 3], [0.5, 0.289, 0.5]),
        ("cone", [0.0, 0.75, 0.0], [0.387, 0.194, 0.387]),
        ("box", [0.0; 3], [0.577, 0.289, 0.0]),
        ("mesh", [0.5, 0.0, 0.0], [0.5, 0.0, 0.0]),
        ("solid sphere", [0.0; 3], [0.577, 0.0, 0.0]),
        ("solid box", [1.5, 0.0, 0.0], [0.289, 0.0, 0.0]),
    ] {
        let found = cloud(&named(&mut effect, name));
        let alike = found[0].abs_diff_eq(center.into(), 0.06) && found[1].abs_diff_eq(deviation.into(), 0.03);
        assert!(alike, "{name}: {found:?}");
    }
}

#[test]
fn motions_keep_their_defaults() {
    let mut effect = run(&load(DEFAULTS), 250, 0.002);
    let recorded_noise = [-0.154, 0.759, 0.284];
    for (name, expected) in [
        ("spray", [0.0, 1.0, 0.0]),
        ("fan", [0.0, 1.0, 0.0]),
        ("radial", [2.0, 0.0, 0.0]),
        ("force", [1.0, 0.0, 0.0]),
        ("wind", [0.213, 0.0, 0.0]),
        ("attractor", [1.5, 0.0, 0.0]),
        ("swirl", [1.0, 0.0, 0.0]),
        ("swirl axis", [100.0, 0.5, 0.0]),
        ("vortex", [100.0, 0.0, -0.568]),
        ("orbit", [0.0, 0.0, -1.0]),
        ("approach", [1.5, 0.0, 0.0]),
        ("spiral", [2.0, 0.0, 0.0]),
        ("collide", [0.5, 0.5, 0.0]),
        ("wrap", [-0.5, 0.0, 0.0]),
        ("curl_noise", recorded_noise),
    ] {
        let [center, deviation] = cloud(&named(&mut effect, name));
        assert!(
            center.abs_diff_eq(expected.into(), 0.01) && deviation.length() < 0.01,
            "{name}: {center} ± {deviation}"
        );
    }
}

#[test]
fn looks_keep_their_defaults() {
    let file = load(DEFAULTS);
    assert_eq!(file.warnings(), []);
    let mut effect = run(&file, 5, 0.1);
    for (name, color, size, frame) in [
        ("sphere", [1.0; 4], 1.0, 0.0),
        ("to end", [1.0, 0.608, 0.5, 1.0], 2.0, 0.0),
        ("flipbook", [1.0; 4], 1.0, 1.5),
        ("encoded", [1.0, 0.502, 0.0, 1.0], 1.0, 0.0),
    ] {
        let found = named(&mut effect, name)[0];
        assert!(found.get::<Color>().abs_diff_eq(color.into(), 0.002), "{name}: {found:?}");
        assert_near(found.get::<Size>(), size, 0.002);
        assert_near(found.get::<Frame>(), frame, 0.002);
    }
    assert_eq!([named(&mut effect, "parent").len(), named(&mut effect, "child").len()], [5, 5]);
}

/// The particles above do not show these.
#[test]
fn the_other_defaults_stay() {
    let schema: serde_json::Value = serde_json::from_str(&Registry::new().schema()).unwrap();
    let definitions = schema["$defs"].to_string();
    let fields = |name: &str, holder: &str| {
        let mut choices = schema["$defs"][holder]["anyOf"].as_array().unwrap().iter();
        choices.find_map(|choice| choice["properties"].get(name)).expect(&definitions)["properties"].clone()
    };
    assert_eq!(fields("encoded", "blend")["premultiply_texture"]["default"], true);
    assert_eq!(fields("encoded", "blend")["premultiply_color"]["default"], false);
    assert_eq!(fields("collide", "update_piece")["rest"]["default"], 100);
    assert_eq!(schema["$defs"]["sheet"]["properties"]["smooth"]["default"], false);
    assert_eq!(schema["$defs"]["material"]["properties"]["blend"]["default"], "alpha");
}
