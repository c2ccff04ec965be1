//! Reading JSON or RON into a tree.

use super::lines::line_at;
use super::literals::{quoted, read_number};
use super::names::{NUMBER_WORDS, is_struct_name, read_name};
use super::scanner::Scanner;
use super::syntax::Syntax::{self, Json, Ron};
use super::tree::{Entry, Group, Kind, Node, Shape};
use crate::file::error::{FileError, Result};
use crate::file::limits::{DOCUMENT_BYTES, NESTING};
use crate::piece::Data;
use std::collections::HashSet;

const NOT_AN_EFFECT: &str = "this is not an effect: JSON starts with `{` (not a comment), RON with `(`, XML with `<`";

/// Reads a text that is one value of any kind.
pub(super) fn parse_value(text: &str, syntax: Syntax) -> Result<Node> {
    Parser::new(text, syntax)?.whole()
}

/// Reads a text that is one record.
pub(super) fn parse_document(text: &str, syntax: Syntax) -> Result<Node> {
    let parser = Parser::new(text, syntax)?;
    let start = parser.scanner;
    if start.rest().is_empty() {
        return Err(FileError::syntax("the file is empty"));
    }
    // The start is checked first, because what else is wrong with some other kind of file would not help.
    let mut ahead = start;
    if syntax == Ron && is_struct_name(ahead.rest()) {
        ahead.word();
        ahead.skip_space()?;
    }
    if !ahead.take(if syntax == Json { '{' } else { '(' }) {
        return Err(start.error(NOT_AN_EFFECT));
    }
    let root = parser.whole()?;
    if root.group().is_some_and(|group| group.shape.has_keys()) { Ok(root) } else { Err(start.error(NOT_AN_EFFECT)) }
}

