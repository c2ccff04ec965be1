//! Writing files atomically, so that none is left half written.

use crate::Result;
use motes::file::EffectFile;
use std::fmt::Display;
use std::fs::File;
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// A file that is written under a temporary name in its final folder. It is removed unless it is kept.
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

/// Refuses a path that the effect is read from, in any spelling of that path.
pub fn check_not_source(effect: &EffectFile, path: &Path) -> Result {
    if canonical(path).is_some_and(|path| effect.paths().iter().any(|source| canonical(source).as_ref() == Some(&path)))
    {
        return Err(cannot_write(path, "the effect reads a file of that name; choose another").into());
    }
    Ok(())
}

/// The path with its links resolved. The file may be missing, but its folder must exist.
fn canonical(path: &Path) -> Option<PathBuf> {
    let absent = || Some(Path::new(".").join(path.parent()?).canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(absent)
}

pub fn cannot_write(path: &Path, cause: impl Display) -> String {
    format!("cannot write {}: {cause}", path.display())
}
