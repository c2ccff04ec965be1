//! The names by which an effect refers to other files.

use crate::file::error::{FileError, FileErrorKind, Result};
use crate::file::limits::{FILE_BYTES, GRID_BYTES, Limit};
use std::fmt::Display;

/// What such a file holds.
#[derive(Clone, Copy)]
pub(crate) enum Asset {
    Texture,
    Grid,
}

impl Asset {
    /// The normal form of a name: `/` between its components, no `.`, and `..` only at the start.
    ///
    /// A name that is absolute on any platform is refused.
    pub fn normalise(self, name: &str) -> Result<String> {
        if name.starts_with(['/', '\\']) || name.contains(':') {
            return Err(self.outside(name));
        }
        let mut components = Vec::new();
        for component in name.split(['/', '\\']) {
            match component {
                "" | "." => {}
                ".." if components.last().is_some_and(|last| *last != "..") => drop(components.pop()),
                _ => components.push(component),
            }
        }
        if components.last().is_none_or(|last| *last == "..") {
            return Err(self.refusal(name, "is not the name of a file"));
        }
        Ok(components.join("/"))
    }

    pub fn outside(self, name: &str) -> FileError {
        self.refusal(name, "is outside the asset folder")
    }

    /// An error that says `what` of the file with this name.
    pub fn refusal(self, name: &str, what: impl Display) -> FileError {
        match self {
            Self::Texture => FileError::texture(format!("the texture {name:?} {what}")),
            Self::Grid => FileError::new(FileErrorKind::Grid, format!("the grid {name:?} {what}")),
        }
    }

    pub(in crate::file) fn limit(self) -> Limit {
        match self {
            Self::Texture => FILE_BYTES,
            Self::Grid => GRID_BYTES,
        }
    }
}

/// Whether a normalised name leaves the effect's own folder.
pub(crate) fn leaves_folder(name: &str) -> bool {
    name.starts_with("../")
}
