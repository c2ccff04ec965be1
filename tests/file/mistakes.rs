//! What the loader says about mistakes.

use crate::support::*;
use motes::file::{EffectFile, FileErrorKind, Loader};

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
        assert_says(&error, "my fire.json, line 2");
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
        (r#""emitters": [{"rate": 5, "endless": true}]"#, "emitters[0].endless", "needs a `duration`"),
        (r#""emitters": [{"loops": 2}]"#, "emitters[0].loops", "needs a `duration`"),
        (r#""emitters": [{"loops": 2, "endless": true, "duration": 1}]"#, "emitters[0].loops", "remove one"),
        (r#""birth": [{"end_size": [2, 1]}]"#, "birth[0]", "in `end_size`, the range of the value is reversed"),
        (r#""birth": [{"velocity": {"min": [2, 0], "max": [1, 0]}}]"#, "birth[0]", "in `velocity`, the range"),
        (r#""rebirth": true}, {"sub_emitters": [{"on": "death", "system": "0"}]"#, "rebirth", "a sub-emitter feeds"),
        (r#""material": {"size": -1}"#, "material", "size is -1"),
        (r#""fixed_step": 0"#, "fixed_step", "above zero"),
        (r#""name": "smoke", "sub_emitters": [{"on": "death", "system": "smok"}]"#, "sub_emitters[0]", "mean `smoke`?"),
        (r#""name": "a"}, {"name": "a""#, "", "two systems are called `a`"),
    ];
    for (fields, field, words) in cases {
        let error = refusal(system(fields));
        assert_says(&error, words);
        assert_eq!(error.line(), Some(1));
        assert!(field.is_empty() || error.field() == Some(&format!("systems[0].{field}")), "{error}");
    }
}

#[test]
fn a_newer_version_says_so_whatever_else_it_holds() {
    for text in [
        r#"{"layers": [{"new": 1}], "version": 99}"#,
        r#"{"systems": 7, "version": 99}"#,
        "(layers: [new(a: 1)], version: 99)",
    ] {
        assert_eq!(refusal(text).kind(), FileErrorKind::NewerVersion);
        assert_says(refusal(text), "format version 99");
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

#[test]
fn a_capacity_or_a_pulse_that_gives_nothing_is_a_warning() {
    let pulses = r#"[{"count": 1, "time": 1.9}, {"count": 1, "time": 2}]"#;
    let emitters = format!(r#"{{"pulses": {pulses}}}, {{"pulses": {pulses}, "duration": 2}}"#);
    let file = load(system(&format!(r#""capacity": 0, "emitters": [{emitters}]"#)));
    let fields = Vec::from_iter(file.warnings().iter().filter_map(|warning| warning.field()));
    assert_eq!(fields, ["systems[0].capacity", "systems[0].emitters[1].pulses[1]"]);
}

#[test]
fn fields_cannot_be_given_by_position() {
    for fields in [
        r#"}, ["a"], {"#,
        r#""emitters": [[5]]"#,
        r#""emitters": [{"pulses": [[0, 100]]}]"#,
        r#""birth": [{"sphere": [2]}]"#,
        r#""update": [{"kill_inside": [{"plane": []}]}]"#,
        r#""update": [{"collide": {"solids": [{"sphere": [2]}]}}]"#,
        r#""sub_emitters": [["death", "1"]]}, {"#,
        r#""material": ["additive"]"#,
        r#""material": {"sheet": [2, 2]}"#,
        r#""material": {"blend": {"encoded": ["one", "one"]}}"#,
        r#""trail": [1]"#,
    ] {
        assert_says(refusal(system(fields)), "expected named fields, as in {");
    }
    assert_says(refusal(system(r#""birth": [{"velocity": [[0, 0], [1, 1]]}]"#)), "as `min` and `max`");
}

#[test]
fn a_wrong_shape_says_what_to_write() {
    let json = [
        (r#""birth": ["sphere"]"#, r#"write {"sphere": {}}, with any of center, radius, surface"#),
        (r#""update": [{"kill_inside": ["plane"]}]"#, r#"write {"plane": {}}"#),
        (r#""update": ["drag"]"#, r#"`drag` needs a value; write {"drag": …}"#),
        (r#""material": {"form": "stretched"}"#, r#"write {"stretched": …}"#),
        (r#""update": [{"spin": 90}]"#, r#"`spin` takes no value here; write just "spin""#),
        (r#""update": [{"advance": null}]"#, r#"write just "advance""#),
        (r#""update": [{}]"#, "expected one name"),
        (r#""update": [2]"#, "expected a name such as `gravity`"),
        (r#""update": {"drag": 2}"#, "expected a list in square brackets, but found an object"),
        (r#""update": [{"drag": [1, 2]}]"#, "expected a number, but found a list"),
        (r#""birth": [{"sphere": 2}]"#, r#"expected named fields, as in {"center": …}"#),
        (r#""material": {"texture": "art\smoke.png"}"#, "write / between folders"),
        (r#""material": {"texture": "art\tree.png"}"#, "write / between folders"),
    ];
    json.into_iter().for_each(|(fields, words)| assert_says(refusal(system(fields)), words));
    let ron = [
        ("birth: [sphere]", "sphere()"),
        ("birth: [sphere(2)]", "named fields, as in (center: …)"),
        ("update: [drag]", "drag(…)"),
        ("update: [drag(0,5)]", "found a list of 2; a decimal is written with a point"),
        ("update: [wind(drag: 0,5)]", "a decimal is written with a point"),
        ("update: [drag(O.5)]", "`O.5` is not a number"),
        ("birth: [size(1..2)]", "write a range as [1, 2]"),
        ("birth: [velocity((1, 2, e))]", "expected a number, but found the name `e`"),
        ("update: [spin(90)]", "takes no value here; write just spin"),
        ("birth: [gravity((0, 1))]", "`gravity` belongs in `update`"),
        (r#"material: (texture: "art\smoke.png")"#, "write / between folders"),
    ];
    ron.into_iter()
        .for_each(|(fields, words)| assert_says(refusal(format!("(version: 1, systems: [({fields})])")), words));
}
