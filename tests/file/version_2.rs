//! The names that format version 2 added.

use crate::support::*;
use motes::prelude::*;

const NEW_NAMES: [&str; 9] = [
    r#""own_space": true"#,
    r#""emitters": [{"random_phase": true}]"#,
    r#""sub_emitters": [{"on": "birth", "system": "1", "inherit": []}]}, {"#,
    r#""material": {"sheet": {"columns": 2, "rows": 2, "frames": 3}}"#,
    r#""material": {"form": {"mesh": "cube"}}"#,
    r#""update": [{"size_over_life": {"smooth": [0, 1]}}]"#,
    r#""update": ["tumble"]"#,
    r#""birth": [{"gaussian_size": {"mean": 1, "deviation": 0}}]"#,
    r#""emitters": [{"throttle": 2}]"#,
];

#[test]
fn a_file_is_saved_in_the_first_version_that_has_its_names() {
    for fields in NEW_NAMES {
        let file = load(system(fields));
        assert_says(file.to_json(), r#""version": 2"#);
        assert_says(&file.warnings()[0], "version: the file has names from version 2");
        assert_eq!(load(file.to_ron()).to_json(), file.to_json());
    }
    for text in [VERSION_1, PLIST, "(version: 2, systems: [()])"] {
        assert_says(load(text).to_json(), r#""version": 1"#);
    }
    assert_says(refusal(system(&NEW_NAMES[3].replace('3', "5"))), "the number of frames is 5");
}

#[test]
fn an_own_space_takes_its_solids_along() {
    let file = load(system(
        r#""own_space": true, "emitters": [{"pulses": [{"count": 1}], "position": [0, 1]}], "birth": [{"lifetime": 9}],
        "update": [{"gravity": [0, -10]}, "advance", {"collide": {"solids": [{"plane": {}}], "bounce": 0}}]"#,
    ));
    let mut effect = file.spawn(Pose { position: Vec3::Y * 10.0, scale: Vec3::splat(2.0), ..Pose::IDENTITY }).unwrap();
    effect.prewarm(2.0).unwrap();
    let spark: Seen = effect.particles(0).unwrap()[0];
    assert_near(spark.get::<Pos>().y, 10.0, 1e-3);
    assert_eq!(spark.get::<Size>(), 2.0);
}

#[test]
fn a_random_phase_makes_copies_spawn_in_different_frames() {
    let file = load(system(r#""emitters": [{"rate": 1, "random_phase": true}]"#));
    let born = |seed| {
        let mut effect = file.spawner().seed(seed).spawn().unwrap();
        effect.step(0.25).unwrap();
        effect.counters().born
    };
    assert_near((0..200).map(born).sum::<u64>() as f64, 50.0, 20.0);
}

#[test]
fn a_sub_emitter_chooses_what_its_newborns_inherit() {
    let child = |inherit: &str| -> Seen {
        let parent = r#""emitters": [{"pulses": [{"count": 1}]}], "birth": [{"velocity": [3, 0]}, {"size": 2}]"#;
        let link = format!(r#""sub_emitters": [{{"on": "birth", "system": "1", "inherit": {inherit}}}]"#);
        run(&load(system(&format!("{parent}, {link}}}, {{"))), 1, 0.1).particles(1).unwrap()[0]
    };
    let values = ["null", "[]", r#"["size"]"#].map(child).map(|child| (child.get::<Vel>().x, child.get::<Size>()));
    assert_eq!(values, [(3.0, 2.0), (0.0, 1.0), (0.0, 2.0)]);
}

#[test]
fn a_saved_copy_keeps_its_comments_order_and_schema() {
    let saved = |text, name| String::from_utf8(load(text).export(name).unwrap().pop().unwrap().1).unwrap();
    let fire = include_str!("../../examples/effects/fire.json");
    assert!(fire.contains("$schema") && FIREWORKS.contains("// Each star"));
    assert_eq!([saved(FIREWORKS, "copy.ron"), saved(fire, "copy.json")], [FIREWORKS, fire]);
}

#[test]
fn curves_can_be_smooth_or_stepped_in_both_syntaxes() {
    for (join, size) in [("smooth", 0.15625), ("stepped", 0.0)] {
        let file = load(ron("", &format!("update: [size_over_life({join}([0, 1]))]")));
        assert_eq!([&file, &load(file.to_json())].map(|file| first_born(file, 1, 0.25).get::<Size>()), [size; 2]);
    }
}
