//! What the format means, and what it says about mistakes.

use crate::support::*;
use motes::file::{EffectFile, FileErrorKind, Loader};
use motes::prelude::*;

#[test]
fn format_version_1_loads_for_ever() {
    let file = load(VERSION_1);
    assert_eq!(file.warnings(), [""; 0]);
    let mut effect = run(&file, 30, 0.1);
    // Two loops of 10, bursts of 5 and 7, 4 under the curve and 4 from the range.
    assert_near(effect.particles::<Seen>(0).unwrap().len() as f64, 40.0, 2.0);
    assert_eq!(effect.systems()[..3], ["everything", "child", "2"]);
    assert!(effect.bounds().is_some_and(|bounds| bounds.min.is_finite() && bounds.max.is_finite()));
}

#[test]
fn the_shipped_effects_run_clean_and_drop_nothing() {
    let paths = Vec::from_iter(std::fs::read_dir("examples/effects").unwrap().map(|entry| entry.unwrap().path()));
    assert!(paths.len() >= 4);
    for path in paths {
        let file = EffectFile::load(&path).unwrap();
        let counters = run(&file, 150, 1.0 / 30.0).counters();
        assert!(file.warnings().is_empty() && counters.born > 100 && counters.dropped == 0, "{path:?}: {counters:?}");
    }
}

