//! The values that new fields and entries start with.

use super::format::Format;
use super::spelling;
use motes::file::Document;
use motes::piece::{Data, Description, Field, Kind, Limit, Notation, Policy, Referent, Unit};
use std::sync::LazyLock;

/// Values that show something at once. Anything that is not in there gets one from its description.
static STARTERS: LazyLock<Document> =
    LazyLock::new(|| Document::parse(include_str!("starters.ron")).expect("the tests read it"));

/// A value for a field, or for an entry of its list, that is within its limit.
pub fn value(kind: &Kind, field: &Field) -> Data {
    match kind {
        Kind::Flag => true.into(),
        Kind::Count => Data::Number(number(field).ceil().into()),
        Kind::Number => number(field).into(),
        Kind::Text if field.refers_to == Some(Referent::Image) => "textures/clouds.png".into(),
        Kind::Text if field.refers_to == Some(Referent::Part) => "color".into(),
        Kind::Grid(_) => "grid.vf".into(),
        Kind::FlatVector => [number(field); 2].into(),
        Kind::Vector => vector(field).into(),
        Kind::Rotation => 0u32.into(),
        Kind::Color => "#ffffff".into(),
        Kind::Spread(kind) => value(kind, field),
        Kind::Curve(kind) if matches!(**kind, Kind::Color) => Data::List(vec!["#ffffff".into(), "#ffffff00".into()]),
        Kind::Curve(kind) => Data::List(vec![value(kind, field); 2]),
        Kind::List(kind) => Data::List(vec![value(kind, field)]),
        Kind::Tuple(kinds) => Data::Tuple(kinds.iter().map(|kind| value(kind, field)).collect()),
        Kind::Record(record) => {
            let template = templates(&record.name).first().map(|(_, data)| data.clone());
            template.or_else(|| starter("records", &record.name)).unwrap_or_else(|| Data::record(required(record)))
        }
        Kind::Choice(_, choices) => choice(kind, &choices[0]),
        &Kind::Piece(policy) => starters(list_of(policy))[0].clone(),
        _ => "".into(),
    }
}

/// A value for a field that has none.
pub fn field(field: &Field) -> Data {
    let is_stock = |data: &Data| std::mem::discriminant(&value(&field.kind, field)) == std::mem::discriminant(data);
    starter("fields", field.name).filter(is_stock).unwrap_or_else(|| value(&field.kind, field))
}

/// One of the names of a choice or a piece, with its values.
pub fn choice(kind: &Kind, choice: &Description) -> Data {
    let list = if let &Kind::Piece(policy) = kind { list_of(policy) } else { "choices" };
    let plain = match (choice.notation, choice.fields.first()) {
        (Notation::Wrapped, Some(only)) => Data::wrapped(&choice.name, value(&only.kind, only)),
        (Notation::Call, _) => Data::call(&choice.name, required(choice)),
        _ => Data::name(&choice.name),
    };
    // A game may have given a stock name to something else.
    let fits = |starter: &&Data| {
        let has_fields = starter.fields().iter().all(|(key, _)| choice.fields.iter().any(|field| field.name == key));
        starter.as_name() == plain.as_name()
            && std::mem::discriminant(*starter) == std::mem::discriminant(&plain)
            && has_fields
    };
    starters(list).iter().find(fits).cloned().unwrap_or(plain)
}

/// Where a new piece belongs: a force before `advance`, a collider after it, and a shape before the velocity.
pub fn position(policy: Policy, name: &str, pieces: &[Data]) -> usize {
    let rank = |name: &str| starters(list_of(policy)).iter().position(|starter| starter.as_name() == Some(name));
    let comes_later = |piece: &Data| {
        let piece = spelling::inside_switch(piece).unwrap_or(piece);
        spelling::named(piece)
            .and_then(|(other, _)| rank(other))
            .zip(rank(name))
            .is_some_and(|(other, own)| other > own)
    };
    pieces.iter().position(comes_later).unwrap_or(pieces.len())
}

/// The ways in which a record of this name can start, if it has several.
pub fn templates(record: &str) -> &'static [(String, Data)] {
    STARTERS.data().field("templates").and_then(|all| all.field(record)).map(Data::fields).unwrap_or_default()
}

/// A new entry of a list. `name` is that of a choice, a piece or a template.
pub fn entry(format: &Format, kind: &Kind, field: &Field, name: Option<&str>) -> Data {
    let templates = if let Kind::Record(record) = kind { templates(&record.name) } else { &[] };
    let template = templates.iter().find(|(own, _)| Some(&**own) == name).map(|(_, data)| data.clone());
    let chosen = format.choices(kind).into_iter().find(|choice| Some(&*choice.name) == name);
    template.or(chosen.map(|chosen| choice(kind, chosen))).unwrap_or_else(|| value(kind, field))
}

/// A system for a sub-emitter to feed.
pub fn child_system() -> Data {
    starter("records", "child_system").unwrap_or_default()
}

fn starter(group: &str, name: &str) -> Option<Data> {
    STARTERS.data().field(group)?.field(name).cloned()
}

fn starters(list: &str) -> &'static [Data] {
    STARTERS.data().field(list).map(Data::items).unwrap_or_default()
}

fn list_of(policy: Policy) -> &'static str {
    if policy == Policy::Birth { "birth" } else { "update" }
}

fn required(holder: &Description) -> impl Iterator<Item = (&'static str, Data)> {
    holder.fields.iter().filter(|field| field.default.is_none()).map(|field| (field.name, value(&field.kind, field)))
}

fn number(field: &Field) -> f32 {
    let (min, max) = field.limit.ends();
    match (field.unit, field.limit) {
        (Unit::Degrees, _) => 45f32.to_radians().clamp(min, max).to_degrees().round(),
        (_, Limit::Fraction) => 0.5,
        _ => 1f32.clamp(min, max),
    }
}

fn vector(field: &Field) -> [f32; 3] {
    match (field.unit, field.limit) {
        (Unit::Position | Unit::Anchored, _) => [0.0; 3],
        (Unit::Plain | Unit::Degrees, Limit::Any) | (_, Limit::Direction) => [0.0, number(field), 0.0],
        _ => [number(field); 3],
    }
}
