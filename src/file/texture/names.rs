//! The names by which an effect refers to its textures.

use crate::file::error::{FileError, Result};

/// The normal form of a texture's name: `/` between its components, no `.`, and `..` only at the start.
///
/// A name that is absolute on any platform is refused.
pub(crate) fn normalise(name: &str) -> Result<String> {
    if name.starts_with(['/', '\\']) || name.contains(':') {
        return Err(outside(name));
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
        return Err(FileError::texture(format!("the texture {name:?} is not the name of a file")));
    }
    Ok(components.join("/"))
}

/// Whether a normalised name leaves the effect's own folder.
pub(crate) fn leaves_folder(name: &str) -> bool {
    name.starts_with("../")
}

pub(crate) fn outside(name: &str) -> FileError {
    FileError::texture(format!("the texture {name:?} is outside the asset folder"))
}
