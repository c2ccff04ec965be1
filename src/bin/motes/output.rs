//! Files that appear whole or not at all.

use crate::Result;
use std::fmt::Display;
use std::fs::File;
use std::path::Path;
use tempfile::NamedTempFile;

/// A file that is written under another name beside its own, and is removed unless it is kept.
pub struct Draft<'a> {
    path: &'a Path,
    pub file: NamedTempFile,
}

impl<'a> Draft<'a> {
    pub fn new(path: &'a Path) -> Result<Self> {
        let folder = Path::new(".").join(path.parent().unwrap_or(path));
        let file = tempfile::Builder::new().prefix(".motes-").make_in(folder, |name| File::create_new(name));
        Ok(Self { path, file: file.map_err(|error| cannot_write(path, error))? })
    }

    pub fn keep(self, overwrite: bool) -> Result {
        self.file.as_file().sync_all().map_err(|error| cannot_write(self.path, error))?;
        let kept = if overwrite { self.file.persist(self.path) } else { self.file.persist_noclobber(self.path) };
        kept.map_err(|error| cannot_write(self.path, error.error))?;
        crate::say(format_args!("wrote {}", self.path.display()))
    }
}

pub fn cannot_write(path: &Path, cause: impl Display) -> String {
    format!("cannot write {}: {cause}", path.display())
}
