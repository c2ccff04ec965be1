//! What a text means, where its values are, and which texts are refused.

use super::{JSON, RON, data};
use motes::file::{Document, FileErrorKind, Syntax};
use motes::piece::Data;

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
