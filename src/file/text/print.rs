//! Writing values as JSON or RON.

use super::literals::{quoted, write_number, write_string};
use super::names::{write_key, write_name};
use super::syntax::Syntax::{self, Json, Ron};
use super::tree::Shape;
use crate::file::error::{FileError, Result};
use crate::piece::Data;

/// A system's lists are this deep, and each of their entries is written on one line.
pub(super) const UNFOLDED_LEVELS: usize = 4;

/// A whole document, with its outer levels indented.
///
/// What the syntax cannot hold is written as the nearest thing that parses.
/// In JSON, NaN is `null` and infinity is `1e39`. In RON, a name that is no identifier is written as in JSON.
pub(crate) fn print(data: &Data, syntax: Syntax) -> String {
    Printer::new(syntax).value(data, Fold { levels: UNFOLDED_LEVELS, indentation: "" }) + "\n"
}

/// Refuses what would be written as something else.
pub(super) fn check_writable(data: &Data, syntax: Syntax) -> Result<()> {
    match (data, syntax) {
        (Data::Number(number), Json) if !number.is_finite() => {
            return Err(FileError::invalid(format!("JSON cannot hold the number {number}")));
        }
        (Data::Name(name) | Data::Wrapped(name, _), Ron) => check_identifier(name)?,
        (Data::Call(name, fields), Ron) => {
            check_identifier(name)?;
            fields.iter().try_for_each(|(key, _)| check_identifier(key))?;
        }
        _ => {}
    }
    let wrapped = if let Data::Wrapped(_, value) = data { Some(&**value) } else { None };
    let fields = data.fields().iter().map(|(_, value)| value);
    data.items().iter().chain(fields).chain(wrapped).try_for_each(|value| check_writable(value, syntax))
}

pub(super) fn check_identifier(name: &str) -> Result<()> {
    let cause = || format!("{} cannot be a name in RON; use letters, digits and underscores", quoted(name));
    write_key(name).map(drop).ok_or_else(|| FileError::invalid(cause()))
}

/// How much of a value is spread over lines.
#[derive(Clone, Copy)]
pub(super) struct Fold<'a> {
    /// The number of levels whose entries each get a line.
    pub levels: usize,
    /// That of the line on which the value starts.
    pub indentation: &'a str,
}

pub(super) const ONE_LINE: Fold = Fold { levels: 0, indentation: "" };

/// The habits of a document.
#[derive(Clone, Copy)]
pub(super) struct Printer<'a> {
    pub syntax: Syntax,
    pub line_end: &'a str,
    /// One level of indentation.
    pub indent: &'a str,
    /// Whether a last entry on a line of its own has a comma.
    pub trailing_comma: bool,
}

impl Printer<'_> {
    pub fn new(syntax: Syntax) -> Self {
        Self {
            syntax,
            line_end: "\n",
            indent: if syntax == Json { "  " } else { "    " },
            trailing_comma: syntax == Ron,
        }
    }

    pub fn value(&self, data: &Data, fold: Fold) -> String {
        match data {
            Data::Null => if self.syntax == Json { "null" } else { "None" }.into(),
            Data::Flag(flag) => flag.to_string(),
            Data::Number(number) => write_number(*number, self.syntax),
            Data::Text(text) => write_string(text, self.syntax),
            Data::Tuple(items) if self.syntax == Ron => self.items(Shape::Tuple, items, ONE_LINE),
            Data::Tuple(items) => self.items(Shape::List, items, ONE_LINE),
            Data::List(items) => self.items(Shape::List, items, fold),
            Data::Record(fields) => self.fields(fields, fold),
            Data::Name(name) => self.name(name, false).unwrap_or_else(|| write_string(name, self.syntax)),
            Data::Wrapped(name, value) => self.wrapped(name, self.value(value, ONE_LINE)),
            Data::Call(name, fields) => match (self.name(name, true), self.fields(fields, ONE_LINE)) {
                (Some(name), fields) if fields.starts_with('(') => name + &fields,
                (_, fields) => self.wrapped(name, fields),
            },
        }
    }

    /// An entry with no comma. The key is used only if the shape has keys.
    pub fn entry(&self, shape: Shape, key: &str, value: &Data, fold: Fold) -> String {
        let value = self.value(value, fold);
        match shape {
            Shape::List | Shape::Tuple => value,
            Shape::Struct => format!("{}: {value}", write_key(key).unwrap_or_default()),
            Shape::Map => format!("{}: {value}", write_string(key, self.syntax)),
        }
    }

    fn name(&self, name: &str, has_fields: bool) -> Option<String> {
        write_name(name, has_fields).filter(|_| self.syntax == Ron)
    }

    fn wrapped(&self, name: &str, value: String) -> String {
        match self.name(name, false) {
            Some(name) => format!("{name}({value})"),
            None => format!("{{{}: {value}}}", write_string(name, self.syntax)),
        }
    }

    fn items(&self, shape: Shape, items: &[Data], fold: Fold) -> String {
        self.group(shape, items.iter().map(|item| ("", item)), fold)
    }

    fn fields(&self, fields: &[(String, Data)], fold: Fold) -> String {
        let is_struct = self.syntax == Ron && fields.iter().all(|(key, _)| write_key(key).is_some());
        let shape = if is_struct { Shape::Struct } else { Shape::Map };
        self.group(shape, fields.iter().map(|(key, value)| (key.as_str(), value)), fold)
    }

    fn group<'d>(&self, shape: Shape, entries: impl Iterator<Item = (&'d str, &'d Data)>, fold: Fold) -> String {
        let (open, close) = shape.brackets();
        let indentation = if fold.levels > 0 { format!("{}{}", fold.indentation, self.indent) } else { String::new() };
        let inner = Fold { levels: fold.levels.saturating_sub(1), indentation: &indentation };
        let entries = Vec::from_iter(entries.map(|(key, value)| self.entry(shape, key, value, inner)));
        if fold.levels == 0 || entries.is_empty() {
            return format!("{open}{}{close}", entries.join(", "));
        }
        let new_line = format!("{}{indentation}", self.line_end);
        let entries = entries.join(&format!(",{new_line}"));
        let comma = if self.trailing_comma { "," } else { "" };
        format!("{open}{new_line}{entries}{comma}{}{}{close}", self.line_end, fold.indentation)
    }
}
