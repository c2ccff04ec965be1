//! Reading and writing a document as JSON or RON.

use super::parse_errors::{json_error, ron_error};
use super::strict::Strict;
use crate::file::document::document::{Document, VERSION};
use crate::file::document::values::whole_or_none;
use crate::file::error::{FileError, FileErrorKind, Result};
use crate::file::limits::{DOCUMENT_BYTES, NESTING};
use ron::extensions::Extensions;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::io::{self, Write};

/// A system's lists are this deep, and each of their entries is written on one line.
const UNFOLDED_LEVELS: usize = 4;

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, _, damaged) = encoding_rs::UTF_8.decode(bytes);
    if damaged {
        let line = text.split(char::REPLACEMENT_CHARACTER).next().map(|before| before.split('\n').count());
        return Err(FileError::syntax("this is not UTF-8 or UTF-16 text; save it as UTF-8").on_line(line));
    }
    Ok(text)
}

/// The version is read first, because the rest of a newer file may not parse.
#[derive(Deserialize)]
#[serde(rename = "Effect")]
struct Header {
    #[serde(default, deserialize_with = "whole_or_none")]
    version: Option<u32>,
}

impl Header {
    fn check(self) -> Result<()> {
        let error = match self.version {
            Some(1..=VERSION) => return Ok(()),
            Some(0) => FileError::invalid("versions start at 1"),
            Some(newer) => FileError::new(
                FileErrorKind::NewerVersion,
                format!("the file is in format version {newer}, and this motes reads up to {VERSION}; update motes"),
            ),
            None => FileError::syntax(format!("it is missing; this format is version {VERSION}")),
        };
        Err(error.within("version"))
    }
}

pub(crate) fn read_json(text: &str) -> Result<Document> {
    DOCUMENT_BYTES.check(text.len())?;
    serde_json::from_str::<Header>(text).map_err(json_error)?.check()?;
    Document::deserialize(Strict(&mut serde_json::Deserializer::from_str(text))).map_err(json_error)
}

fn ron_options() -> ron::Options {
    // RON counts up to two levels for each bracket.
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).with_recursion_limit(2 * NESTING.max)
}

pub(crate) fn read_ron(text: &str) -> Result<Document> {
    DOCUMENT_BYTES.check(text.len())?;
    ron_options().from_str::<Header>(text).map_err(ron_error)?.check()?;
    ron_options().from_str(text).map_err(ron_error)
}

pub(crate) fn write_ron(document: &Document) -> String {
    let config = ron::ser::PrettyConfig::new().depth_limit(UNFOLDED_LEVELS).new_line("\n");
    ron_options().to_string_pretty(document, config).expect("a document is plain data") + "\n"
}

pub(crate) fn write_json(document: &Document) -> String {
    let mut bytes = Vec::new();
    let mut serializer = serde_json::Serializer::with_formatter(&mut bytes, Folding::default());
    document.serialize(&mut serializer).expect("a document is plain data");
    String::from_utf8(bytes).expect("JSON is UTF-8") + "\n"
}

/// Indents the outer levels of JSON, and keeps the inner ones on one line.
#[derive(Default)]
struct Folding {
    depth: usize,
    empty: bool,
}

impl Folding {
    fn open<W: Write + ?Sized>(&mut self, out: &mut W, bracket: &str) -> io::Result<()> {
        self.depth += 1;
        self.empty = true;
        write!(out, "{bracket}")
    }

    fn entry<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.empty = false;
        match (self.depth <= UNFOLDED_LEVELS, first) {
            (true, _) => write!(out, "{}\n{}", if first { "" } else { "," }, "  ".repeat(self.depth)),
            (false, false) => write!(out, ", "),
            (false, true) => Ok(()),
        }
    }

    fn close<W: Write + ?Sized>(&mut self, out: &mut W, bracket: &str) -> io::Result<()> {
        self.depth -= 1;
        if !std::mem::take(&mut self.empty) && self.depth < UNFOLDED_LEVELS {
            write!(out, "\n{}", "  ".repeat(self.depth))?;
        }
        write!(out, "{bracket}")
    }
}

impl serde_json::ser::Formatter for Folding {
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, "[")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.entry(out, first)
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, "]")
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, "{")
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.entry(out, first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        write!(out, ": ")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, "}")
    }
}
