//! Reading an effect's textures and grids from the disk. Only its own folder and the asset folder can be read.

use super::names::Asset;
use super::source::AssetSource;
use crate::file::error::{FileError, FileErrorKind, Result};
use crate::file::limits::Limit;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

pub(in crate::file) fn read(path: &Path, limit: Limit) -> Result<Vec<u8>> {
    if cfg!(all(target_arch = "wasm32", target_os = "unknown")) {
        return Err(FileError::new(
            FileErrorKind::Io,
            "a browser has no files; fetch the bytes and use `Loader::read`",
        ));
    }
    let failed = |error| FileError::new(FileErrorKind::Io, error);
    limit.read(File::open(path).map_err(failed)?, failed)
}

/// Where the textures of an effect on the disk may be.
pub(crate) struct Folders<'a> {
    pub own: &'a Path,
    pub assets: &'a Path,
    /// The files that were looked for.
    pub searched: Vec<PathBuf>,
}

impl Folders<'_> {
    fn read_in(&mut self, asset: Asset, folder: &Path, name: &str) -> Result<Option<Vec<u8>>> {
        let canonical = |folder: &Path| {
            let failed = |error| FileError::new(FileErrorKind::Io, format!("{}: {error}", folder.display()));
            Path::new(".").join(folder).canonicalize().map_err(failed)
        };
        let own = canonical(self.own)?;
        let assets = canonical(self.assets)?;
        let path = canonical(folder)?.join(name);
        // Links are resolved before the test, so that they cannot lead outside either.
        // For a missing file, its folder is tested. The error then does not reveal which files exist outside.
        let nearest = path.ancestors().find_map(|place| place.canonicalize().ok());
        if !nearest.is_some_and(|place| place.starts_with(&own) || place.starts_with(&assets)) {
            return Err(asset.outside(name));
        }
        self.searched.push(path.clone());
        match path.metadata() {
            Ok(metadata) if metadata.is_file() => read(&path, asset.limit()).map(Some),
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                Err(asset.refusal(name, format_args!("cannot be read: {error}")))
            }
            _ => Ok(None),
        }
    }
}

impl AssetSource for Folders<'_> {
    fn fetch(&mut self, asset: Asset, name: &str) -> Result<Option<Vec<u8>>> {
        self.read_in(asset, self.own, name)
    }

    fn search(&mut self, file_name: &str) -> Result<Option<Vec<u8>>> {
        match self.fetch(Asset::Texture, file_name)? {
            None if self.assets != self.own => self.read_in(Asset::Texture, self.assets, file_name),
            found => Ok(found),
        }
    }

    fn fetch_hint(&self, name: &str) -> String {
        case_hint(self.own, name).unwrap_or_default()
    }

    fn search_hint(&self, file_name: &str) -> String {
        case_hint(self.own, file_name).or_else(|| case_hint(self.assets, file_name)).unwrap_or_default()
    }
}

/// Names a file whose path from `folder` differs from `name` only in case. Windows and macOS would have found it.
fn case_hint(folder: &Path, name: &str) -> Option<String> {
    let mut path = Path::new(".").join(folder);
    let mut components = Vec::new();
    for wanted in name.split('/') {
        let entries = path.read_dir().ok()?.flatten().filter_map(|entry| entry.file_name().into_string().ok());
        let found = entries.chain(["..".into()]).find(|entry| entry.to_lowercase() == wanted.to_lowercase())?;
        path.push(&found);
        components.push(found);
    }
    let found = components.join("/");
    (found != name).then(|| format!("; {found:?} differs only in case"))
}
