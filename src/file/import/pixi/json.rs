//! A JSON value that knows its place in the file.

use crate::file::error::Result;
use crate::file::import::context::Context;
use crate::file::import::key::Key;
use crate::file::import::number::{self, Uniform};
use crate::file::limits::SETTINGS;
use crate::file::text::document::Document;
use crate::piece::Data;
use glam::Vec2;

/// As in JavaScript, a missing value is like `null`.
#[derive(Clone)]
pub struct Json<'a> {
    document: &'a Document,
    path: String,
    data: &'a Data,
}

impl<'a> Json<'a> {
    pub fn root(document: &'a Document) -> Self {
        Self { document, path: String::new(), data: document.data() }
    }

    /// A missing value has the line of what would hold it.
    pub fn key(&self) -> Key {
        let ends = [self.path.len()].into_iter().chain(self.path.rmatch_indices(['.', '[']).map(|(at, _)| at));
        let line = ends.filter(|&end| end > 0).find_map(|end| self.document.line(&self.path[..end]));
        Key { path: self.path.clone(), line }
    }

    pub fn get(&self, name: &str) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        let data = self.data.field(name).unwrap_or(&Data::Null);
        Self { document: self.document, path: format!("{}{dot}{name}", self.path), data }
    }

    pub fn given(self) -> Option<Self> {
        (*self.data != Data::Null).then_some(self)
    }

    pub fn is_object(&self) -> bool {
        matches!(self.data, Data::Record(_))
    }

    pub fn is_array(&self) -> bool {
        matches!(self.data, Data::List(_))
    }

    /// Checks that it is an object, and warns of the keys that are not among the words of `known`.
    pub fn with_keys(self, known: &str, context: &mut Context<'_>) -> Result<Self> {
        if !self.is_object() && *self.data != Data::Null {
            return Err(self.key().syntax("expected an object"));
        }
        SETTINGS.check(self.data.fields().len()).map_err(|error| self.key().locate(error))?;
        // People use keys as comments.
        let is_known =
            |name: &str| name.starts_with("//") || name == "$schema" || known.split(' ').any(|it| it == name);
        for (name, _) in self.data.fields().iter().filter(|(name, _)| !is_known(name)) {
            let warning = || self.get(name).key().invalid("this key is unknown, and is ignored");
            context.add_warning(|| warning().suggesting(name, known.split(' ')));
        }
        Ok(self)
    }

    pub fn items(&self) -> Result<Vec<Self>> {
        if !self.is_array() && *self.data != Data::Null {
            return Err(self.key().syntax("expected an array"));
        }
        SETTINGS.check(self.data.items().len()).map_err(|error| self.key().locate(error))?;
        let item = |(index, data)| Self { document: self.document, path: format!("{}[{index}]", self.path), data };
        Ok(self.data.items().iter().enumerate().map(item).collect())
    }

    pub fn number_or(&self, default: f32) -> Result<f32> {
        let number = match self.data {
            Data::Null => Ok(default),
            Data::Number(number) => number::parse(&format!("{number:?}")),
            // Forms in web editors save numbers as text.
            Data::Text(text) => number::parse(text.trim()),
            _ => return Err(self.key().syntax("expected a number")),
        };
        number.map_err(|error| self.key().locate(error))
    }

    pub fn number(&self) -> Result<f32> {
        if *self.data == Data::Null { Err(self.key().syntax("it is missing")) } else { self.number_or(0.0) }
    }

    pub fn flag(&self) -> Result<bool> {
        if let Data::Flag(flag) = *self.data { Ok(flag) } else { Ok(self.number_or(0.0)? != 0.0) }
    }

    /// A missing text is empty.
    pub fn text(&self) -> Result<&'a str> {
        match self.data {
            Data::Null => Ok(""),
            Data::Text(text) => Ok(text.trim()),
            _ => Err(self.key().syntax("expected a string")),
        }
    }

    /// The range between two of its keys, which are 0 if they are missing.
    pub fn range(&self, first: &str, second: &str) -> Result<Uniform> {
        Ok(Uniform::new(self.get(first).number_or(0.0)?, self.get(second).number_or(0.0)?))
    }

    /// Its `x` and its `y`.
    pub fn point(&self) -> Result<Vec2> {
        Ok(Vec2::new(self.get("x").number_or(0.0)?, self.get("y").number_or(0.0)?))
    }
}
