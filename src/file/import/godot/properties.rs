//! The typed values of a node or a resource. Reading a key marks it as used, so that the rest can be reported.

use super::text::{self, Property, Section};
use crate::file::error::{FileError, Result};
use crate::file::import::key::Key;
use crate::file::import::number;
use glam::{Vec3, Vec4};
use std::collections::BTreeMap;
use std::rc::Rc;

pub struct File {
    /// It is empty for the effect's own file.
    pub name: String,
    pub sections: Vec<Section>,
    /// The index of each section, by its kind and its id.
    ids: BTreeMap<(String, String), usize>,
}

impl File {
    pub fn read(name: &str, text: &str) -> Result<Rc<Self>> {
        let sections = text::read(text)?;
        let (format, line) = sections.first().map_or(("", 1), |header| (header.attribute("format"), header.line));
        let refusal = match format {
            "3" | "4" => None,
            "1" | "2" => Some("this is from Godot 3 or earlier; open it in Godot 4 and save it again".into()),
            _ => Some(format!("it is {format:?}, but must be 3 or 4, as Godot 4 writes")),
        };
        if let Some(cause) = refusal {
            return Err(FileError::invalid(cause).on_line(line).within("format"));
        }
        let id = |(index, section): (usize, &Section)| ((section.kind.clone(), section.attribute("id").into()), index);
        let ids = sections.iter().enumerate().map(id).collect();
        Ok(Rc::new(Self { name: name.into(), sections, ids }))
    }

    pub fn find(self: &Rc<Self>, kind: &str, id: &str, key: Key) -> Option<Properties> {
        let &index = self.ids.get(&(kind.into(), id.into()))?;
        Some(Properties { file: self.clone(), index, key })
    }
}

#[derive(Clone)]
pub struct Properties {
    pub file: Rc<File>,
    pub index: usize,
    /// How the scene reaches it.
    pub key: Key,
}

impl Properties {
    pub fn section(&self) -> &Section {
        &self.file.sections[self.index]
    }

    pub fn class(&self) -> &str {
        // The header has the class of a file's main resource.
        self.file.sections[if self.section().kind == "resource" { 0 } else { self.index }].attribute("type")
    }

    /// A key in another file has the line at which the scene refers to that file.
    pub fn key_of(&self, name: &str) -> Key {
        let property = self.section().properties.get(name).filter(|_| self.file.name.is_empty());
        self.key.join(name, property.map(|property| property.line))
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        let Property { text, is_used, .. } = self.section().properties.get(name)?;
        is_used.set(true);
        (text != "null").then_some(text)
    }

    pub fn has(&self, name: &str) -> bool {
        self.section().properties.get(name).is_some_and(|property| property.text != "null")
    }

    /// Marks the keys that start with any of the words of `prefixes` as used.
    pub fn skip(&self, prefixes: &str) {
        for prefix in prefixes.split(' ') {
            let later = self.section().properties.range(prefix.to_owned()..);
            later.take_while(|(name, _)| name.starts_with(prefix)).for_each(|(_, property)| property.is_used.set(true));
        }
    }

    /// All the numbers in a value, whatever vectors and arrays they are in.
    pub fn numbers(&self, name: &str) -> Result<Option<Vec<f32>>> {
        self.text(name).map(numbers).transpose().map_err(|error| self.key_of(name).locate(error))
    }

    pub fn array<const N: usize>(&self, name: &str) -> Result<Option<[f32; N]>> {
        let wrong =
            |found: Vec<f32>| self.key_of(name).syntax(format!("it has {} numbers, but must have {N}", found.len()));
        self.numbers(name)?.map(|numbers| numbers.try_into().map_err(wrong)).transpose()
    }

    pub fn number(&self, name: &str, default: f32) -> Result<f32> {
        Ok(self.array(name)?.map_or(default, |[number]| number))
    }

    /// The value of an enum. The default is 0.
    pub fn mode(&self, name: &str) -> Result<u32> {
        Ok(self.number(name, 0.0)? as u32)
    }

    pub fn flag(&self, name: &str) -> Result<bool> {
        match self.text(name) {
            None | Some("false" | "0") => Ok(false),
            Some("true" | "1") => Ok(true),
            Some(other) => Err(self.key_of(name).syntax(format!("expected true or false, not {other:?}"))),
        }
    }

    /// A `Vector2` keeps the z of the default.
    pub fn vector(&self, name: &str, default: Vec3) -> Result<Vec3> {
        match self.numbers(name)?.as_deref() {
            None => Ok(default),
            Some(&[x, y]) => Ok(Vec3::new(x, y, default.z)),
            Some(&[x, y, z]) => Ok(Vec3::new(x, y, z)),
            Some(_) => Err(self.key_of(name).syntax("expected a Vector2 or a Vector3")),
        }
    }

    /// The default is white.
    pub fn color(&self, name: &str) -> Result<Vec4> {
        match self.numbers(name)?.as_deref() {
            None => Ok(Vec4::ONE),
            Some(&[red, green, blue]) => Ok(Vec4::new(red, green, blue, 1.0).max(Vec4::ZERO)),
            Some(channels @ [_, _, _, _]) => Ok(Vec4::from_slice(channels).max(Vec4::ZERO)),
            Some(_) => Err(self.key_of(name).syntax("expected a Color")),
        }
    }
}

pub fn numbers(text: &str) -> Result<Vec<f32>> {
    // What comes before an opening bracket is the name of a type.
    let words = text.split_inclusive('(').flat_map(|part| {
        let part = if part.ends_with('(') { part.rfind([',', '[']).map_or("", |at| &part[..at]) } else { part };
        part.split([',', ')', '[', ']']).map(str::trim).filter(|word| !word.is_empty())
    });
    words.map(number::parse).collect()
}
