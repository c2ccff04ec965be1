//! Edits and their history.

use super::support::{Headless, SPARKS};
use crate::edit::curve::{Curve, Join};
use crate::edit::edit::Edit;
use crate::edit::format::{Format, Node};
use crate::edit::numbers::Numbers;
use crate::edit::parameter::Declared;
use crate::edit::{initial, path};
use crate::project::presets::PRESETS;
use crate::project::project::{Held, Project};
use crate::workspace::command::Command;
use motes::file::{Document, EffectFile, Registry};
use motes::piece::{Data, Kind, Policy, Unit};
use motes::prelude::*;
use rand::prelude::*;

fn random_edit(format: &Format, document: &Document, rng: &mut StdRng) -> Edit {
    let nodes = format.all(document);
    let lists = Vec::from_iter(nodes.iter().filter(|node| matches!(node.kind, Kind::List(_))));
    let entries = Vec::from_iter(nodes.iter().filter(|node| node.is_entry()));
    let (node, list) = (nodes.choose(rng).unwrap(), lists.choose(rng).unwrap());
    let entry = entries.choose(rng).copied().unwrap_or(node);
    let Kind::List(item) = list.kind else { unreachable!() };
    match rng.random_range(0..9) {
        0 | 1 => Edit::Add(list.path.clone(), format.choices(item).choose(rng).map(|choice| choice.name.clone())),
        2 => Edit::Set(node.value_path.clone(), initial::value(node.kind, node.field)),
        3 => Edit::Set(node.value_path.clone(), rng.random_range(-2.0..9.0f32).into()),
        4 => Edit::Remove([entry, node].choose(rng).unwrap().path.clone()),
        5 => Edit::Insert(entry.path.clone(), entry.data.clone()),
        6 => Edit::Move(entry.path.clone(), rng.random_range(0..3)),
        7 => Edit::Switch(entry.path.clone(), entry.is_off),
        _ => Edit::Set(
            path::field(path::item(&entry.path), "name"),
            ["a", "b", "\"é\"", ""].choose(rng).copied().unwrap().into(),
        ),
    }
}

#[test]
fn any_run_of_edits_undone_gives_the_original_bytes() {
    let format = Format::new(Registry::new());
    let json = EffectFile::from_bytes(SPARKS.as_bytes()).unwrap().to_json();
    let texts = PRESETS
        .iter()
        .map(|preset| preset.text.into())
        .chain([format!("\u{feff}{}", SPARKS.replace('\n', "\r\n")), json]);
    for (seed, text) in (0..).zip(texts) {
        let rng = &mut StdRng::seed_from_u64(seed);
        let mut project = Project::new("effect.ron", Document::parse(&text).unwrap(), Held::new());
        // What each undo must give, as the test itself has seen it.
        let mut steps: Vec<String> = vec![text];
        for _ in 0..40 {
            for _ in 0..rng.random_range(1..3) {
                let before = project.document().clone();
                if project.apply(&format, random_edit(&format, &before, rng)).is_err() {
                    assert_eq!(*project.document(), before);
                }
            }
            project.end_step();
            steps.push(project.document().text().into());
            steps.dedup();
            if steps.len() > 1 && rng.random_bool(0.15) {
                project.undo();
                steps.pop();
            }
        }
        assert!(steps.len() > 15, "only {} steps changed anything", steps.len());
        for step in steps.iter().rev() {
            assert_eq!(project.document().text(), step);
            project.undo();
        }
        assert!(!project.is_unsaved() && !project.can_undo());
        (1..steps.len()).for_each(|_| drop(project.redo()));
        assert_eq!(project.document().text(), steps.last().unwrap());
    }
}

