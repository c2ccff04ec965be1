//! The JSON Schema of the format, from the descriptions.

use super::format::parameter::Reference;
use super::registry::registry::Registry;
use super::shape::checker::is_scalar;
use super::shape::switched_off::SWITCHED_OFF;
use super::text::print::print;
use super::text::syntax::Syntax;
use crate::piece::{Argument, Data, Description, Field, Kind, Limit, Notation, Policy, Unit};
use std::collections::BTreeMap;

impl Registry {
    /// The JSON Schema of the files that use these names. An editor completes and checks a file with it.
    pub fn schema(&self) -> String {
        let mut writer = Writer { registry: self, definitions: BTreeMap::new() };
        let mut schema =
            vec![("$schema", "https://json-schema.org/draft/2020-12/schema".into()), ("title", "Effect".into())];
        schema.extend(writer.record(&self.describe_effect(), false));
        schema.push(("$defs", Data::Record(writer.definitions.into_iter().collect())));
        print(&Data::record(schema), Syntax::Json)
    }
}

type Schema = Vec<(&'static str, Data)>;

struct Writer<'a> {
    registry: &'a Registry,
    definitions: BTreeMap<String, Data>,
}

impl Writer<'_> {
    /// `is_bound` says whether a named parameter can stand for the value.
    fn kind(&mut self, kind: &Kind, is_bound: bool) -> Schema {
        match kind {
            Kind::Text | Kind::Grid(_) => of_type("string"),
            Kind::Count => [of_type("integer"), vec![("minimum", 0u32.into())]].concat(),
            Kind::Flag if !is_bound => of_type("boolean"),
            Kind::Number if !is_bound => of_type("number"),
            Kind::List(item) => {
                let item = switchable(self.kind(item, is_bound), item);
                [of_type("array"), vec![("items", Data::record(item))]].concat()
            }
            Kind::Tuple(kinds) => tuple(kinds.iter().map(|kind| self.kind(kind, is_bound)).collect()),
            _ => {
                let name = format!("{}{}", name_of(kind), if is_bound { "_in_piece" } else { "" });
                // A piece can hold a piece, so the name is reserved first.
                if !self.definitions.contains_key(&name) {
                    self.definitions.insert(name.clone(), Data::Null);
                    let schema = Data::record(self.define(kind, is_bound));
                    self.definitions.insert(name.clone(), schema);
                }
                vec![("$ref", Data::Text(format!("#/$defs/{name}")))]
            }
        }
    }

    fn define(&mut self, kind: &Kind, is_bound: bool) -> Schema {
        let number = self.number(kind, is_bound);
        let numbers = |count| tuple(vec![number.clone(); count]);
        let mut options = match kind {
            Kind::Record(description) => return self.record(description, is_bound),
            Kind::Choice(_, choices) => return any_of(choices.iter().map(|it| self.choice(it, is_bound)).collect()),
            &Kind::Piece(policy) => {
                let registry = self.registry;
                return any_of(
                    registry.pieces(policy).map(|piece| self.choice(piece, piece.takes_parameters)).collect(),
                );
            }
            Kind::Spread(inner) => return self.varied(inner, is_bound),
            Kind::Curve(inner) => return self.curve(inner, is_bound),
            Kind::FlatVector => vec![numbers(2)],
            Kind::Vector => vec![numbers(2), numbers(3)],
            Kind::Rotation => vec![of_type("number"), numbers(3)],
            Kind::Color => {
                let hex = [of_type("string"), vec![("pattern", "^#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?$".into())]].concat();
                vec![hex, numbers(3), numbers(4)]
            }
            other => vec![self.kind(other, false)],
        };
        if is_bound {
            let reference = any_of(vec![of_type("string"), self.kind(&Reference::kind(), false)]);
            options.push(object(vec![("param", reference, true)]));
        }
        any_of(options)
    }

    /// The schema of a component of `kind`.
    fn number(&mut self, kind: &Kind, is_bound: bool) -> Schema {
        self.kind(&Kind::Number, is_bound && !matches!(kind, Kind::Number))
    }

    fn varied(&mut self, kind: &Kind, is_bound: bool) -> Schema {
        let one = self.kind(kind, is_bound);
        let pair = |first, second| object(vec![(first, one.clone(), true), (second, one.clone(), true)]);
        if is_scalar(kind) {
            any_of(vec![one.clone(), tuple(vec![one.clone(); 2])])
        } else {
            any_of(vec![one.clone(), pair("min", "max"), pair("from", "to")])
        }
    }

    fn curve(&mut self, kind: &Kind, is_bound: bool) -> Schema {
        let value = self.kind(kind, is_bound);
        let key = tuple(vec![self.kind(&Kind::Number, is_bound), value.clone()]);
        let limits = [("minItems", 1u32.into()), ("maxItems", 16u32.into())];
        let list = |item| [of_type("array"), vec![("items", Data::record(item))], limits.to_vec()].concat();
        let keys = any_of(vec![list(value), list(key)]);
        any_of(vec![keys.clone(), object(vec![("smooth", keys.clone(), true)]), object(vec![("stepped", keys, true)])])
    }

    fn choice(&mut self, choice: &Description, is_bound: bool) -> Schema {
        let schema = match choice.notation {
            Notation::Name => vec![("const", choice.name.as_str().into())],
            Notation::Wrapped => object(vec![(&choice.name, self.field(&choice.fields[0], is_bound), true)]),
            Notation::Call => object(vec![(&choice.name, self.fields(choice, is_bound), true)]),
        };
        [documented(&choice.doc), schema].concat()
    }

    fn record(&mut self, record: &Description, is_bound: bool) -> Schema {
        [documented(&record.doc), self.fields(record, is_bound)].concat()
    }

    fn fields(&mut self, holder: &Description, is_bound: bool) -> Schema {
        let field = |field: &Field| {
            let is_bound = is_bound || field.takes_parameters;
            (field.name, self.field(field, is_bound), field.default.is_none())
        };
        object(holder.fields.iter().map(field).collect())
    }

    fn field(&mut self, field: &Field, is_bound: bool) -> Schema {
        let mut schema = self.kind(&field.kind, is_bound && !matches!(field.kind, Kind::Piece(_)));
        if matches!(field.kind, Kind::Number | Kind::Count | Kind::Spread(_)) {
            let in_unit = |end: f32| if field.unit == Unit::Degrees { end.to_degrees() } else { end };
            let (min, max) = field.limit.ends();
            let lowest = if field.limit == Limit::Positive { "exclusiveMinimum" } else { "minimum" };
            for (keyword, end) in [(lowest, min), ("maximum", max)].into_iter().filter(|(_, end)| end.is_finite()) {
                schema.retain(|(other, _)| *other != keyword);
                schema.push((keyword, in_unit(end).into()));
            }
        }
        if matches!(field.kind, Kind::Record(_)) {
            schema = switchable(schema, &field.kind);
        }
        match &field.default {
            Some(Data::Null) => schema = any_of(vec![schema, of_type("null")]),
            Some(default) => schema.push(("default", default.clone())),
            None => {}
        }
        [documented(&field.doc), schema].concat()
    }
}

