//! Cutting text into spaces, comments, words and strings.

use super::lines::{LINE_ENDS, line_at};
use super::literals::{quoted, read_string};
use super::syntax::Syntax;
use crate::file::error::{FileError, Result};
use std::fmt::Display;

pub(super) const BYTE_ORDER_MARK: char = '\u{feff}';

/// A position in a text. A copy can look ahead.
#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    pub text: &'a str,
    pub syntax: Syntax,
    pub at: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, syntax: Syntax) -> Self {
        let at = if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len_utf8() } else { 0 };
        Self { text, syntax, at }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    /// Steps over `mark` if it is next.
    pub fn take(&mut self, mark: char) -> bool {
        let is_next = self.peek() == Some(mark);
        self.at += if is_next { mark.len_utf8() } else { 0 };
        is_next
    }

    /// Steps over spaces, line ends and comments.
    pub fn skip_space(&mut self) -> Result<()> {
        loop {
            self.at = self.text.len() - self.rest().trim_start_matches(|letter| self.is_space(letter)).len();
            if !starts_comment(self.rest()) {
                return Ok(());
            }
            if self.syntax == Syntax::Json {
                return Err(self.error("JSON has no comments; write a note in a `description`, or use RON"));
            }
            self.at += comment_length(self.rest()).ok_or_else(|| self.error("this comment has no closing `*/`"))?;
        }
    }

    /// Takes everything up to a space or punctuation, so that an error can quote the whole of `50%` or `1/2`.
    pub fn word(&mut self) -> &'a str {
        let rest = self.rest();
        let ends_word = |&(offset, letter): &(usize, char)| {
            self.is_space(letter) || "()[]{},:=\"".contains(letter) || starts_comment(&rest[offset..])
        };
        let length = rest.char_indices().find(ends_word).map_or(rest.len(), |(offset, _)| offset);
        self.at += length;
        &rest[..length]
    }

    /// Takes a string if one is next.
    pub fn string(&mut self) -> Result<Option<String>> {
        let rest = self.rest();
        let length = match rest.strip_prefix('r') {
            Some(raw) if self.syntax == Syntax::Ron && raw.trim_start_matches('#').starts_with('"') => raw_length(rest),
            _ if rest.starts_with('"') => escaped_length(rest, self.syntax),
            _ => return Ok(None),
        };
        let length = length.ok_or_else(|| self.error("this string has no closing quote"))?;
        let text = read_string(&rest[..length], self.syntax).map_err(|cause| self.error(cause))?;
        self.at += length;
        Ok(Some(text))
    }

    /// Steps over RON's attributes, such as `#![enable(implicit_some)]`, and the space around them.
    pub fn skip_attributes(&mut self) -> Result<()> {
        self.skip_space()?;
        while self.syntax == Syntax::Ron && self.peek() == Some('#') {
            let start = *self;
            while !self.take(']') {
                if self.string()?.is_none() && self.word().is_empty() {
                    let Some(mark) = self.peek() else { break };
                    self.take(mark);
                }
                self.skip_space()?;
            }
            if ron::Deserializer::from_str(&self.text[start.at..self.at]).is_err() {
                *self = start;
                let is_attribute = self.rest().starts_with("#!");
                let cause = "RON has no such attribute; write one as in #![enable(implicit_some)], or remove it";
                return if is_attribute { Err(self.error(cause)) } else { Ok(()) };
            }
            self.skip_space()?;
        }
        Ok(())
    }

    pub fn error(&self, cause: impl Display) -> FileError {
        self.error_at(self.at, cause)
    }

    pub fn error_at(&self, offset: usize, cause: impl Display) -> FileError {
        FileError::syntax(cause).on_line(line_at(self.text, offset))
    }

    /// The error for whatever is next, when `wanted` should be.
    pub fn expected(&self, wanted: &str) -> FileError {
        let found = match (self.peek(), { *self }.word()) {
            (None, _) => "the end of the text".into(),
            (Some('"'), _) => "a string".into(),
            (Some(odd), _) if odd.is_whitespace() || odd.is_control() || odd == BYTE_ORDER_MARK => {
                format!("the invisible character U+{:04X}", u32::from(odd))
            }
            (Some(mark), "") => format!("`{mark}`"),
            (_, word) => quoted(word),
        };
        self.error(format!("expected {wanted}, but found {found}"))
    }

    fn is_space(&self, letter: char) -> bool {
        match letter {
            ' ' | '\t' | '\n' | '\r' => true,
            '\x0b' | '\x0c' | '\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}' => {
                self.syntax == Syntax::Ron
            }
            _ => false,
        }
    }
}

fn starts_comment(text: &str) -> bool {
    text.starts_with("//") || text.starts_with("/*")
}

/// The length of the comment that `text` starts with, if it is whole. A line comment stops before its line end.
pub(super) fn comment_length(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        return Some(text.find(LINE_ENDS).unwrap_or(text.len()));
    }
    let mut rest = text.strip_prefix("/*")?.as_bytes();
    let mut depth = 1;
    while depth > 0 {
        (depth, rest) = match rest {
            [b'/', b'*', after @ ..] => (depth + 1, after),
            [b'*', b'/', after @ ..] => (depth - 1, after),
            [_, after @ ..] => (depth, after),
            [] => return None,
        };
    }
    Some(text.len() - rest.len())
}

fn escaped_length(text: &str, syntax: Syntax) -> Option<usize> {
    let mut bytes = text.bytes().enumerate().skip(1);
    loop {
        match bytes.next()? {
            (offset, b'"') => return Some(offset + 1),
            (_, b'\\') => _ = bytes.next(),
            (_, b'\n' | b'\r') if syntax == Syntax::Json => return None,
            _ => {}
        }
    }
}

fn raw_length(text: &str) -> Option<usize> {
    let (start, inside) = text.split_once('"')?;
    let end = start.replace('r', "\"");
    Some(start.len() + 1 + inside.find(&end)? + end.len())
}