#[test]
fn every_piece_is_valid_as_it_is_added() {
    let format = Format::new(Registry::new());
    let blank = Project::blank();
    for (policy, list) in [(Policy::Birth, "systems[0].birth"), (Policy::Update, "systems[0].update")] {
        for piece in format.registry.pieces(policy) {
            let (document, entry) =
                Edit::Add(list.into(), Some(piece.name.clone())).apply(&format, blank.document()).unwrap();
            let warnings = document.check(&format.registry).unwrap_or_else(|error| panic!("{}: {error}", piece.name));
            assert!(warnings.iter().all(|warning| warning.field() != Some("version")));
            assert_eq!(document.get(&entry.unwrap()).unwrap().as_name(), Some(&*piece.name));
        }
    }
}

#[test]
fn every_optional_field_is_valid_as_it_is_set_unless_it_needs_something_else() {
    let format = Format::new(Registry::new());
    let blank = Project::blank();
    let is_unset = |node: &Node<'_>| *node.data == Data::Null && !matches!(node.kind, Kind::Text);
    let mut refused = Vec::new();
    for node in format.all(blank.document()).into_iter().filter(is_unset) {
        let (document, _) =
            Edit::Set(node.path.clone(), initial::field(node.field)).apply(&format, blank.document()).unwrap();
        refused.extend(blank.load(&document, &format.registry).is_err().then_some(node.field.name));
    }
    // These need a duration, a blend mode and a texture, and their errors say so.
    assert_eq!(refused, ["loops", "distortion", "cells"]);
}

#[test]
fn a_new_piece_takes_its_usual_place() {
    let mut editor = Headless::with(SPARKS);
    for name in ["collide", "gravity", "spin"] {
        editor.apply(Edit::Add("systems[0].update".into(), Some(name.into())));
    }
    let update = editor.project.document().get("systems[0].update").unwrap();
    let names = Vec::from_iter(update.items().iter().filter_map(Data::as_name));
    assert_eq!(names, ["gravity", "drag", "advance", "collide", "size_over_life", "spin"]);

    editor.apply(Edit::Add("systems[1].update".into(), Some("drag".into())));
    assert!(editor.text().contains("update: [drag(1.5), advance]"), "the default list is kept: {}", editor.text());
}

#[test]
fn comments_outlive_edits_of_what_they_are_in() {
    let mut editor = Headless::with(SPARKS);
    editor.set("systems[0].update[2].size_over_life", Data::List(vec![0.1.into(), 0.5.into(), 0.0.into()]));
    editor.apply(Edit::Move("systems[0]".into(), 1));
    editor.apply(Edit::Switch("systems[1]".into(), false));
    editor.set("systems[1].switched_off.update[0].drag", 3.0);
    editor.apply(Edit::Switch("systems[1]".into(), true));
    for kept in [
        "// Sparks.",
        "// The bright ones.",
        "// Thick air.\n                drag(3),",
        "// Small at first.\n                    0.5,",
    ] {
        assert!(editor.text().contains(kept), "{kept:?} is not in {}", editor.text());
    }
}

