//! Named parameters, and the values that stand for them.

use super::format::{Format, Node};
use super::{path, spelling};
use motes::file::Document;
use motes::piece::{Data, Kind};
use std::ops::RangeInclusive;

/// A parameter that the file declares.
pub struct Declared {
    pub name: String,
    /// `number`, `vector`, `color` or `flag`.
    pub sort: String,
    pub default: Data,
}

/// A use of a parameter: `param("fuel")`, or `param(name: "fuel", times: 2)`.
#[derive(Clone, PartialEq)]
pub struct Binding {
    pub name: String,
    pub times: f64,
    pub plus: f64,
}

pub fn declared(format: &Format, document: &Document) -> Vec<Declared> {
    let read = |data| {
        let (sort, body) = spelling::named(data)?;
        let name = body.field("name")?.as_word()?.into();
        Some(Declared { name, sort: sort.into(), default: body.field("default")?.clone() })
    };
    format.entries(document, "parameters").iter().filter_map(|entry| read(entry.data)).collect()
}

/// The range of a number that has both ends.
pub fn range(entry: &Node<'_>) -> Option<RangeInclusive<f32>> {
    let body = spelling::after(entry.data, "number")?;
    let range = spelling::number_field(body, "min")? as f32..=spelling::number_field(body, "max")? as f32;
    (!range.is_empty()).then_some(range)
}

/// The sort of parameter that can stand for a kind of value.
pub fn sort_for(kind: &Kind) -> Option<&'static str> {
    match kind {
        Kind::Number | Kind::Rotation => Some("number"),
        Kind::Vector | Kind::FlatVector => Some("vector"),
        Kind::Color => Some("color"),
        Kind::Flag => Some("flag"),
        _ => None,
    }
}

/// The path and the binding of each use of a parameter in `data`, which is at `path`.
pub fn uses(data: &Data, path: &str, name: &str) -> Vec<(String, Binding)> {
    if let Some(binding) = Binding::read(data) {
        return Vec::from_iter((binding.name == name).then(|| (path.into(), binding)));
    }
    let path = data.as_name().map_or(path.into(), |own| path::field(path, own));
    let items = data.items().iter().enumerate().map(|(index, item)| (item, path::entry(&path, index)));
    let fields = data.fields().iter().map(|(key, value)| (value, path::field(&path, key)));
    let wrapped = if let Data::Wrapped(_, value) = data { Some((&**value, path.clone())) } else { None };
    items.chain(fields).chain(wrapped).flat_map(|(inner, path)| uses(inner, &path, name)).collect()
}

impl Binding {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), times: 1.0, plus: 0.0 }
    }

    pub fn read(data: &Data) -> Option<Self> {
        let body = spelling::after(data, "param")?;
        Some(Self {
            name: body.field("name").unwrap_or(body).as_word()?.into(),
            times: spelling::number_field(body, "times").unwrap_or(1.0),
            plus: spelling::number_field(body, "plus").unwrap_or(0.0),
        })
    }

    /// Whether a value, or a component of it, is a parameter.
    pub fn is_in(data: &Data) -> bool {
        data.items().iter().chain([data]).any(|data| Self::read(data).is_some())
    }

    pub fn to_data(&self) -> Data {
        let mut fields = vec![("name", self.name.as_str().into())];
        fields.extend((self.times != 1.0).then_some(("times", Data::Number(self.times))));
        fields.extend((self.plus != 0.0).then_some(("plus", Data::Number(self.plus))));
        if fields.len() == 1 { Data::wrapped("param", self.name.as_str()) } else { Data::call("param", fields) }
    }

    /// What it stands for while its parameter has the default.
    pub fn value(&self, declared: &[Declared]) -> Option<Data> {
        declared.iter().find(|parameter| parameter.name == self.name).map(|parameter| self.scaled(&parameter.default))
    }

    fn scaled(&self, data: &Data) -> Data {
        match data {
            Data::Number(number) => ((number * self.times + self.plus) as f32).into(),
            Data::List(items) | Data::Tuple(items) => Data::Tuple(items.iter().map(|item| self.scaled(item)).collect()),
            other => other.clone(),
        }
    }
}
