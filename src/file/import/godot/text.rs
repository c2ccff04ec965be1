//! The sections of a `.tscn` or `.tres` file. Values stay as text until they are needed, since most never are.

use crate::file::error::{FileError, Result};
use crate::file::limits::{ENTRIES, SCENE_KEYS};
use std::cell::Cell;
use std::collections::BTreeMap;

pub struct Property {
    pub text: String,
    pub line: usize,
    /// Whether the importer has taken it into account.
    pub is_used: Cell<bool>,
}

/// `[kind name=value ..]`, and the `name = value` lines after it.
pub struct Section {
    pub kind: String,
    pub line: usize,
    attributes: BTreeMap<String, String>,
    pub properties: BTreeMap<String, Property>,
}

impl Section {
    /// It is empty if it is missing.
    pub fn attribute(&self, name: &str) -> &str {
        self.attributes.get(name).map_or("", |value| unquoted(value))
    }
}

pub fn unquoted(text: &str) -> &str {
    let text = text.trim().trim_start_matches(['&', '^']);
    text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text)
}

/// `Name(arguments)` as its two parts.
pub fn call(text: &str) -> Option<(&str, &str)> {
    let (name, arguments) = text.strip_suffix(')')?.split_once('(')?;
    Some((name.trim(), unquoted(arguments)))
}

/// The value of a key in the text of a dictionary.
pub fn entry<'a>(dictionary: &'a str, key: &str) -> Option<&'a str> {
    let (_, rest) = dictionary.split_once(&format!("\"{key}\":"))?;
    Scanner { rest: rest.trim_start(), line: 0 }.value(b",}").ok()
}

pub fn is_text_resource(text: &str) -> bool {
    let mut scanner = Scanner { rest: text, line: 1 };
    scanner.skip_space();
    ["[gd_scene", "[gd_resource"].iter().any(|start| scanner.rest.starts_with(start))
}

/// The first section is the header.
pub fn read(text: &str) -> Result<Vec<Section>> {
    let mut scanner = Scanner { rest: text, line: 1 };
    let mut sections: Vec<Section> = Vec::new();
    for count in 1.. {
        scanner.skip_space();
        let line = scanner.line;
        if scanner.rest.is_empty() {
            break;
        }
        SCENE_KEYS.check(count).map_err(|error| error.on_line(line))?;
        match sections.last_mut() {
            Some(section) if !scanner.rest.starts_with('[') => {
                let name = scanner.name()?;
                let text = scanner.value(b"\r\n;")?.into();
                section.properties.insert(name.into(), Property { text, line, is_used: false.into() });
            }
            _ => sections.push(scanner.heading()?),
        }
    }
    Ok(sections)
}

struct Scanner<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Scanner<'a> {
    fn advance(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.line += taken.matches(['\r', '\n']).count() - taken.matches("\r\n").count();
        self.rest = rest;
        taken
    }

    fn error(&self, cause: &str) -> FileError {
        FileError::syntax(cause).on_line(self.line)
    }

    /// Comments count as space.
    fn skip_space(&mut self) {
        loop {
            self.advance(self.rest.len() - self.rest.trim_start().len());
            if !self.rest.starts_with(';') {
                return;
            }
            self.advance(self.rest.find(['\r', '\n']).unwrap_or(self.rest.len()));
        }
    }

    /// Takes a name, its `=` and the space after that.
    fn name(&mut self) -> Result<&'a str> {
        let name = self.value(b"=\r\n]")?;
        if !self.rest.starts_with('=') {
            return Err(self.error(&format!("expected `name = value`, not {name:?}")));
        }
        self.advance(1);
        self.skip_space();
        Ok(unquoted(name))
    }

    /// Takes the text up to the first of `ends` that is outside all brackets and quotes.
    fn value(&mut self, ends: &[u8]) -> Result<&'a str> {
        let (mut depth, mut is_quoted, mut is_escaped) = (0usize, false, false);
        for (at, byte) in self.rest.bytes().enumerate() {
            match byte {
                _ if is_escaped => is_escaped = false,
                b'\\' if is_quoted => is_escaped = true,
                b'"' => is_quoted = !is_quoted,
                _ if is_quoted => {}
                _ if depth == 0 && ends.contains(&byte) => return Ok(self.advance(at).trim()),
                b'(' | b'[' | b'{' => depth += 1,
                b')' | b']' | b'}' => {
                    depth = depth.checked_sub(1).ok_or_else(|| self.error("a bracket closes nothing"))?
                }
                _ => {}
            }
        }
        if depth > 0 || is_quoted {
            return Err(self.error("a bracket or a quote that opens here is never closed"));
        }
        Ok(self.advance(self.rest.len()).trim())
    }

    fn heading(&mut self) -> Result<Section> {
        const ENDS: &[u8] = b" \t\r\n]";
        let line = self.line;
        if !self.rest.starts_with('[') {
            return Err(self.error("expected a heading such as `[gd_resource format=3]`"));
        }
        self.advance(1);
        let kind = self.value(ENDS)?.into();
        let mut attributes = BTreeMap::new();
        loop {
            self.skip_space();
            if self.rest.starts_with(']') {
                self.advance(1);
                return Ok(Section { kind, line, attributes, properties: BTreeMap::new() });
            }
            let name = self.name().map_err(|_| FileError::syntax("this heading has no closing `]`").on_line(line))?;
            attributes.insert(name.into(), self.value(ENDS)?.into());
            ENTRIES.check(attributes.len()).map_err(|error| error.on_line(line))?;
        }
    }
}
