//! Reading an effect's textures from the disk, and nothing outside its asset folder.

use super::error::{FileError, FileErrorKind, Result};
use super::limits::FILE_BYTES;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

/// Gives the bytes of the texture that a file names, or `None` if there is no such texture.
pub(super) type Fetch<'a> = dyn FnMut(&str) -> Result<Option<Vec<u8>>> + 'a;

pub(super) fn read(path: &Path) -> Result<Vec<u8>> {
    let failed = |error| FileError::new(FileErrorKind::Io, error);
    FILE_BYTES.read(File::open(path).map_err(failed)?, failed)
}

/// Refuses a name that is absolute on any platform, or that climbs more than `depth` folders.
pub(super) fn check_name(name: &str, mut depth: usize) -> Result<()> {
    if name.starts_with(['/', '\\']) || name.contains(':') {
        return Err(outside(name));
    }
    for step in name.split(['/', '\\']) {
        depth = match step {
            "" | "." => depth,
            ".." => depth.checked_sub(1).ok_or_else(|| outside(name))?,
            _ => depth + 1,
        };
    }
    Ok(())
}

fn outside(name: &str) -> FileError {
    FileError::texture(format!("the texture {name:?} is outside the asset folder"))
}

/// The folder of an effect file, within the asset folder.
pub(super) struct Folder<'a> {
    pub own: &'a Path,
    pub assets: &'a Path,
    /// The textures that were read.
    pub read: Vec<PathBuf>,
}

impl Folder<'_> {
    pub fn fetch(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        let real = |folder: &Path| {
            let failed = |error| FileError::new(FileErrorKind::Io, format!("{}: {error}", folder.display()));
            Path::new(".").join(folder).canonicalize().map_err(failed)
        };
        let (own, assets) = (real(self.own)?, real(self.assets)?);
        check_name(name, own.strip_prefix(&assets).map_or(0, |within| within.components().count()))?;

        // Links are followed before the test, so that they cannot lead out either.
        let named = own.join(name.replace('\\', "/"));
        let path = match named.canonicalize() {
            Ok(path) if !path.starts_with(&assets) => return Err(outside(name)),
            Ok(path) if path.is_file() => path,
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => return Err(FileError::texture(error)),
            _ => return Ok(None),
        };
        let bytes = read(&path)?;
        self.read.push(named);
        Ok(Some(bytes))
    }
}
