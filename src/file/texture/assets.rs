//! Reading an effect's textures from the disk. Only its own folder and the asset folder can be read.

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

/// Where the textures of an effect on the disk may be.
pub(crate) struct Folders<'a> {
    pub own: &'a Path,
    pub assets: &'a Path,
    /// The files that were looked for.
    pub searched: Vec<PathBuf>,
}

impl Folders<'_> {
    pub fn fetch(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        let canonical = |folder: &Path| {
            let failed = |error| FileError::new(FileErrorKind::Io, format!("{}: {error}", folder.display()));
            Path::new(".").join(folder).canonicalize().map_err(failed)
        };
        let own = canonical(self.own)?;
        let assets = canonical(self.assets)?;
        let path = own.join(name);
        // Links are resolved before the test, so that they cannot lead outside either.
        // For a missing file, its folder is tested. The error then does not reveal which files exist outside.
        let nearest = path.ancestors().find_map(|place| place.canonicalize().ok());
        if !nearest.is_some_and(|place| place.starts_with(&own) || place.starts_with(&assets)) {
            return Err(outside(name));
        }
        self.searched.push(path.clone());
        match path.metadata() {
            Ok(metadata) if metadata.is_file() => read(&path).map(Some),
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Err(FileError::texture(error)),
            _ => Ok(None),
        }
    }
}
