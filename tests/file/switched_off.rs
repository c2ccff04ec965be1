//! What a file has switched off.

use crate::support::*;
use motes::file::{Document, Loader, Registry, Syntax};

const WHOLE: &str = r#"(
    version: 2,
    parameters: [number(name: "power", default: 2), vector(name: "wind", default: (1, 2, 3))],
    scaling: (radius: 3),
    systems: [
        (birth: [size(param(name: "power", times: 3, plus: 1))], sub_emitters: [(on: death, system: "1"), (on: birth, system: "2")]),
        (
            // Thick air.
            update: [drag(2), gravity(param(name: "wind", times: 2)), collide(solids: [plane(), sphere()])],
        ),
        (emitters: [(rate: 1), (rate: 2)], material: (size: 2)),
    ],
)"#;

fn in_both_syntaxes() -> [Document; 2] {
    let ron = Document::parse(WHOLE).unwrap();
    [Document::new(ron.data(), Syntax::Json).unwrap(), ron]
}

#[test]
fn it_loads_as_if_it_were_removed_and_comes_back_as_it_was() {
    let paths = [
        "scaling",
        "systems[1].update[0]",
        "systems[1].update[2].collide.solids[0]",
        "systems[2].emitters[0]",
        "systems[2].material",
    ];
    for (whole, path) in in_both_syntaxes().iter().flat_map(|whole| paths.map(|path| (whole, path))) {
        let (mut off, mut removed) = (whole.clone(), whole.clone());
        off.wrap(path, Document::SWITCHED_OFF).unwrap();
        removed.remove(path).unwrap();
        assert_eq!(load(off.text()).to_json(), load(removed.text()).to_json(), "{path}");
        off.remove_wrapper(path, Document::SWITCHED_OFF).unwrap();
        assert_eq!(off.text(), whole.text());
    }
}

#[test]
fn a_system_takes_its_links_with_it_and_a_parameter_leaves_its_default() {
    for mut document in in_both_syntaxes() {
        ["parameters[0]", "parameters[1]"]
            .into_iter()
            .for_each(|path| document.wrap(path, Document::SWITCHED_OFF).unwrap());
        let text = load(document.text()).to_ron();
        assert!(text.contains("size(7)") && text.contains("gravity((2, 4, 6))"), "{text}");

        document.wrap("systems[1]", Document::SWITCHED_OFF).unwrap();
        let file = load(document.text());
        assert_eq!(file.spawner().spawn().unwrap().system_names(), ["0", "2"]);
        assert!(file.to_ron().contains("on: birth") && !file.to_ron().contains("on: death"));
    }
}

#[test]
fn an_error_counts_the_entries_that_are_off() {
    for mut document in in_both_syntaxes() {
        document.set("systems[1].update[2].collide.solids[1].sphere.radius", "big").unwrap();
        for path in ["systems[1].update[2].collide.solids[0]", "systems[1].update[0]", "systems[0]"] {
            document.wrap(path, Document::SWITCHED_OFF).unwrap();
        }
        let error = document.check(&Registry::new()).unwrap_err();
        let field = "systems[1].update[2].collide.solids[1].sphere.radius";
        assert_eq!((error.field(), error.line()), (Some(field), document.line(field)));
    }
}

#[test]
fn it_needs_version_2_and_stays_in_a_copy() {
    let text =
        r#"(version: 1, systems: [switched_off((material: (texture: "gone.png"))), (material: (texture: "./a.png"))])"#;
    let file =
        Loader::new().read("a.ron", text.as_bytes(), |name| (name == "a.png").then(|| png(1, 1, [9; 4]))).unwrap();
    assert_eq!(file.warnings()[0].field(), Some("version"));
    let (_, copy) = file.export("b.ron").unwrap().pop().unwrap();
    assert_eq!(String::from_utf8(copy).unwrap(), text.replace("version: 1", "version: 2").replace("./a", "a"));
}

#[test]
fn any_value_can_be_wrapped_in_any_name_or_the_edit_is_refused() {
    let ron = Document::parse("(a: size(1, 2), b: sphere(radius: 2), c: drag(3), d: (x: 1, y: 2))").unwrap();
    for original in [Document::new(ron.data(), Syntax::Json).unwrap(), ron] {
        for (path, name) in [("a.size", "x"), ("b.sphere", "x"), ("c.drag", "true"), ("d", "Loud")] {
            let mut document = original.clone();
            document.wrap(path, name).unwrap();
            assert_eq!(document.get(&format!("{path}.{name}")), original.get(path), "{}", document.text());
            document.remove_wrapper(path, name).unwrap();
            assert_eq!(document.get(path), original.get(path));
        }
        let mut document = original.clone();
        assert!(
            document.wrap("", "x").is_err()
                && document.remove_wrapper("d", "x").is_err()
                && document.remove_wrapper("c", "x").is_err()
        );
        assert_eq!(document.wrap("d", "a\") b").is_ok(), document.syntax() == Syntax::Json);
    }
}
