//! `docs/pieces.md` is written from the descriptions of the stock pieces.

use motes::file::Registry;
use motes::piece::{Data, Description, Field, Kind, Limit, Notation, Policy, Unit};

const PATH: &str = "docs/pieces.md";

const INTRODUCTION: &str = "# Pieces

These are the stock pieces of an [effect file](file-format.md), which says how each kind of value is written.
[Affectors](affectors.md) has the formulas, and [the names that differ in Rust](affectors.md#names-in-files). A field in bold is required. A piece with one unnamed value is written as
`drag(2)`, one with fields as `sphere(radius: 2)`, and one with none as `advance`. Names marked ² need version 2.

This page is written from the pieces' own descriptions: `UPDATE_DOCS=1 cargo test --features file --test file manual`.
";

const GENERIC: &str = "
## For each part

Every named part has these pieces, if its type of value allows. They are shown for `size`, and take values of the
part's own type. The stock parts are in the second table.
";

#[test]
fn the_page_of_pieces_is_up_to_date() {
    let page = page(&Registry::new());
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(PATH, &page).unwrap();
    }
    let saved = std::fs::read_to_string(PATH).unwrap().replace("\r\n", "\n");
    assert!(saved == page, "{PATH} is out of date: its first lines say how to write it again");
}

fn page(registry: &Registry) -> String {
    let of_part =
        |policy, part: Option<&'static str>| registry.pieces(policy).filter(move |it| it.part.as_deref() == part);
    let mut choices = Vec::new();
    let mut page = INTRODUCTION.to_owned();
    for policy in [Policy::Birth, Policy::Update] {
        page += &format!("\n## {policy:?}\n{}", table("Piece", of_part(policy, None), &mut choices));
    }
    page += GENERIC;
    for policy in [Policy::Birth, Policy::Update] {
        page += &table(&format!("{policy:?}"), of_part(policy, Some("size")), &mut choices);
    }
    page += "\n| Part | Value | Pieces |\n|---|---|---|\n";
    let all = || registry.pieces(Policy::Birth).chain(registry.pieces(Policy::Update));
    for setter in registry.pieces(Policy::Birth).filter(|it| it.part.as_ref() == Some(&it.name)) {
        let family = all().filter(|it| it.part == setter.part);
        let names = Vec::from_iter(family.map(|it| format!("`{}`{}", it.name, mark(it.since))));
        page += &format!("| `{}` | {} | {} |\n", setter.name, facts(&setter.fields[0]), names.join(", "));
    }
    for (name, options) in choices {
        page += &format!("\n## A {name}\n{}", table("Name", options.iter(), &mut Vec::new()));
    }
    page
}

type Choices = Vec<(&'static str, Vec<Description>)>;

/// It adds the choices that its fields use to `choices`.
fn table<'a>(title: &str, pieces: impl Iterator<Item = &'a Description>, choices: &mut Choices) -> String {
    let mut table = format!("\n| {title} | Effect | Values |\n|---|---|---|\n");
    for piece in pieces {
        let fields = Vec::from_iter(piece.fields.iter().map(|it| field(it, piece.notation)));
        table += &format!("| `{}`{} | {} | {} |\n", piece.name, mark(piece.since), piece.doc, fields.join("<br>"));
        for field in &piece.fields {
            let kind = if let Kind::List(kind) = &field.kind { kind } else { &field.kind };
            if let Kind::Choice(name, options) = kind
                && choices.iter().all(|known| known.0 != *name)
            {
                choices.push((name, options.clone()));
            }
        }
    }
    table
}

fn mark(since: u32) -> &'static str {
    if since > 1 { " ²" } else { "" }
}

fn field(field: &Field, shape: Notation) -> String {
    let name = match (shape, &field.default) {
        (Notation::Wrapped, _) => return facts(field),
        (_, None) => format!("**`{}`**", field.name),
        (_, Some(_)) => format!("`{}`", field.name),
    };
    format!("{name}{} ({}): {}", mark(field.since), facts(field), field.doc)
}

fn facts(field: &Field) -> String {
    let unit = match field.unit {
        Unit::Seconds => Some("seconds".into()),
        Unit::Degrees => Some("degrees".into()),
        _ => None,
    };
    let limit = match field.limit {
        Limit::NonNegative => Some("0 or more".into()),
        Limit::Positive => Some("above 0".into()),
        Limit::Fraction => Some("0 to 1".into()),
        Limit::HalfTurn => Some("0 to 180".into()),
        Limit::Range { words, .. } => Some(words.into()),
        _ => None,
    };
    let default = field.default.as_ref().filter(|&it| *it != Data::Null).map(|it| format!("default {}", value(it)));
    Vec::from_iter([Some(kind(&field.kind)), unit, limit, default].into_iter().flatten()).join(", ")
}

fn kind(of: &Kind) -> String {
    match of {
        Kind::Count => "whole number".into(),
        Kind::Color => "colour".into(),
        Kind::Spread(inner) => format!("varied {}", kind(inner)),
        Kind::Curve(inner) => format!("curve of {}s", kind(inner)),
        Kind::List(inner) => format!("list of {}s", kind(inner)),
        Kind::Tuple(kinds) => if kinds.len() == 3 { "triple" } else { "pair" }.into(),
        Kind::FlatVector => "[x, y]".into(),
        Kind::Rotation => "turn".into(),
        Kind::Grid(inner) => format!("grid of {}s", kind(inner)),
        Kind::Choice(name, _) => format!("[{name}](#a-{name})"),
        Kind::Piece(_) => "piece".into(),
        plain => format!("{plain:?}").to_lowercase(),
    }
}

fn value(data: &Data) -> String {
    match data {
        Data::Flag(flag) => flag.to_string(),
        Data::Number(number) => number.to_string(),
        Data::Name(name) => name.clone(),
        _ => format!("[{}]", Vec::from_iter(data.items().iter().map(value)).join(", ")),
    }
}
