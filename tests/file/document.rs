//! Reading, writing and editing the text of an effect.

use motes::file::{Document, FileErrorKind, Syntax};
use motes::piece::Data;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

const RON: &str = r#"// Sparks.
Effect(
    version: 1,
    systems: [
        (
            capacity: 0x10, // Few.
            birth: [sphere(radius: 2), size(1, 2)],
            update: [ // In order.
                // Down,
                // and hard.
                gravity((0, -9.81)),
                drag(2), // Air.

                // A heading.

                advance,
            ],
            trail: None,
        ),
    ],
)
"#;

const JSON: &str = r#"{
	"$schema": "effect.schema.json",
	"systems": [
		{
			"capacity": 1.6e1,
			"birth": [{"sphere": {"radius": 2}}, {"size": [1, 2]}],
			"emitters": [],
			"update": [
				{"drag": 2},
				"advance"
			]
		}
	]
}
"#;

fn data(text: &str) -> Data {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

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
fn a_path_means_the_same_in_both_syntaxes() {
    for (text, syntax) in [(RON, Syntax::Ron), (JSON, Syntax::Json)] {
        let document = Document::parse(text).unwrap();
        assert_eq!((document.text(), document.syntax()), (text, syntax));
        assert_eq!(document.get("").as_ref(), Some(document.data()));
        assert_eq!(document.get("systems[0].capacity"), Some(16.into()));
        assert_eq!(document.get("systems[0].birth[0].sphere"), Some(data("(radius: 2)")));
        assert_eq!(document.get("systems[0].birth[0].sphere.radius"), Some(2.into()));
        assert_eq!(document.get("systems[0].birth[1].size[1]"), Some(2.into()));
        for path in ["systems[1]", "systems.birth", "systems[0].birth[0].radius", "systems[0][0]", "systems[", "."] {
            assert_eq!(document.get(path), None, "{path}");
        }
    }
}

#[test]
fn a_line_is_that_of_the_deepest_value_on_the_path() {
    for line_end in ["\n", "\r\n", "\r"] {
        let document = Document::parse(&RON.replace('\n', line_end)).unwrap();
        let paths = ["nothing", "systems[0].update", "systems[0].update[1].drag", "systems[0].material.size", "a[b]"];
        assert_eq!(paths.map(|path| document.line(path)), [Some(2), Some(8), Some(12), Some(5), None]);
    }
    assert_eq!(Document::parse("\u{feff}{\n\"a\":\n1}").unwrap().line("a"), Some(2));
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
fn move_item_carries_comments() {
    let to_end = |document: &mut Document| document.move_item("a", 0, 2);
    let (old, new) = ("  // B.\n  b, // Still b.\n  c,\n  d // D.\n", "  c,\n  d, // D.\n  // B.\n  b // Still b.\n");
    assert_edit(&format!("(a: [\n{old}])"), to_end, old, new);
    assert_edit("(a: [b /* B. */, c, d])", to_end, "b /* B. */, c, d", "c, d, b /* B. */");
    assert_edit("(a: [b, // B.\n  c, d])", to_end, "b, // B.\n  c, d", "c,\n  d, b // B.\n  ");
    let swap = |document: &mut Document| document.move_item("systems[0].update", 1, 0);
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
        (RON, "systems", |document, path| document.move_item(path, 0, 1), "past the end"),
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

#[test]
fn ron_has_many_spellings() {
    let pair = || Data::from([1.0, 2.0]);
    let record = || Data::record([("a", 1.into())]);
    let cases = [
        ("advance", Data::name("advance")),
        ("r#box (a: 1,)", Data::call("box", [("a", 1.into())])),
        ("sphere( )", Data::call("sphere", [])),
        ("drag(2,)", Data::wrapped("drag", 2)),
        ("size((1, 2))", Data::wrapped("size", pair())),
        ("size(1, 2)", Data::wrapped("size", pair())),
        ("color((a: 1))", Data::wrapped("color", record())),
        ("color(Some(a: 1))", Data::wrapped("color", record())),
        ("System(r#a: 1)", record()),
        (r#"{"a": 1,}"#, record()),
        ("/* a /* b */ */ (a /**/ : // c\n 1) // d", record()),
        ("#![enable(implicit_some, /* ] */ unwrap_newtypes)]\n# ! [type = \"]\"] (a: 1)", record()),
        ("()", Data::record([])),
        ("Material()", Data::record([])),
        ("Some(Some((1, 2)))", pair()),
        ("None", Data::Null),
        (r###"r##"a"#\b"##"###, r##"a"#\b"##.into()),
        ("\"\\u{e9}\\x41\\'\\\n  b\nc\"", "éA'b\nc".into()),
    ];
    for (text, expected) in cases {
        assert!(ron::from_str::<ron::Value>(text).is_ok() || text.contains("Some(a"), "{text}");
        assert_eq!(data(text), expected, "{text}");
    }
}

#[test]
fn numbers_are_those_of_ron_and_serde_json() {
    let words = "0 -0 +1 01 1. .5 -.5 1_000 1_0.2_5 1._5 0x10 -0xff 0b11 0o17 0x 1e3 1E+3 1e-3 1e 1e39 1e999 1f32 \
        0.5f64 1u8 256u8 -1i64 inf -inf +inff32 NaN 1.2.3 1x --1 - . 1..2 50% 1/2 123456789012345678901234567890";
    let narrow = |number: f64| format!("{}", number as f32 + 0.0);
    for word in words.split(' ') {
        let theirs = match ron::from_str(word) {
            Ok(ron::Value::Number(number)) => Some(number.into_f64()),
            _ => None,
        };
        let ours = word.parse::<Data>().ok().and_then(|data| data.as_number());
        assert_eq!(ours.map(narrow), theirs.map(narrow), "{word} in RON");

        let ours = Document::parse(&format!(r#"{{"a": {word}}}"#)).ok().and_then(|json| json.get("a")?.as_number());
        assert_eq!(ours.map(narrow), serde_json::from_str(word).ok().map(narrow), "{word} in JSON");
    }
    assert_eq!(data("0.1f32"), Data::Number(0.1));
    assert_eq!(data("[inf, -inf, NaN, 1e39, 2.0, 1e-9]").to_string(), "[inf, -inf, NaN, 1e39, 2, 1e-9]");
}

#[test]
fn a_mistake_gives_its_line_and_what_to_write() {
    let cases = [
        ("{\n\"a\": 1,\n}", "trailing comma"),
        ("{\n// Note.\n}", "JSON has no comments"),
        ("{\na: 1}", "a name in double quotes"),
        ("{\"a\":\nadditive}", "text in double quotes, but found `additive`"),
        ("{\"a\": 1,\n\"a\": 2}", "duplicate field `a`"),
        ("{\"a\": 1\n\"b\": 2}", "expected a comma or `}`, but found a string"),
        ("{\n\"a\": \"art\\smoke.png\"}", "write / between folders"),
        ("{\n\"a\": \"b,\n\"c\": 1}", "no closing quote"),
        ("{\n\"a\": .5}", "`.5` is not a number"),
        ("{\n\"a\":\u{a0}1}", "U+00A0"),
        ("{}\n}", "expected the end of the text"),
        ("(a: 1,\rr#a: 2)", "duplicate field `a`"),
        ("(\r\na: 1.2.3)", "`1.2.3` is not a number"),
        ("(\na: 90°)", "`90°` is not a number"),
        ("(\na: \"art\\smoke.png\")", "write / between folders"),
        ("(\na: #ff0000)", "text in double quotes"),
        ("(\n\"a\": 1)", "a name with no quotes"),
        ("(\na = 1)", "expected a colon after `a`"),
        ("(\na: [1, 2)", "expected a comma or `]`, but found `)`"),
        ("(\na: [1,\n2,\n", "this `[` has no closing `]`"),
        ("(\n/* a /* b */\n)", "no closing `*/`"),
        ("\n#![enable(magic)]\n()", "no such attribute"),
        ("\nhello, world", "this is not an effect"),
        ("\n# Notes", "this is not an effect"),
        ("\n[1, 2]", "this is not an effect"),
        ("\n(1, 2)", "this is not an effect"),
        ("// Note.\n{}", "JSON starts with `{` (not a comment)"),
    ];
    for (text, words) in cases {
        let error = Document::parse(text).unwrap_err();
        assert!(error.to_string().contains(words), "{text:?}: {error}");
        assert_eq!((error.kind(), error.line()), (FileErrorKind::Syntax, Some(2)), "{text:?}");
    }
}

#[test]
fn size_and_nesting_are_limited() {
    for (start, open, close, end) in [("{\"a\": ", "[", "]", "}"), ("(a: ", "(", ")", ")"), ("(a: ", "Some(", ")", ")")]
    {
        let nested = |depth| Document::parse(&format!("{start}{}1{}{end}", open.repeat(depth), close.repeat(depth)));
        assert!(nested(31).is_ok());
        for depth in [32, 100_000, 1 << 20] {
            assert_eq!(nested(depth).unwrap_err().kind(), FileErrorKind::TooLarge);
        }
    }
}

const NAMES: [&str; 11] = ["a", "b", "size", "r", "é", "a-b", "2d", "None", "Some", "inf", "Big"];

fn any_fields(value: impl Strategy<Value = Data>) -> impl Strategy<Value = Vec<(String, Data)>> {
    prop::collection::btree_map(select(&NAMES).prop_map(String::from), value, 0..4).prop_map(Vec::from_iter)
}

fn any_data() -> impl Strategy<Value = Data> {
    let text = prop::collection::vec(any::<char>(), 0..4).prop_map(String::from_iter).boxed();
    let scalar = prop_oneof![
        Just(Data::Null),
        any::<bool>().prop_map(Data::Flag),
        (0..9_u32).prop_map(Data::from),
        any::<f32>().prop_map(Data::from),
        text.clone().prop_map(Data::Text),
        text.prop_map(|key| Data::record([(&*format!("${}", key.replace(['.', '[', ']'], "")), Data::Null)])),
        select(&NAMES).prop_map(Data::name),
    ];
    scalar.prop_recursive(4, 24, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Data::List),
            prop::collection::vec(inner.clone(), 1..4).prop_map(Data::Tuple),
            any_fields(inner.clone()).prop_map(Data::Record),
            (select(&NAMES), inner.clone()).prop_map(|(name, value)| Data::wrapped(name, value)),
            (select(&NAMES), any_fields(inner)).prop_map(|(name, fields)| Data::Call(name.into(), fields)),
        ]
    })
}

/// A value as it reads back from a syntax.
fn read_back(data: &Data, syntax: Syntax) -> Data {
    let items = || data.items().iter().map(|item| read_back(item, syntax)).collect();
    let fields = || data.fields().iter().map(|(key, value)| (key.clone(), read_back(value, syntax))).collect();
    match data {
        _ if syntax == Syntax::Ron => data.clone(),
        Data::List(_) | Data::Tuple(_) => Data::List(items()),
        Data::Record(_) => Data::Record(fields()),
        Data::Name(name) => Data::Text(name.clone()),
        Data::Wrapped(name, value) => Data::record([(&**name, read_back(value, syntax))]),
        Data::Call(name, _) => Data::record([(&**name, Data::Record(fields()))]),
        _ => data.clone(),
    }
}

/// Puts random spaces and comments around the punctuation of a text.
fn scattered(document: &Document, choices: &[Index]) -> Document {
    let spaces = ["", "", " ", "\n", "\n\n  ", "\r\n\t", " // #,]\n", "\n  // #\n  ", "/* # */", " /* #\n/* , */ */ "];
    let spaces = if document.syntax() == Syntax::Ron { &spaces[..] } else { &spaces[..6] };
    let mut choices = choices.iter().cycle();
    let mut space = || choices.next().unwrap().get(spaces).replace('#', "note ");
    let (mut text, mut in_string, mut escaped) = (String::new(), false, false);
    for letter in document.text().chars() {
        match letter {
            _ if !in_string && "()[]{},:".contains(letter) => text += &format!("{}{letter}{}", space(), space()),
            ' ' | '\n' if !in_string => {}
            _ => text.push(letter),
        }
        in_string ^= letter == '"' && !escaped;
        escaped = letter == '\\' && !escaped;
    }
    Document::parse(&text).unwrap()
}

/// Walks down to a random list, tuple, record or call, and gives its path.
fn any_group<'a>(data: &'a mut Data, path: String, turns: &[Index]) -> (&'a mut Data, String) {
    fn holds_group(data: &Data) -> bool {
        match data {
            Data::Wrapped(_, inner) => holds_group(inner),
            _ => matches!(data, Data::List(_) | Data::Tuple(_) | Data::Record(_) | Data::Call(..)),
        }
    }
    let path = data.as_name().map_or(path.clone(), |name| format!("{path}.{name}"));
    let children = data.items().iter().chain(data.fields().iter().map(|(_, value)| value));
    let groups = Vec::from_iter(children.enumerate().filter(|(_, child)| holds_group(child)).map(|(index, _)| index));
    let turn = turns.first().filter(|_| !groups.is_empty()).map(|turn| *turn.get(&groups));
    match (data, turn) {
        (Data::Wrapped(_, inner), _) => any_group(inner, path, turns),
        (Data::List(items) | Data::Tuple(items), Some(index)) => {
            any_group(&mut items[index], format!("{path}[{index}]"), &turns[1..])
        }
        (Data::Record(fields) | Data::Call(_, fields), Some(index)) => {
            let (key, value) = &mut fields[index];
            any_group(value, format!("{path}.{key}"), &turns[1..])
        }
        (data, _) => (data, path),
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn what_is_written_reads_back(value in any_data()) {
        prop_assert_eq!(&data(&value.to_string()), &value);
        let root = Data::record([("a", value)]);
        let [ron, json] = [Syntax::Ron, Syntax::Json].map(|syntax| Document::new(&root, syntax).unwrap());
        prop_assert_eq!(ron.data(), &root);
        prop_assert_eq!(json.data(), &read_back(&root, Syntax::Json));
        prop_assert!(ron::from_str::<ron::Value>(ron.text()).is_ok(), "{}", ron.text());
        prop_assert!(serde_json::from_str::<serde_json::Value>(json.text()).is_ok(), "{}", json.text());
    }

    #[test]
    fn damaged_json_is_refused_as_by_serde_json(
        at: Index,
        length in 0..3_usize,
        new in select(&["", ",", "\"", "\\", "]", "}", ":", "0", "\t", "é"]),
    ) {
        let damaged = |text: &str| {
            let at = 1 + at.index(text.len() - 3);
            format!("{}{new}{}", &text[..at], &text[at + length..])
        };
        let json = damaged(JSON);
        prop_assert_eq!(Document::parse(&json).is_ok(), serde_json::from_str::<serde_json::Value>(&json).is_ok());
        prop_assert!(Document::parse(&damaged(RON)).map_or_else(|error| error.line().is_some(), |_| true));
    }

    #[test]
    fn edits_of_the_text_equal_edits_of_the_data(
        syntax in select(&[Syntax::Ron, Syntax::Json]),
        values in prop::collection::vec(any_data(), 1..4),
        spaces in prop::collection::vec(any::<Index>(), 1..40),
        edits in prop::collection::vec(
            (0..4, prop::collection::vec(any::<Index>(), 0..4), any::<[Index; 2]>(), any_data()),
            1..8,
        ),
    ) {
        let root = Data::record([("a", Data::List(values))]);
        let mut document = scattered(&Document::new(&root, syntax).unwrap(), &spaces);
        let mut expected = read_back(&root, syntax);
        for (number, (kind, turns, [first, second], value)) in edits.into_iter().enumerate() {
            let before = document.text().to_owned();
            let (group, path) = any_group(&mut expected, String::new(), &turns);
            let field = |key: &str| format!("{path}.{key}")[1..].to_owned();
            let item = |index: usize| format!("{}[{index}]", &path[1..]);
            let new = read_back(&value, syntax);
            let length = group.items().len() + group.fields().len();
            // An empty tuple would read back as a record.
            let is_last_of_tuple = matches!(group, Data::Tuple(_)) && length == 1;
            let kind = if length == 0 || is_last_of_tuple && kind == 2 { 0 } else { kind };
            let index = first.index(if kind == 0 { length + 1 } else { length });
            match (group, kind) {
                (Data::List(items) | Data::Tuple(items), 0) => {
                    items.insert(index, new);
                    document.insert(&item(index), value)
                }
                (Data::List(items) | Data::Tuple(items), 1) => {
                    items[index] = new;
                    document.set(&item(index), value)
                }
                (Data::List(items) | Data::Tuple(items), 2) => {
                    items.remove(index);
                    document.remove(&item(index))
                }
                (Data::List(items) | Data::Tuple(items), _) => {
                    let moved = items.remove(index);
                    items.insert(second.index(length), moved);
                    document.move_item(&path[1..], index, second.index(length))
                }
                (Data::Record(fields) | Data::Call(_, fields), 0 | 3) => {
                    let key = format!("new{number}");
                    fields.push((key.clone(), new));
                    document.set(&field(&key), value)
                }
                (Data::Record(fields) | Data::Call(_, fields), 1) => {
                    fields[index].1 = new;
                    document.set(&field(&fields[index].0), value)
                }
                (Data::Record(fields) | Data::Call(_, fields), _) => document.remove(&field(&fields.remove(index).0)),
                _ => unreachable!("the walk ends at a group"),
            }
            .unwrap_or_else(|error| panic!("{error} in {before}"));
            prop_assert_eq!(document.data(), &expected, "{} became {}", before, document.text());
            if kind == 0 || kind == 3 {
                prop_assert_eq!(document.text().matches("note ").count(), before.matches("note ").count());
            }
        }
    }
}