struct Parser<'a> {
    scanner: Scanner<'a>,
    /// The number of open brackets.
    depth: usize,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, syntax: Syntax) -> Result<Self> {
        DOCUMENT_BYTES.check(text.len())?;
        let mut scanner = Scanner::new(text, syntax);
        scanner.skip_attributes()?;
        Ok(Self { scanner, depth: 0 })
    }

    fn whole(mut self) -> Result<Node> {
        let root = self.value()?;
        self.scanner.skip_space()?;
        if self.scanner.rest().is_empty() { Ok(root) } else { Err(self.scanner.expected("the end of the text")) }
    }

    fn value(&mut self) -> Result<Node> {
        let start = self.scanner.at;
        let kind = match (self.scanner.peek(), self.scanner.syntax) {
            (Some('['), _) => Kind::Group(self.group(Shape::List)?),
            (Some('{'), _) => Kind::Group(self.group(Shape::Map)?),
            (Some('('), Ron) => Kind::Group(self.round_group()?),
            _ => match self.scanner.string()? {
                Some(text) => Kind::Scalar(Data::Text(text)),
                None => self.word()?,
            },
        };
        Ok(Node { span: start..self.scanner.at, kind })
    }

    /// Reads a value that starts with no bracket and no quote.
    fn word(&mut self) -> Result<Kind> {
        let start = self.scanner;
        let word = self.scanner.word();
        let is_number = word.starts_with(|first: char| first.is_ascii_digit() || "+-.−".contains(first));
        let is_number = is_number || is_mistyped_decimal(word);
        let data = match (word, start.syntax, read_name(word)) {
            ("true", ..) => Data::Flag(true),
            ("false", ..) => Data::Flag(false),
            ("null", Json, _) | ("None", Ron, _) => Data::Null,
            _ if is_number || NUMBER_WORDS.contains(&word) => {
                read_number(word, start.syntax).map_err(|cause| start.error(cause))?
            }
            (_, Ron, Some(name)) => return self.named(word, name),
            ("", ..) => return Err(start.expected("a value")),
            _ => return Err(start.expected("a value, such as a number or text in double quotes")),
        };
        Ok(Kind::Scalar(data))
    }

    /// Reads the brackets after a name, if it has any.
    fn named(&mut self, word: &str, name: &str) -> Result<Kind> {
        let mut ahead = self.scanner;
        ahead.skip_space()?;
        if ahead.peek() != Some('(') {
            return Ok(Kind::Scalar(Data::name(name)));
        }
        self.scanner = ahead;
        let mut group = self.round_group()?;
        if group.shape == Shape::Struct && is_struct_name(word) {
            return Ok(Kind::Group(group));
        }
        let inner = if group.shape == Shape::Tuple && group.entries.len() == 1 {
            group.entries.remove(0).value
        } else {
            Node { span: ahead.at..self.scanner.at, kind: Kind::Group(Group { shares_brackets: true, ..group }) }
        };
        Ok(if word == "Some" { inner.kind } else { Kind::Named(name.into(), Box::new(inner)) })
    }

    /// Reads round brackets, which hold fields if they are empty or start with a key.
    fn round_group(&mut self) -> Result<Group> {
        let mut ahead = self.scanner;
        ahead.take('(');
        ahead.skip_space()?;
        let is_empty = ahead.peek() == Some(')');
        if ahead.string()?.is_none() {
            ahead.word();
        }
        ahead.skip_space()?;
        self.group(if is_empty || matches!(ahead.peek(), Some(':' | '=')) { Shape::Struct } else { Shape::Tuple })
    }

    fn group(&mut self, shape: Shape) -> Result<Group> {
        let (open, close) = shape.brackets();
        let start = self.scanner;
        self.depth += 1;
        if self.depth > NESTING.max {
            return Err(NESTING.exceeded().on_line(line_at(start.text, start.at)));
        }
        self.scanner.take(open);
        self.scanner.skip_space()?;
        let mut entries = Vec::<Entry>::new();
        let mut keys = HashSet::new();
        while !self.scanner.take(close) {
            if self.scanner.rest().is_empty() {
                return Err(start.error(format!("this `{open}` has no closing `{close}`")));
            }
            if entries.last().is_some_and(|last| last.comma.is_none()) {
                return Err(self.scanner.expected(&format!("a comma or `{close}`")));
            }
            let entry = self.entry(shape)?;
            if shape.has_keys() && !keys.insert(entry.key.clone()) {
                return Err(start.error_at(entry.start, format!("duplicate field {}", quoted(&entry.key))));
            }
            entries.push(entry);
        }
        if let (Json, Some(comma)) = (start.syntax, entries.last().and_then(|last| last.comma)) {
            return Err(
                start.error_at(comma, format!("JSON allows no trailing comma; remove the one before `{close}`"))
            );
        }
        self.depth -= 1;
        Ok(Group { shape, inside: start.at + 1..self.scanner.at - 1, entries, shares_brackets: false })
    }

    /// Reads an entry, its comma and the space after them.
    fn entry(&mut self, shape: Shape) -> Result<Entry> {
        let start = self.scanner.at;
        let key = if shape.has_keys() { self.key(shape)? } else { String::new() };
        let value = self.value()?;
        self.scanner.skip_space()?;
        let comma = self.scanner.take(',').then(|| self.scanner.at - 1);
        self.scanner.skip_space()?;
        Ok(Entry { start, key, value, comma })
    }

    /// Reads a key, its colon and the space after them.
    fn key(&mut self, shape: Shape) -> Result<String> {
        let start = self.scanner;
        let (before, after) = start.text.split_at(start.at);
        let is_digit = |letter: char| letter.is_ascii_digit();
        if after.starts_with(is_digit) && before.strip_suffix(',').is_some_and(|number| number.ends_with(is_digit)) {
            return Err(start.error("a decimal is written with a point, as in 0.5, and not with a comma"));
        }
        let key = if shape == Shape::Map {
            self.scanner.string()?.ok_or_else(|| start.expected(r#"a name in double quotes, as in {"radius": 2}"#))?
        } else {
            let name = read_name(self.scanner.word());
            name.ok_or_else(|| start.expected("a name with no quotes, as in (radius: 2)"))?.into()
        };
        self.scanner.skip_space()?;
        if !self.scanner.take(':') {
            return Err(self.scanner.expected(&format!("a colon after {}", quoted(&key))));
        }
        self.scanner.skip_space()?;
        Ok(key)
    }
}

/// Whether it has a letter in place of a digit, as `O.5` does.
fn is_mistyped_decimal(word: &str) -> bool {
    word.split_once('.').is_some_and(|(_, fraction)| fraction.parse::<u64>().is_ok())
}
