//! Writing files atomically, so that none is left half written.

use crate::Result;
use motes::file::EffectFile;
use std::fmt::Display;
use std::fs::File;
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// The limit that Linux has too.
const MAX_LINKS: usize = 40;

/// A file that is written under a temporary name in its final folder. It is removed unless it is kept.
pub struct Draft<'a> {
    path: &'a Path,
    /// If `path` is a symbolic link, the file that it leads to. That file is replaced, and the link stays.
    target: PathBuf,
    pub file: NamedTempFile,
}

impl<'a> Draft<'a> {
    pub fn new(path: &'a Path) -> Result<Self> {
        let failed = |error| cannot_write(path, error);
        let target = follow_links(path).ok_or_else(|| cannot_write(path, "its links lead in a circle"))?;
        let folder = Path::new(".").join(target.parent().unwrap_or(&target));
        let file = tempfile::Builder::new().prefix(".motes-").make_in(folder, |name| File::create_new(name));
        let file = file.map_err(failed)?;
        if let Ok(existing) = target.metadata() {
            if !existing.is_file() {
                return Err(cannot_write(path, "it is not an ordinary file").into());
            }
            file.as_file().set_permissions(existing.permissions()).map_err(failed)?;
        }
        Ok(Self { path, target, file })
    }
}

/// Gives the drafts their real names, in order.
///
/// Whatever else can fail is done before the first rename or after the last, so that the files change together.
pub fn keep(drafts: Vec<Draft<'_>>, overwrite: bool) -> Result {
    for draft in &drafts {
        draft.file.as_file().sync_all().map_err(|error| cannot_write(draft.path, error))?;
    }
    let mut written = Vec::new();
    for Draft { path, target, file } in drafts {
        let kept = if overwrite { file.persist(target) } else { file.persist_noclobber(target) };
        kept.map_err(|error| cannot_write(path, error.error))?;
        written.push(path);
    }
    written.iter().try_for_each(|path| crate::say(format_args!("wrote {}", path.display())))
}

/// The path at the end of any symbolic links. The file there may be missing.
fn follow_links(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(next) = path.read_link() else { return Some(path) };
        path = path.parent()?.join(next);
    }
    None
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
