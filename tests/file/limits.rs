//! Each documented limit gives a refusal, and not a long wait or a crash.

use crate::support::*;
use motes::file::{FileErrorKind, Loader};

#[track_caller]
fn assert_too_large(bytes: impl AsRef<[u8]>, words: &str) {
    let error = refusal(bytes);
    assert_says(&error, words);
    assert_eq!(error.kind(), FileErrorKind::TooLarge);
}

fn list(entry: &str, count: usize) -> String {
    vec![entry; count].join(",")
}

#[test]
fn file_size() {
    assert_too_large(vec![b' '; (16 << 20) + 1], "16777216 bytes in a file");
    assert_too_large(FIREWORKS.to_owned() + &" ".repeat(1 << 20), "1048576 bytes in a JSON or RON effect");
    assert_too_large(VERSION_1.to_owned() + &" ".repeat(1 << 20), "1048576 bytes in a JSON or RON effect");
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(1 << 30).unwrap();
    assert_says(Loader::new().load(file.path()).unwrap_err(), "16777216 bytes in a file");
}

#[test]
fn an_export_that_would_not_load_is_refused() {
    // Each `[0,0],` is saved as `(0, 0), `.
    let file = load(system(&format!(r#""birth": [{{"mesh": {{"vertices": [{}]}}}}]"#, list("[0,0]", 150_000))));
    let error = file.export("copy.ron").unwrap_err();
    assert_says(&error, "copy.ron: ");
    assert_eq!(error.kind(), FileErrorKind::TooLarge);
}

#[test]
fn capacity_and_list_lengths() {
    assert_too_large(system(r#""capacity": 3000000}, {"capacity": 3000000"#), "systems[1].capacity: 6000000 is past");
    assert_too_large(plist("maxParticles=1e9"), "maxParticles: 1000000000 is past");
    assert_too_large(format!("(version: 1, systems: [{}])", list("()", 65)), "64 systems");
    assert_too_large(system(&format!(r#""update": [{}]"#, list("\"advance\"", 65))), "64 entries");
    assert_too_large(system(&format!(r#""update": [{{"size_over_life": [{}]}}]"#, list("1", 17))), "limit of 16");
    load(system(&format!(r#""capacity": 4194304, "update": [{}]"#, list("\"advance\"", 64))));
}

#[test]
fn nesting() {
    let deep = |open: &str, close: &str, depth| open.repeat(depth) + &close.repeat(depth);
    assert_too_large(format!(r#"{{"maxParticles": 1, "a": {}}}"#, deep("[", "]", 100_000)), "nesting");
    assert_too_large(format!("(version: 1, systems: {})", deep("[", "]", 100_000)), "nesting");
    assert_too_large(format!("(version: 1, systems: {})", deep("(", ")", 100_000)), "nesting");
    assert_too_large(system(&format!(r#""birth": [{{"size": {}}}]"#, deep("[", "]", 100_000))), "nesting");
    assert_too_large(format!("<plist>{}</plist>", deep("<dict>", "</dict>", 100_000)), "XML tags");
    assert_eq!(refusal("<a>".repeat(1024)).kind(), FileErrorKind::Syntax, "the deepest XML allowed must fit the stack");
    let nested = (0..40).fold(plist::Value::from(1), |inner, _| vec![inner].into());
    assert_too_large(binary_plist(&nested), "nesting");
}

#[test]
fn data_that_expands() {
    let entities = r#"<!DOCTYPE plist [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><plist>&b;</plist>"#;
    assert_says(refusal(entities), "entities cannot be declared");
    // The writer stores equal strings once.
    let shared = binary_plist(&vec![plist::Value::from("a".repeat(1 << 20)); 20].into());
    assert!(shared.len() < 2 << 20);
    assert_too_large(shared, "bytes in a file");
    assert_too_large(plist(&format!("textureImageData={}", base64(&gzip(&vec![0; (64 << 20) + 1])))), "once inflated");
    assert_too_large(
        plist(&format!("textureImageData={}", base64(&png(4097, 1, [0; 4])))),
        "4097 is past the limit of 4096",
    );
}

#[test]
fn sub_emitter_cycles() {
    let feeding = |name, child| format!(r#"(name: "{name}", sub_emitters: [(on: death, system: "{child}")])"#);
    let effect = |systems: &[String]| format!("(version: 1, systems: [{}])", systems.join(","));
    assert_says(refusal(effect(&[feeding("a", "a")])), "cycle: `a` feeds `a`");
    let systems = [feeding("way in", "a"), feeding("a", "b"), feeding("b", "c"), feeding("c", "a")];
    assert_says(
        refusal(effect(&systems)),
        "systems[1].sub_emitters: sub-emitters form a cycle: `a` feeds `b` feeds `c` feeds `a`",
    );
}

#[test]
fn extreme_schedules_cost_bounded_work() {
    let emitters = r#"{"rate": 1e12}, {"pulses": [{"count": 4294967295}], "duration": 1e-30, "endless": true}"#;
    let file = load(system(&format!(
        r#""emitters": [{emitters}], "fixed_step": 1e-20, "sub_emitters": [{{"on": "birth", "system": "1", "count": 4294967295}}]}}, {{"#
    )));
    assert_eq!(run(&file, 2, 0.1).counters().alive, 2000);
}