#[test]
fn sub_emitters_follow_their_system() {
    let mut editor = Headless::with(SPARKS);
    editor.set("systems[1].name", "dust");
    assert!(editor.text().contains(r#"system: "dust""#));
    editor.set("systems[1].name", "sparks");
    assert_eq!(editor.notice(), "another system is called `sparks` already");
    editor.apply(Edit::Remove("systems[1]".into()));
    assert!(editor.text().contains("sub_emitters: []"));

    editor.apply(Edit::Add("systems[0].sub_emitters".into(), None));
    editor.settle();
    assert_eq!(editor.player.effect().unwrap().system_names(), ["sparks", "children"]);

    let mut unnamed =
        Headless::with(r#"{"version": 1, "systems": [{"sub_emitters": [{"on": "death", "system": "1"}]}, {}]}"#);
    unnamed.apply(Edit::Move("systems[1]".into(), 0));
    unnamed.settle();
    assert_eq!(unnamed.player.effect().unwrap().system_names(), ["1", "0"]);
}

#[test]
fn uses_follow_their_parameter_and_keep_its_value_when_it_goes() {
    let mut editor = Headless::with(
        r#"(version: 2, parameters: [number(name: "a", default: 2)],
            systems: [(birth: [size((0.1, param(name: "a", times: 3)))], update: [drag(param("a"))])])"#,
    );
    editor.set("parameters[0].number.name", "b");
    assert!(
        editor.text().contains(r#"(0.1, param(name: "b", times: 3)))], update: [drag(param("b"))]"#),
        "{}",
        editor.text()
    );
    editor.apply(Edit::Remove("parameters[0]".into()));
    assert!(editor.text().contains("[size((0.1, 6))], update: [drag(2)]"), "{}", editor.text());
}

#[test]
fn a_file_keeps_its_version_until_it_needs_a_later_one() {
    let mut editor = Headless::with(SPARKS);
    editor.set("systems[0].capacity", 50u32);
    assert!(editor.text().contains("version: 1"));
    editor.apply(Edit::Switch("systems[0].update[0]".into(), false));
    assert!(editor.text().contains("version: 2"));
    editor.run(Command::Undo);
    assert!(editor.text().contains("version: 1"));
}

#[test]
fn what_is_copied_is_pasted_where_it_belongs_in_either_syntax() {
    let mut from = Headless::with(SPARKS);
    let mut to = Headless::with(r#"{"version": 1, "systems": [{"name": "sparks"}]}"#);
    for path in ["systems[0].update[0]", "systems[1]", "systems[1]"] {
        from.selected = path.into();
        from.run(Command::Copy);
        to.paste(&from.clipboard);
    }
    to.settle();
    assert_eq!(to.error, None);
    assert_eq!(to.player.effect().unwrap().system_names(), ["sparks", "smoke", "smoke 2"]);
    assert_eq!(to.project.document().get("systems[0].update[1].drag"), Some(2.0.into()));
    to.paste("a shopping list");
    assert_eq!(to.notice(), "the clipboard holds nothing that can be pasted here");
}

#[test]
fn a_curve_is_shown_as_the_library_plays_it() {
    let numbers = Numbers { declared: &[], kind: &Kind::Color, unit: Unit::Plain, is_encoded: false };
    let keys = r##"[(0.1, "#ff8020"), (0.45, (4, 0, 1, 0.5)), (0.9, "#10203040")]"##;
    for curve in
        [keys.into(), format!("smooth({keys})"), format!("stepped({keys})"), r##"["#ff0000", (0, 2, 0)]"##.into()]
    {
        let text = format!("(version: 2, systems: [(emitters: [(rate: 37)], update: [color_over_life({curve})])])");
        let file = EffectFile::from_bytes(text.as_bytes()).unwrap();
        let shown =
            Curve::read(&file.document().get("systems[0].update[0].color_over_life").unwrap(), numbers).unwrap();
        assert_eq!(Curve::read(&shown.to_data(false), numbers).as_ref(), Some(&shown));
        let mut effect = file.spawn(Vec3::ZERO).unwrap();
        effect.step(0.99).unwrap();
        let particles = effect.particles::<Parts![Color, Life]>(0).unwrap();
        assert!(particles.len() > 30);
        for particle in particles {
            let (played, age) = (particle.get::<Color>(), particle.get::<Life>().age);
            assert!(played.abs_diff_eq(shown.sample(age, numbers), 1e-3), "{curve} at {age}");
        }
    }
}

#[test]
fn keys_move_together_and_stop_at_their_neighbours() {
    let mut curve = Curve::even([0.0, 1.0, 2.0, 3.0, 4.0].map(Data::from));
    curve.shift(&[1, 2], 0.9, 1.0);
    curve.shift(&[0], -0.5, 1.0);
    assert_eq!(Vec::from_iter(curve.keys.iter().map(|key| key.place)), [0.0, 0.5, 0.75, 0.75, 1.0]);
    curve.remove(&[0, 1, 2, 3, 4]);
    assert_eq!(curve.to_data(false), Data::List(vec![0.0.into()]));
}

#[test]
fn the_comments_of_keys_outlive_other_keys_and_joins() {
    let mut editor = Headless::with(SPARKS);
    let numbers = Numbers { declared: &[], kind: &Kind::Number, unit: Unit::Plain, is_encoded: false };
    let path = "systems[0].update[2].size_over_life";
    let changes: [fn(&mut Curve); 5] = [
        |curve| _ = curve.insert(0.2, 0.7.into()),
        |curve| curve.join = Join::Smooth,
        |curve| curve.remove(&[2, 3]),
        |curve| curve.join = Join::Stepped,
        |curve| curve.join = Join::Straight,
    ];
    for change in changes {
        let mut curve = Curve::read(&editor.project.document().get(path).unwrap(), numbers).unwrap();
        change(&mut curve);
        editor.set(path, curve.to_data(false));
        assert_eq!(editor.project.document().get(path), Some(curve.to_data(false)));
        assert!(editor.text().contains("(0, 0.1), // Small at first."), "{}", editor.text());
    }
}

#[test]
fn changing_keys_keeps_their_parameters_and_their_darkest_colours() {
    let declared = [Declared { name: "glow".into(), sort: "color".into(), default: "#ff0000".into() }];
    let numbers = Numbers { declared: &declared, kind: &Kind::Color, unit: Unit::Plain, is_encoded: false };
    let original = Curve::even([Data::wrapped("param", "glow"), [0.004, 0.002, 0.001, 0.5].into(), "#406080".into()]);
    let mut curve = original.clone();
    [0.1, 10.0]
        .into_iter()
        .for_each(|factor| curve.map_values(&[0, 1, 2], numbers, |it| it * vec4(factor, factor, factor, 1.0)));
    assert_eq!(curve, original);
}

#[test]
fn undo_selects_what_it_changes_and_one_system_always_stays() {
    let mut editor = Headless::with(SPARKS);
    editor.selected = "systems[0].birth[0]".into();
    editor.run(Command::Duplicate);
    editor.selected = "systems[1]".into();
    editor.run(Command::Undo);
    assert_eq!(editor.selected, "systems[0].birth[0]");

    editor.apply(Edit::Switch("systems[1]".into(), false));
    let text = editor.text();
    [Edit::Switch("systems[0]".into(), false), Edit::Remove("systems[0]".into())]
        .into_iter()
        .for_each(|it| editor.apply(it));
    assert_eq!((editor.text(), editor.notice()), (text, "an effect needs one system that is on"));
}

#[test]
fn a_pasted_piece_brings_its_parameters_and_a_missing_version_is_mended() {
    let mut from = Headless::with(
        r#"(version: 2, parameters: [number(name: "a", default: 2)], systems: [(update: [drag(param("a"))])])"#,
    );
    from.selected = "systems[0].update[0]".into();
    from.run(Command::Copy);
    let mut to = Headless::with("(systems: [()])");
    (0..2).for_each(|_| to.paste(&from.clipboard));
    to.settle();
    assert_eq!((&to.error, to.player.source().unwrap().file.parameters().len()), (&None, 1));
}

#[test]
fn a_parameter_is_offered_only_where_the_loader_takes_one() {
    let format = Format::new(Registry::new());
    let text = "(version: 2, systems: [(emitters: [()], birth: [mesh(vertices: [(0, 0, 0)]), sphere()])])";
    let document = Document::parse(text).unwrap();
    let takes = |path| format.find(&document, &format!("systems[0].{path}")).unwrap().takes_parameters;
    let paths = ["emitters[0].throttle", "birth[1].sphere.radius", "emitters[0].delay", "birth[0].mesh.vertices[0]"];
    assert_eq!(paths.map(takes), [true, true, false, false]);
}
