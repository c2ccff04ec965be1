//! Random values, damage and edits, checked against other parsers and against plain data.

use super::{JSON, RON, data};
use motes::file::{Document, Syntax};
use motes::piece::Data;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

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
                    document.move_entry(&path[1..], index, second.index(length))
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
