//! The text that an edit or a new document gives.

use super::{JSON, RON, data};
use motes::file::{Document, Syntax};
use motes::piece::Data;

type Edited = Result<(), motes::file::FileError>;

/// Checks that an edit turns `old` into `new` and keeps the rest, with each kind of line end.
#[track_caller]
fn assert_edit(text: &str, edit: impl Fn(&mut Document) -> Edited, old: &str, new: &str) {
    assert_eq!(text.matches(old).count(), 1, "{old:?} should be in the text once");
    for line_end in ["\n", "\r\n", "\r"].into_iter().take(if text.contains('\n') { 3 } else { 1 }) {
        let mut document = Document::parse(&text.replace('\n', line_end)).unwrap();
        edit(&mut document).unwrap();
        assert_eq!(document.text(), text.replace(old, new).replace('\n', line_end));
    }
}

#[test]
fn set_replaces_only_the_value() {
    let set = |path: &'static str, value: &'static str| move |document: &mut Document| document.set(path, data(value));
    assert_edit(RON, set("systems[0].capacity", "5"), "0x10", "5");
    assert_edit(RON, set("systems[0].capacity", "16"), "0x10", "0x10");
    assert_edit(RON, set("systems[0].update[1]", "spin"), "drag(2)", "spin");
    assert_edit(RON, set("systems[0].birth[0].sphere", "(surface: true)"), "radius: 2", "surface: true");
    assert_edit(RON, set("systems[0].birth[1].size", "3"), "size(1, 2)", "size(3)");
    assert_edit(RON, set("systems[0].birth[1].size", "(3, 4)"), "size(1, 2)", "size(3, 4)");
    assert_edit(RON, set("systems[0].birth[1].size", "(min: 1)"), "size(1, 2)", "size((min: 1))");
    assert_edit(JSON, set("systems[0].update[1]", "wind(drag: 1)"), r#""advance""#, r#"{"wind": {"drag": 1}}"#);
    assert_edit(JSON, set("$schema", r#""a\"b""#), "effect.schema.json", r#"a\"b"#);
}

#[test]
fn set_adds_fields_like_their_neighbours() {
    let set = |path: &'static str| move |document: &mut Document| document.set(path, 1);
    assert_edit(RON, set("systems[0].birth[0].sphere.a.b"), "radius: 2", "radius: 2, a: (b: 1)");
    assert_edit(RON, set("systems[0].fixed_step"), "None,\n", "None,\n            fixed_step: 1,\n");
    assert_edit(RON, set("systems[0].trail.seconds"), "None", "(\n                seconds: 1,\n            )");
    let material = "\t\t\t],\n\t\t\t\"material\": {\n\t\t\t\t\"size\": 1\n\t\t\t}\n";
    assert_edit(JSON, set("systems[0].material.size"), "\t\t\t]\n", material);
    assert_edit("(\n  a: 0 // Note.\n)", set("b.c"), "0 // Note.", "0, // Note.\n  b: (\n    c: 1\n  )");
    assert_edit("(a: plane())", set("a.plane.b"), "plane()", "plane(b: 1)");
    assert_edit("(a: {})", set("a.$b"), "{}", r#"{"$b": 1}"#);
}

#[test]
fn insert_follows_the_neighbours() {
    let insert = |path: &'static str| move |document: &mut Document| document.insert(path, Data::name("spin"));
    assert_edit(RON, insert("systems[0].update[0]"), "// Down,", "spin,\n                // Down,");
    assert_edit(RON, insert("systems[0].update[3]"), "advance,", "advance,\n                spin,");
    assert_edit(RON, insert("systems[0].birth[1]"), "size(", "spin, size(");
    assert_edit(RON, insert("systems[0].birth[2]"), "size(1, 2)", "size(1, 2), spin");
    assert_edit(JSON, insert("systems[0].update[2]"), "\"advance\"", "\"advance\",\n\t\t\t\t\"spin\"");
    assert_edit(JSON, insert("systems[0].emitters[0]"), "[]", "[\n\t\t\t\t\"spin\"\n\t\t\t]");
    assert_edit("(a: [\n  // None yet.\n])", insert("a[0]"), "yet.", "yet.\n    spin,");
    assert_edit("(a: [\n  b,\n\n  c,\n])", insert("a[2]"), "c,", "c,\n\n  spin,");
    assert_edit("(a: 1)", insert("b[0]"), "1", "1, b: [spin]");
}

#[test]
fn remove_takes_the_entry_and_its_comments() {
    let remove = |path: &'static str| move |document: &mut Document| document.remove(path);
    let gravity = "// Down,\n                // and hard.\n                gravity((0, -9.81)),\n                ";
    assert_edit(RON, remove("systems[0].update[0]"), gravity, "");
    assert_edit(RON, remove("systems[0].update[1]"), "                drag(2), // Air.\n", "");
    assert_edit(RON, remove("systems[0].update[2]"), "\n                advance,\n", "");
    assert_edit(RON, remove("systems[0].birth[0]"), "sphere(radius: 2), ", "");
    assert_edit(RON, remove("systems[0].birth[1]"), ", size(1, 2)", "");
    assert_edit(RON, remove("systems[0].birth[0].sphere.radius"), "radius: 2", "");
    assert_edit(RON, remove("systems[0].birth[1].size[0]"), "size(1, 2)", "size((2))");
    assert_edit(JSON, remove("systems[0].update[1]"), ",\n\t\t\t\t\"advance\"", "");
    assert_edit(JSON, remove("$schema"), "\t\"$schema\": \"effect.schema.json\",\n", "");
    assert_edit("(a: [\n  b,\n])", remove("a[0]"), "\n  b,\n", "");
    assert_edit("(a: [\n  b,\n\n  c,\n\n  d,\n])", remove("a[1]"), "  c,\n\n", "");
}

#[test]
fn move_entry_carries_comments() {
    let to_end = |document: &mut Document| document.move_entry("a", 0, 2);
    let (old, new) = ("  // B.\n  b, // Still b.\n  c,\n  d // D.\n", "  c,\n  d, // D.\n  // B.\n  b // Still b.\n");
    assert_edit(&format!("(a: [\n{old}])"), to_end, old, new);
    assert_edit("(a: [b /* B. */, c, d])", to_end, "b /* B. */, c, d", "c, d, b /* B. */");
    assert_edit("(a: [b, // B.\n  c, d])", to_end, "b, // B.\n  c, d", "c,\n  d, b // B.\n  ");
    let swap = |document: &mut Document| document.move_entry("systems[0].update", 1, 0);
    assert_edit(JSON, swap, "{\"drag\": 2},\n\t\t\t\t\"advance\"", "\"advance\",\n\t\t\t\t{\"drag\": 2}");
}

#[test]
fn a_refused_edit_changes_nothing_and_names_its_path() {
    type Edit = fn(&mut Document, &str) -> Edited;
    let set: Edit = |document, path| document.set(path, 1);
    let insert: Edit = |document, path| document.insert(path, 1);
    let cases: [(&str, &str, Edit, &str); 15] = [
        (RON, "systems[1].capacity", set, "index 1 is past the end of a list of 1"),
        (RON, "systems[0].emitters[0].rate", set, "no list"),
        (RON, "systems[0].birth[0].box.size", set, "`sphere`, not `box`"),
        (RON, "version.major", set, "no record"),
        (RON, "$schema", set, "cannot be a name in RON"),
        (RON, "systems..a", set, "not a path"),
        (RON, "systems[2]", insert, "past the end"),
        (RON, "systems", insert, "must end in an index"),
        (RON, "version[0]", insert, "not a list"),
        (RON, "versoin", Document::remove, "did you mean `version`?"),
        (RON, "systems[0].birth[0].sphere", Document::remove, "only a field or an entry"),
        (RON, "systems", |document, path| document.move_entry(path, 0, 1), "past the end"),
        (RON, "version", |document, path| document.set(path, Data::name("a b")), "cannot be a name in RON"),
        (JSON, "version", |document, path| document.set(path, f32::NAN), "JSON cannot hold"),
        (JSON, "version", |document, path| document.set(path, &*"a".repeat(1 << 20)), "past the limit"),
    ];
    for (text, path, edit, words) in cases {
        let mut document = Document::parse(text).unwrap();
        let error = edit(&mut document, path).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
        assert_eq!((error.field(), document.text()), (Some(path), text));
    }
}

#[test]
fn a_new_document_has_one_piece_on_each_line() {
    let effect = data("(version: 1.0, systems: [(birth: [], update: [wind(velocity: (1, 0.5)), drag(2), advance])])");
    let ron = "(
    version: 1,
    systems: [
        (
            birth: [],
            update: [
                wind(velocity: (1, 0.5)),
                drag(2),
                advance,
            ],
        ),
    ],
)
";
    let json = r#"{
  "version": 1,
  "systems": [
    {
      "birth": [],
      "update": [
        {"wind": {"velocity": [1, 0.5]}},
        {"drag": 2},
        "advance"
      ]
    }
  ]
}
"#;
    assert_eq!(Document::new(&effect, Syntax::Ron).unwrap().text(), ron);
    assert_eq!(Document::new(&effect, Syntax::Json).unwrap().text(), json);
    assert!(Document::new(&data("[1]"), Syntax::Json).is_err());
    assert!(Document::new(Document::parse(JSON).unwrap().data(), Syntax::Ron).is_err());
}
