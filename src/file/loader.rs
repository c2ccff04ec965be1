//! From a path or bytes to a checked effect.

use super::assets::{self, Fetch, Folder};
use super::effect_file::EffectFile;
use super::error::{FileError, Result};
use super::limits::FILE_BYTES;
use super::{import, syntax};
use std::path::{Path, PathBuf};

/// The options of loading, for when [`EffectFile::load`] is not enough.
///
/// The format is told from the content, never from the name.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Loader {
    assets: Option<PathBuf>,
    y_down: Option<bool>,
}

impl Loader {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets texture paths, which start from the effect file, reach anywhere in `folder`. By default they must stay
    /// in the effect file's own folder.
    pub fn assets(self, folder: impl Into<PathBuf>) -> Self {
        Self { assets: Some(folder.into()), ..self }
    }

    /// Says whether an imported file's y points down, which a `.pex` does not tell reliably.
    pub fn y_down(self, y_down: bool) -> Self {
        Self { y_down: Some(y_down), ..self }
    }

    /// Reads an effect and its textures from the disk.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<EffectFile, FileError> {
        let path = path.as_ref();
        let own = path.parent().unwrap_or(path);
        let mut folder = Folder { own, assets: self.assets.as_deref().unwrap_or(own), read: vec![path.into()] };
        let loaded = assets::read(path).and_then(|bytes| self.parse(path, &bytes, &mut |name| folder.fetch(name)));
        Ok(loaded.map_err(|error| error.in_file(path))?.read_from(folder.read))
    }

    /// Reads an effect from memory, and touches no file. Messages call it `name`.
    ///
    /// `textures` gives the bytes of an image that the effect names, or `None` if there is none. It is never asked
    /// for an absolute path, nor for one that climbs out of the effect's folder.
    pub fn read(
        &self,
        name: impl AsRef<Path>,
        bytes: &[u8],
        mut textures: impl FnMut(&str) -> Option<Vec<u8>>,
    ) -> Result<EffectFile, FileError> {
        let fetch = &mut |texture: &str| assets::check_name(texture, 0).map(|()| textures(texture));
        self.parse(name.as_ref(), bytes, fetch).map_err(|error| error.in_file(name.as_ref()))
    }

    fn parse(&self, name: &Path, bytes: &[u8], fetch: &mut Fetch<'_>) -> Result<EffectFile> {
        FILE_BYTES.check(bytes.len())?;
        let settings = if bytes.starts_with(b"bplist") {
            import::flat::read_binary_plist(bytes)?
        } else {
            let text = syntax::decode(bytes)?;
            match text.trim_start().chars().next() {
                None => return Err(FileError::syntax("the file is empty")),
                Some('<') => import::xml::read(&text)?,
                Some('{') => match import::flat::read_json(&text)? {
                    Some(settings) => settings,
                    None => return EffectFile::new(name, syntax::read_json(&text)?, None, Vec::new(), fetch),
                },
                Some(_) => return EffectFile::new(name, syntax::read_ron(&text)?, None, Vec::new(), fetch),
            }
        };
        let (document, picture, warnings) = import::designer::translate(settings, self.y_down, fetch)?;
        EffectFile::new(name, document, picture, warnings, fetch)
    }
}
