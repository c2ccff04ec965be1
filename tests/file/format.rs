//! What the format means.

use crate::support::*;
use motes::file::EffectFile;
use motes::prelude::*;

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
        r#""emitters": [{"pulses": [{"count": 1}]}], "update": [{"approach": {"center": [0, 1], "speed": 9}}]"#,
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
            (emitters: [(pulses: [(count: 2)])], birth: [point((3, 4)), size(7)], sub_emitters: [(on: death, system: "child", count: 10)]),
        ])"#,
    );
    let children = particles(&file, 3, 0.4);
    assert_eq!(children.len(), 20);
    assert!(children.iter().all(|child| child.get::<Pos>() == vec3(3.0, 4.0, 0.0) && child.get::<Size>() == 7.0));
}

#[test]
fn rebirth_keeps_the_pool_full_until_deactivation() {
    let mut effect = run(&load(system(r#""emitters": [{"pulses": [{"count": 9}]}], "rebirth": true"#)), 10, 0.3);
    assert_eq!((effect.counters().alive, effect.state()), (9, State::Playing));
    effect.deactivate();
    (0..5).for_each(|_| effect.step(0.3).unwrap());
    assert_eq!(effect.state(), State::Finished);
}

#[test]
fn a_pose_scales_what_is_born_and_no_update() {
    let pose = Pose { scale: Vec3::splat(0.5), rotation: Quat::from_rotation_z(90f32.to_radians()), ..Pose::IDENTITY };
    let after_a_step = |fields: &str| {
        let file = load(system(&format!(r#""emitters": [{{"pulses": [{{"count": 1}}]}}], {fields}"#)));
        let mut effect = file.spawn(pose).unwrap();
        effect.step(0.5).unwrap();
        effect.particles::<Seen>(0).unwrap()[0]
    };
    let thrown = after_a_step(
        r#""birth": [{"point": [2, 0]}, {"velocity": [4, 0]}, {"rotation": 0}], "update": [{"gravity": [6, 0]}]"#,
    );
    assert!(
        thrown.get::<Pos>().abs_diff_eq(Vec3::Y, 1e-5) && thrown.get::<Vel>().abs_diff_eq(vec3(3.0, 2.0, 0.0), 1e-5)
    );
    assert_eq!(thrown.get::<Size>(), 0.5);
    assert_near(thrown.get::<Rotation>().to_degrees(), 90.0, 1e-3);
    assert!(after_a_step(r#""update": [{"spiral": {"radius": 2}}]"#).get::<Pos>().abs_diff_eq(2.0 * Vec3::X, 1e-5));
}

#[test]
fn null_stands_for_an_optional_field_that_is_left_out() {
    let nulls = r#""name": null, "trail": null, "emitters": [{"rate": null, "loops": null, "duration": null}]"#;
    assert_eq!(load(system(nulls)).to_json(), load(system(r#""emitters": [{}]"#)).to_json());
}