#[test]
fn what_is_left_out_has_its_default() {
    let particle = first_born(&load(system(r#""birth": [{"velocity": [2, 0]}]"#)), 1, 0.5);
    let life = Life { age: 0.5, lifetime: 1.0 };
    let expected =
        parts![Pos(Vec3::X), Vel(2.0 * Vec3::X), life, Color(Vec4::ONE), Size(1.0), Rotation(0.0), Scale(Vec3::ONE)];
    assert_eq!(particle, expected);
}

#[test]
fn hex_colours_are_srgb_and_lists_are_linear() {
    let born = |color: &str, rest: &str| {
        first_born(&load(system(&format!(r#""birth": [{{"color": {color}}}]{rest}"#))), 1, 0.1).get::<Color>()
    };
    assert!(born(r##""#FF800080""##, "").abs_diff_eq(vec4(1.0, 0.2159, 0.0, 0.502), 1e-3));
    assert_eq!(born("[2, 0.5, 0]", ""), vec4(2.0, 0.5, 0.0, 1.0));
    let encoded = r#", "material": {"blend": {"encoded": {"source": "one", "destination": "one"}}}"#;
    assert!(born(r##""#ff8000""##, encoded).abs_diff_eq(vec4(1.0, 0.502, 0.0, 1.0), 1e-3));
}

#[test]
fn forces_are_centred_on_where_the_effect_was_spawned() {
    let file = load(system(
        r#""emitters": [{"bursts": [{"count": 1}]}], "update": [{"approach": {"center": [0, 1], "speed": 9}}]"#,
    ));
    let mut effect = file.spawn(vec2(100.0, 0.0)).unwrap();
    effect.step(0.5).unwrap();
    assert_eq!(effect.particles::<Seen>(0).unwrap()[0].get::<Pos>(), vec3(100.0, 1.0, 0.0));
}

#[test]
fn a_child_may_be_listed_before_its_parent() {
    let file = load(
        r#"(version: 1, systems: [
            (name: "child", birth: [lifetime(5)], update: []),
            (emitters: [(bursts: [(count: 2)])], birth: [point((3, 4)), size(7)], sub_emitters: [(on: death, system: "child", count: 10)]),
        ])"#,
    );
    let children = particles(&file, 3, 0.4);
    assert_eq!(children.len(), 20);
    assert!(children.iter().all(|child| child.get::<Pos>() == vec3(3.0, 4.0, 0.0) && child.get::<Size>() == 7.0));
}

#[test]
fn rebirth_keeps_the_pool_full_until_deactivation() {
    let mut effect = run(&load(system(r#""emitters": [{"bursts": [{"count": 9}]}], "rebirth": true"#)), 10, 0.3);
    assert_eq!((effect.counters().alive, effect.state()), (9, State::Playing));
    effect.deactivate();
    (0..5).for_each(|_| effect.step(0.3).unwrap());
    assert_eq!(effect.state(), State::Finished);
}

#[test]
fn a_misspelt_name_suggests_the_nearest_and_gives_its_line() {
    let cases = [
        (system("\n\"capacty\": 5"), "`capacty`; did you mean `capacity`?"),
        (system("\n\"update\": [{\"colour_over_life\": []}]"), "did you mean `color_over_life`?"),
        (system("\n\"birth\": [{\"sphere\": {\"Radius\": 1}}]"), "did you mean `radius`?"),
        (system("\n\"material\": {\"blend\": \"aditive\"}"), "did you mean `additive`?"),
        (system("\n\"material\": {\"blend\": \"zzz\"}"), "the names here are alpha, additive"),
        ("(version: 1, systems: [(\nupdate: [gravty((0, 1))])])".into(), "did you mean `gravity`?"),
        ("(version: 1,\nsystem: [])".into(), "did you mean `systems`?"),
        ("{\"version\": 1,\n\"sytems\": []}".into(), "did you mean `systems`?"),
        (system("\n\"update\": [{\"drag\": 1, \"gravity\": [0, 1]}]"), "expected one name"),
        (system("\n\"birth\": [{\"size\": \"big\"}]"), "expected a number, or a range"),
        (system("\n\"birth\": [{\"color\": \"#ff\"}]"), "#rrggbb"),
        (system("\"capacity\": 1,\n\"capacity\": 2"), "duplicate field `capacity`"),
        (system("\n\"capacity\": 1,"), "trailing comma"),
    ];
    for (text, words) in cases {
        let error = Loader::new().read("my fire.json", text.as_bytes(), |_| None).unwrap_err();
        assert_says(&error, words);
        assert_says(&error, "my fire.json, line 2: ");
        assert_eq!((error.kind(), error.line()), (FileErrorKind::Syntax, Some(2)));
    }
}

#[test]
fn a_bad_value_names_its_field() {
    let cases = [
        (r#""birth": [{"size": 1}, {"lifetime": [2, 1]}]"#, "birth[1]", "reversed: 2..1"),
        (r#""birth": [{"rotation": [90, 45]}]"#, "birth[0]", "reversed: 90..45"),
        (
            r#""birth": [{"spray": {"angle": 200, "speed": 1}}]"#,
            "birth[0]",
            "is 200, but must be from 0 to 180 degrees",
        ),
        (r#""birth": [{"mesh": {"vertices": [[0, 0]], "triangles": [[0, 1, 2]]}}]"#, "birth[0]", ""),
        (r#""update": [{"gravity": [0, 1e39]}]"#, "update[0]", "gravity is inf"),
        (r#""update": [{"size_over_life": []}]"#, "update[0]", "is empty"),
        (r#""emitters": [{"rate": -5}]"#, "emitters[0]", "the rate is -5"),
        (r#""emitters": [{"rate": 5, "endless": true}]"#, "emitters[0]", "duration"),
        (r#""material": {"size": -1}"#, "material", "size is -1"),
        (r#""fixed_step": 0"#, "fixed_step", "above zero"),
        (r#""name": "smoke", "sub_emitters": [{"on": "death", "system": "smok"}]"#, "sub_emitters[0]", "mean `smoke`?"),
        (r#""name": "a"}, {"name": "a""#, "", "two systems are called `a`"),
    ];
    for (fields, field, words) in cases {
        let error = refusal(system(fields));
        assert_says(&error, words);
        assert!(field.is_empty() || error.field() == Some(&format!("systems[0].{field}")), "{error}");
    }
}

#[test]
fn a_newer_version_says_so_whatever_else_it_holds() {
    for text in [
        r#"{"layers": [{"new": 1}], "version": 2}"#,
        r#"{"systems": 7, "version": 2}"#,
        "(layers: [new(a: 1)], version: 2)",
    ] {
        assert_eq!(refusal(text).kind(), FileErrorKind::NewerVersion);
        assert_says(refusal(text), "format version 2");
    }
    assert_says(refusal(r#"{"systems": [{}]}"#), "version: it is missing");
}

#[test]
fn what_is_no_effect_at_all_says_so() {
    assert_says(refusal(" \n"), "the file is empty");
    assert_says(refusal("hello, world"), "not an effect");
    assert_says(refusal("[1, 2]"), "not an effect");
    assert_says(refusal("<svg/>"), "<svg> is not an effect");
    assert_says(refusal("<plist><dict/></plist>"), "not a particle effect");
    assert_says(refusal(png(1, 1, [0; 4])), "not UTF-8");
    assert_eq!(EffectFile::load("no such file.json").unwrap_err().kind(), FileErrorKind::Io);
}

#[test]
fn a_piece_without_its_partner_is_a_warning() {
    let file = load(system(r#""birth": [{"spin": 90}, {"velocity": [0, 1]}], "update": [{"drag": 1}, "spin"]"#));
    assert_eq!(file.warnings().len(), 1);
    assert_says(
        &file.warnings()[0],
        "systems[0].birth[1]: this changes nothing over time, since `update` has no `advance`",
    );
}
