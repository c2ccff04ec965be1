//! A place in an imported file.

use crate::file::error::FileError;
use std::fmt::Display;

/// What an error or a warning names.
#[derive(Clone, Debug, Default)]
pub struct Key {
    pub path: String,
    pub line: Option<usize>,
}

impl Key {
    /// The key of something within it.
    pub fn join(&self, name: impl Display, line: Option<usize>) -> Self {
        let name = name.to_string();
        let dot = if self.path.is_empty() || name.starts_with('[') { "" } else { "." };
        // The start of a long path is left out, since its end says more.
        let outer = self.path.char_indices().rev().nth(59).map_or(&self.path[..], |(at, _)| &self.path[at..]);
        Self { path: format!("{outer}{dot}{name:.100}"), line: line.or(self.line) }
    }

    pub fn locate(&self, error: FileError) -> FileError {
        error.on_line(self.line).within(&self.path)
    }

    pub fn invalid(&self, cause: impl Display) -> FileError {
        self.locate(FileError::invalid(cause))
    }

    pub fn syntax(&self, cause: impl Display) -> FileError {
        self.locate(FileError::syntax(cause))
    }
}

/// The lines of a text. Each ends at `\n`, `\r\n` or a lone `\r`.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'))
}
