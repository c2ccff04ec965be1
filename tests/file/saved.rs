//! Files as people really save them.

use crate::support::*;
use motes::file::EffectFile;

#[test]
fn marks_encodings_and_line_ends_change_nothing() {
    for text in [VERSION_1, FIREWORKS, PEX, PLIST] {
        let marked = format!("\u{feff}{text}");
        let variants = [
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.replace("UTF-8", "UTF-16").encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into_bytes(),
            text.replace('\n', "\r\n").into_bytes(),
            format!("\n  {text}\n\n").into_bytes(),
        ];
        variants.iter().for_each(|bytes| assert_eq!(load(bytes).to_json(), load(text).to_json()));
    }
}

#[test]
fn key_order_changes_nothing() {
    let sorted = serde_json::from_str::<serde_json::Value>(VERSION_1).unwrap().to_string();
    assert!(sorted.ends_with(r#""version":1}"#));
    assert_eq!(load(sorted).to_json(), load(VERSION_1).to_json());

    let mut lines = Vec::from_iter(PEX.lines());
    let last = lines.len() - 1;
    lines[2..last].reverse();
    assert_eq!(load(lines.join("\n")).to_json(), load(PEX).to_json());
}

#[test]
fn a_count_may_have_a_decimal_point() {
    let text = r#"{"version": 1.0, "systems": [{"capacity": 5e2, "emitters": [{"pulses": [{"count": 3.0}]}]}]}"#;
    assert_eq!(load(text).to_json(), load(text.replace(".0", "").replace("5e2", "500")).to_json());
    assert_says(refusal(text.replace("3.0", "3.5")), "3.5 is not a whole number");
    assert_says(refusal(text.replace("5e2", "-1")), "-1 is not a whole number");
}

#[test]
fn names_change_nothing() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("mes effets spéciaux");
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(folder.join("é t.png"), png(1, 1, [9; 4])).unwrap();
    for name in ["Feu d'été.PEX", "no extension", "really a pex.json"] {
        std::fs::write(folder.join(name), pex("", "<texture name='é t.png'/>")).unwrap();
        assert_says(EffectFile::load(folder.join(name)).unwrap().to_json(), r#""texture": "é t.png""#);
    }
}

#[test]
fn a_legacy_encoding_is_refused_at_its_line() {
    let latin_1 = Vec::from_iter(PEX.chars().map(|letter| letter as u8));
    assert_says(refusal(latin_1), "line 3: this is not UTF-8 or UTF-16 text");
}