/// The name of a kind among the definitions.
fn name_of(kind: &Kind) -> String {
    match kind {
        Kind::Spread(kind) => format!("varied_{}", name_of(kind)),
        Kind::Curve(kind) => format!("{}_curve", name_of(kind)),
        Kind::Record(description) => description.name.clone(),
        Kind::Choice(name, _) => (*name).into(),
        Kind::Piece(Policy::Birth) => "birth_piece".into(),
        Kind::Piece(Policy::Update) => "update_piece".into(),
        plain => format!("{plain:?}").to_lowercase(),
    }
}

/// Lets a record, a choice or a piece be switched off.
fn switchable(schema: Schema, kind: &Kind) -> Schema {
    match kind {
        Kind::Record(_) | Kind::Choice(..) | Kind::Piece(_) => {
            any_of(vec![schema.clone(), object(vec![(SWITCHED_OFF, schema, true)])])
        }
        _ => schema,
    }
}

fn of_type(name: &str) -> Schema {
    vec![("type", name.into())]
}

fn documented(doc: &str) -> Schema {
    Vec::from_iter((!doc.is_empty()).then(|| ("description", doc.into())))
}

fn any_of(options: Vec<Schema>) -> Schema {
    vec![("anyOf", Data::List(options.into_iter().map(Data::record).collect()))]
}

fn tuple(items: Vec<Schema>) -> Schema {
    let count = Data::from(items.len() as u32);
    let items = Data::List(items.into_iter().map(Data::record).collect());
    [of_type("array"), vec![("prefixItems", items), ("minItems", count.clone()), ("maxItems", count)]].concat()
}

/// Each property has its name, its schema, and whether it is required.
fn object(properties: Vec<(&str, Schema, bool)>) -> Schema {
    let required = Vec::from_iter(properties.iter().filter(|property| property.2).map(|property| property.0.into()));
    let properties = Data::record(properties.into_iter().map(|(name, schema, _)| (name, Data::record(schema))));
    let mut schema =
        [of_type("object"), vec![("properties", properties), ("additionalProperties", false.into())]].concat();
    schema.extend((!required.is_empty()).then_some(("required", Data::List(required))));
    schema
}
