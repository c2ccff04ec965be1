//! An effect that has been read and checked.

use crate::file::build::spec::EffectSpec;
use crate::file::document::document::Document;
use crate::file::error::{FileError, Result, Within};
use crate::file::limits::{DOCUMENT_BYTES, FILE_BYTES, PIXELS};
use crate::file::syntax::text;
use crate::file::texture::names;
use crate::file::texture::picture::Picture;
use crate::file::texture::source::TextureSource;
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

/// An effect that has been read and checked, with its textures. Spawn it as often as you like.
///
/// ```
/// use motes::file::EffectFile;
/// use motes::prelude::*;
///
/// let text = r#"{"version": 1, "systems": [{"emitters": [{"rate": 100}], "birth": [{"lifetime": 2}]}]}"#;
/// let mut smoke = EffectFile::from_bytes(text.as_bytes())?.spawn(Vec3::Y)?;
/// smoke.step(0.5)?;
/// assert_eq!(smoke.counters().alive, 50);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct EffectFile {
    pub(crate) name: PathBuf,
    pub(crate) document: Document,
    pub(crate) spec: EffectSpec,
    #[cfg(feature = "render")]
    pub(crate) textures: BTreeMap<String, crate::render::Texture>,
    pictures: BTreeMap<String, Picture>,
    warnings: Vec<FileError>,
    paths: Vec<PathBuf>,
}

impl EffectFile {
    /// Problems that did not stop it from loading, such as unknown keys in an imported file.
    pub fn warnings(&self) -> &[FileError] {
        &self.warnings
    }

    /// The files that it was read from, which are the ones to watch for changes.
    ///
    /// One of them may not exist: the image that an imported effect would use instead of its embedded texture.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// The stage that shows the effect as its author intended.
    ///
    /// If the effect blends sRGB numbers, as imported effects do, this has plain film and a black background.
    /// Otherwise it is the default stage.
    #[cfg(feature = "render")]
    pub fn stage(&self) -> crate::render::Stage {
        crate::file::build::material::stage(&self.document.systems)
    }

    /// The effect in this library's format, as JSON. It names its textures, and does not hold them.
    pub fn to_json(&self) -> String {
        text::write_json(&self.document)
    }

    /// Like [`to_json`](Self::to_json), as RON.
    pub fn to_ron(&self) -> String {
        text::write_ron(&self.document)
    }

    /// The paths and bytes of the files for a complete copy of the effect at `path`. Nothing is written.
    ///
    /// The textures come first, and the effect is last. `path` must end in `.json` or `.ron`.
    /// An embedded texture becomes a PNG with the same name as the copy.
    /// So does a texture outside the effect's folder, if its relative path would no longer lead to it.
    /// A copy that would be too large to load is refused.
    pub fn export(&self, path: impl AsRef<Path>) -> Result<Vec<(PathBuf, Vec<u8>)>, FileError> {
        let path = path.as_ref();
        let write = match path.extension().and_then(|ending| ending.to_str()).map(str::to_lowercase).as_deref() {
            Some("json") => text::write_json,
            Some("ron") => text::write_ron,
            _ => return Err(FileError::invalid("the name must end in .json or .ron").in_file(path)),
        };
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().replace([':', '\\'], "_");
        let numbered =
            (1..).map(|number| if number == 1 { format!("{stem}.png") } else { format!("{stem}-{number}.png") });
        let mut free_names = numbered.filter(|name| self.pictures.get(name).is_none_or(|taken| taken.file.is_none()));

        let is_same_file = |name: &str| {
            let [old, new] = [&self.name, path].map(|effect| effect.with_file_name(name).canonicalize().ok());
            old.is_some() && old == new
        };

        let mut files = Vec::new();
        let mut renamed = BTreeMap::new();
        for (name, picture) in &self.pictures {
            let (new_name, bytes) = match &picture.file {
                Some(bytes) if !names::leaves_folder(name) || is_same_file(name) => (name.clone(), bytes.clone()),
                _ => (free_names.next().unwrap_or_default(), picture.to_png()),
            };
            let destination = path.with_file_name(&new_name);
            FILE_BYTES.check(bytes.len()).map_err(|error| error.in_file(&destination))?;
            files.push((destination, bytes));
            renamed.insert(name, new_name);
        }
        let mut document = self.document.clone();
        document.textures_mut().for_each(|(_, name)| *name = renamed[name].clone());
        let saved = write(&document);
        DOCUMENT_BYTES.check(saved.len()).map_err(|error| error.in_file(path))?;
        files.push((path.into(), saved.into_bytes()));
        Ok(files)
    }

    /// The JSON Schema of the format.
    #[cfg(feature = "cli")]
    #[doc(hidden)]
    pub fn schema() -> String {
        format!("{:#}\n", schemars::schema_for!(Document).as_value())
    }

    /// The largest factor by which the materials of a system multiply its particles' sizes.
    #[cfg(feature = "cli")]
    #[doc(hidden)]
    pub fn magnification(&self, system: usize) -> f32 {
        self.document.systems[system].magnification()
    }

    /// `imported` is the texture that an importer has already found. An imported effect has at most one.
    pub(crate) fn new(
        name: &Path,
        mut document: Document,
        mut imported: Option<Picture>,
        mut warnings: Vec<FileError>,
        source: &mut dyn TextureSource,
    ) -> Result<Self> {
        let spec = EffectSpec::new(&document)?;
        document.version = document.lowest_version();
        warnings.extend(document.warnings());
        let mut pictures = BTreeMap::new();
        let mut pixels = 0;
        for (field, texture) in document.textures_mut() {
            *texture = names::normalise(texture).within(&field)?;
            if !pictures.contains_key(texture) {
                let read = || Picture::from_file(source.require(texture)?);
                let picture = imported.take().map_or_else(read, Ok).within(&field)?;
                pixels += picture.pixels.len() / 4;
                PIXELS.check(pixels).within(&field)?;
                pictures.insert(texture.clone(), picture);
            }
        }
        Ok(Self {
            name: name.into(),
            document,
            spec,
            #[cfg(feature = "render")]
            textures: crate::file::build::material::textures(&pictures)?,
            pictures,
            warnings: warnings.into_iter().map(|warning| warning.in_file(name)).collect(),
            paths: Vec::new(),
        })
    }

    pub(crate) fn read_from(self, paths: Vec<PathBuf>) -> Self {
        Self { paths, ..self }
    }
}

impl fmt::Debug for EffectFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EffectFile").field("name", &self.name).field("document", &self.document).finish_non_exhaustive()
    }
}
