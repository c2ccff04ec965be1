//! The values that a file lets the game set, and the controls that need no declaration.

use crate::support::*;
use motes::file::{EffectFile, Instance, ParameterValue};
use motes::prelude::*;

const DECLARED: &str = r##"parameters: [
    number(name: "power", default: 1, min: 0, max: 4, description: "How hard"),
    vector(name: "aim", default: (0, 1, 0)),
    color(name: "hue", default: "#ff0000"),
    flag(name: "falls", default: false),
],"##;

fn jet() -> EffectFile {
    load(ron(
        DECLARED,
        r#"emitters: [(rate: 10, throttle: param("power"))],
        birth: [spray(direction: param("aim"), speed: param(name: "power", times: 2, plus: 1)), lifetime(9)],
        update: [switch(on: param("falls"), piece: gravity((0, -8))), advance, color_over_life([param("hue")])]"#,
    ))
}

fn set_all(effect: &mut Instance) {
    effect.set_parameter("power", 2.0).unwrap();
    effect.set_parameter("aim", Vec3::X).unwrap();
    effect.set_parameter("hue", Vec4::Y).unwrap();
    effect.set_parameter("falls", true).unwrap();
}

fn oldest(effect: &mut Instance) -> Seen {
    effect.particles(0).unwrap()[0]
}

#[test]
fn birth_pieces_change_later_births_and_update_pieces_the_living() {
    let mut effect = run(&jet(), 1, 0.5);
    assert_eq!(
        (oldest(&mut effect).get::<Vel>(), oldest(&mut effect).get::<Color>()),
        (Vec3::Y * 3.0, vec4(1.0, 0.0, 0.0, 1.0))
    );

    set_all(&mut effect);
    effect.step(0.5).unwrap();
    let particles = effect.particles::<Seen>(0).unwrap();
    assert_eq!((particles.len(), particles[0].get::<Vel>(), particles[0].get::<Color>()), (15, -Vec3::Y, Vec4::Y));
    assert_eq!((particles[14].get::<Vel>().x, effect.parameter("power")), (5.0, Ok(ParameterValue::Number(2.0))));
}

#[test]
fn a_tool_can_list_them() {
    let file = jet();
    let power = &file.parameters()[0];
    assert_eq!((&*power.name, power.default, power.range.clone()), ("power", ParameterValue::Number(1.0), 0.0..=4.0));
    assert_eq!((&*power.description, file.parameters().len()), ("How hard", 4));
}

#[test]
fn a_wrong_name_type_or_value_is_refused_and_changes_nothing() {
    let mut effect = run(&jet(), 0, 0.0);
    assert_says(effect.set_parameter("powr", 1.0).unwrap_err(), "did you mean `power`?");
    assert_says(effect.set_parameter("power", Vec3::X).unwrap_err(), "`power` is a number, and not a vector");
    assert_says(effect.set_parameter("power", f32::NAN).unwrap_err(), "NaN");
    assert_says(effect.set_parameter("aim", Vec3::ZERO).unwrap_err(), "a vector with a direction");
    assert_says(jet().spawner().parameter("power", 9.0).spawn().unwrap_err(), "must be from 0 to 4");
    effect.step(0.5).unwrap();
    assert_eq!((oldest(&mut effect).get::<Vel>(), effect.parameter("aim")), (Vec3::Y * 3.0, Ok(Vec3::Y.into())));
}

#[test]
fn a_file_is_refused_if_a_use_does_not_fit_its_parameter() {
    let with = |fields| refusal(ron(DECLARED, fields));
    assert_says(with(r#"update: [drag(param("powr"))]"#), "did you mean `power`?");
    assert_says(with(r#"update: [drag(param("aim"))]"#), "`aim` is a vector, but this needs");
    assert_says(with(r#"update: [drag(param(name: "power", times: -1, plus: 2))]"#), "zero or more");
    assert_says(with(r#"capacity: param("power")"#), "a named parameter can stand only in");
    let mixed = r#"birth: [color(param("hue"))]), (material: (blend: encoded(source: one, destination: one))"#;
    assert_says(with(mixed), "`hue` holds sRGB numbers");
}

#[test]
fn setting_one_allocates_nothing() {
    let mut effect = run(&jet(), 3, 0.1);
    let counts = allocation_counter::measure(|| {
        set_all(&mut effect);
        effect.set_tint(Vec4::X).and(effect.set_throttle(0.5)).and(effect.set_time_scale(2.0)).unwrap();
        effect.step(0.1).unwrap();
    });
    // The rate is 10 × 2 × 0.5, for 0.2 seconds.
    assert_eq!((counts.count_total, effect.counters().alive), (0, 3 + 2));
}

#[test]
fn a_prewarm_uses_the_values_of_the_spawner_and_runs_again_on_restart() {
    let file = load(ron(
        &format!("prewarm: 2, {DECLARED}"),
        r#"emitters: [(rate: 10, throttle: param("power"))], birth: [lifetime(9)]"#,
    ));
    let mut effect = file.spawner().parameter("power", 3.0).spawn().unwrap();
    assert_eq!(effect.counters().alive, 60);
    effect.set_parameter("power", 1.0).unwrap();
    effect.restart();
    assert_eq!(effect.counters().alive, 20);
}

#[test]
fn a_snapshot_replays_exactly_with_its_parameters_trails_and_links() {
    let text = FIREWORKS
        .replace("version: 1,", &format!("version: 2, {DECLARED}"))
        .replace("drag(1.6)", r#"drag(param("power"))"#);
    let mut effect = run(&load(text), 40, 0.05);
    effect.set_parameter("power", 3.0).unwrap();
    let saved = effect.snapshot().unwrap();
    let play = |effect: &mut Instance| {
        (0..30).for_each(|_| effect.step(0.05).unwrap());
        #[cfg(feature = "render")]
        let drawn = Vec::from_iter(effect.draws().map(|draw| draw.count()));
        #[cfg(not(feature = "render"))]
        let drawn = ();
        (Vec::from_iter((0..3).map(|system| effect.particles::<Seen>(system).unwrap())), drawn)
    };
    let first = play(&mut effect);
    effect.set_parameter("power", 0.0).and(effect.reload(&jet())).unwrap();
    effect.restore(&saved).unwrap();
    assert!(first.0[1].len() > 100 && play(&mut effect) == first);
    assert_eq!(effect.parameter("power"), Ok(3.0.into()));
}
