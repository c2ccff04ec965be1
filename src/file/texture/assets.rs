//! Reading an effect's textures from the disk, and nothing outside its own folder and the asset folder.

use crate::file::error::{FileError, FileErrorKind, Result};
use crate::file::limits::FILE_BYTES;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

/// Gives the bytes of the texture with this normalised name, or `None` if there is no such texture.
pub(crate) type Fetch<'a> = dyn FnMut(&str) -> Result<Option<Vec<u8>>> + 'a;

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let failed = |error| FileError::new(FileErrorKind::Io, error);
    FILE_BYTES.read(File::open(path).map_err(failed)?, failed)
}

/// The one spelling of a texture's name: `/` between its steps, no `.`, and `..` only at the start.
///
/// A name that is absolute on any platform is refused.
pub(crate) fn normalise(name: &str) -> Result<String> {
    if name.starts_with(['/', '\\']) || name.contains(':') {
        return Err(outside(name));
    }
    let mut steps = Vec::new();
    for step in name.split(['/', '\\']) {
        match step {
            "" | "." => {}
            ".." if steps.last().is_some_and(|last| *last != "..") => drop(steps.pop()),
            _ => steps.push(step),
        }
    }
    if steps.last().is_none_or(|last| *last == "..") {
        return Err(FileError::texture(format!("the texture {name:?} is not the name of a file")));
    }
    Ok(steps.join("/"))
}

/// Whether a normalised name leaves the effect's own folder.
pub(crate) fn climbs(name: &str) -> bool {
    name.starts_with("../")
}

pub(crate) fn outside(name: &str) -> FileError {
    FileError::texture(format!("the texture {name:?} is outside the asset folder"))
}

/// Where the textures of an effect on the disk may be.
pub(crate) struct Folders<'a> {
    pub own: &'a Path,
    pub assets: &'a Path,
    /// The files that were looked for.
    pub sought: Vec<PathBuf>,
}

impl Folders<'_> {
    pub fn fetch(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        let real = |folder: &Path| {
            let failed = |error| FileError::new(FileErrorKind::Io, format!("{}: {error}", folder.display()));
            Path::new(".").join(folder).canonicalize().map_err(failed)
        };
        let (own, assets) = (real(self.own)?, real(self.assets)?);
        let path = own.join(name);
        // Links are followed before the test, so that they cannot lead out either. An absent file is judged by its
        // folder, so that the error does not tell what is outside.
        let nearest = path.ancestors().find_map(|place| place.canonicalize().ok());
        if !nearest.is_some_and(|place| place.starts_with(&own) || place.starts_with(&assets)) {
            return Err(outside(name));
        }
        self.sought.push(path.clone());
        match path.metadata() {
            Ok(about) if about.is_file() => read(&path).map(Some),
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Err(FileError::texture(error)),
            _ => Ok(None),
        }
    }
}
