//! From a path or bytes to a checked effect.

use super::effect_file::{EffectFile, Origin};
use super::pictures::Pictures;
use crate::file::error::{FileError, Result};
use crate::file::import::context::{Context, YAxis};
use crate::file::import::detect::import;
use crate::file::limits::FILE_BYTES;
use crate::file::registry::registry::Registry;
use crate::file::text::document::Document;
use crate::file::text::encoding::decode;
use crate::file::texture::assets::{self, Folders};
use crate::file::texture::names::Asset;
use crate::file::texture::source::{AssetCallback, AssetSource, Callback, NoAssets};
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;

impl EffectFile {
    /// Reads an effect file in JSON or RON, or imports one from Particle Designer, libGDX, PixiJS or Godot 4.
    ///
    /// Its textures and grids must be in its own folder or below. A [`Loader`] has more options.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Loader::new().load(path)
    }

    /// Reads an effect that needs no other file. [`Loader::read`] also takes textures.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        let name = Path::new("the effect");
        Loader::new().parse(name, bytes, &mut NoAssets).map_err(|error| error.in_file(name))
    }
}

/// The options of loading, for when [`EffectFile::load`] is not enough.
///
/// The format is detected from the content, never from the name.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Loader {
    assets: Option<PathBuf>,
    y_axis: YAxis,
    fallback_texture: Option<Vec<u8>>,
    registry: Registry,
    earlier: Earlier,
}

/// Nothing changes the images, so a panic cannot leave them half changed.
type Earlier = Arc<AssertUnwindSafe<Pictures>>;

impl Loader {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets files use the game's own pieces, parts, shaders, models and ray queries.
    pub fn registry(self, registry: &Registry) -> Self {
        Self { registry: registry.clone(), ..self }
    }

    /// Shares the images of an earlier version of the effect, where their names and their files' bytes are the same.
    ///
    /// Those are then neither decoded nor uploaded again, which is most of the time of loading after an edit.
    pub fn reusing(self, earlier: &EffectFile) -> Self {
        Self { earlier: AssertUnwindSafe(earlier.pictures.clone()).into(), ..self }
    }

    /// Allows textures in `folder`, as well as in the effect file's own folder.
    ///
    /// Texture paths are still relative to the effect file.
    /// An imported effect names only a file, so that is also looked for directly in `folder`.
    /// For a Godot scene, give the folder of its project.
    pub fn assets(self, folder: impl Into<PathBuf>) -> Self {
        Self { assets: Some(folder.into()), ..self }
    }

    /// Says whether an imported file's y points down. A `.pex` does not state this reliably.
    pub fn y_down(self, y_down: bool) -> Self {
        Self { y_axis: YAxis { is_down_in_file: Some(y_down), ..self.y_axis }, ..self }
    }

    /// Says whether your game's y points down. An import in 2D then keeps its look in that world. By default y is up.
    ///
    /// A file in this library's format is not changed.
    pub fn world_y_down(self, y_down: bool) -> Self {
        Self { y_axis: YAxis { is_down_in_world: y_down, ..self.y_axis }, ..self }
    }

    /// Gives the bytes of an image file, for an imported effect whose texture is missing or not named.
    ///
    /// Without one, such an effect gets a soft dot and a warning.
    pub fn fallback_texture(self, image: impl Into<Vec<u8>>) -> Self {
        Self { fallback_texture: Some(image.into()), ..self }
    }

    /// Reads an effect and its textures from the disk.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<EffectFile, FileError> {
        let path = path.as_ref();
        let own = path.parent().unwrap_or(path);
        let mut folders = Folders { own, assets: self.assets.as_deref().unwrap_or(own), searched: vec![path.into()] };
        let loaded = assets::read(path, FILE_BYTES).and_then(|bytes| self.parse(path, &bytes, &mut folders));
        Ok(loaded.map_err(|error| error.in_file(path))?.read_from(folders.searched))
    }

    /// Reads an effect from memory, without opening any file. `name` is used in messages.
    ///
    /// `textures` gives the bytes of an image or a grid that the effect names, or `None` if there is none.
    /// It is called once for each, with a relative path such as `art/smoke.png`.
    /// The path has no backslash, and no `.` or `..` component.
    pub fn read(
        &self,
        name: impl AsRef<Path>,
        bytes: &[u8],
        textures: impl FnMut(&str) -> Option<Vec<u8>>,
    ) -> Result<EffectFile, FileError> {
        self.parse(name.as_ref(), bytes, &mut Callback(textures)).map_err(|error| error.in_file(name.as_ref()))
    }

    /// Like [`read`](Self::read), for the effect at `path` in an engine's assets. Its textures can be anywhere in those.
    ///
    /// `assets` gets paths from the top of the assets. So `../art/smoke.png` in `effects/fire.ron` is `art/smoke.png`.
    pub fn read_asset(
        &self,
        path: impl AsRef<Path>,
        bytes: &[u8],
        assets: impl FnMut(&str) -> Option<Vec<u8>>,
    ) -> Result<EffectFile, FileError> {
        let path = path.as_ref();
        let folder = format!("./{}", path.parent().unwrap_or(path).display());
        let mut textures = AssetCallback { folder, assets: Callback(assets) };
        self.parse(path, bytes, &mut textures).map_err(|error| error.in_file(path))
    }

    /// The normal spelling of a name in an effect: `art\.\smoke.png` is `art/smoke.png`. An absolute name has none.
    pub fn asset_name(name: &str) -> Option<String> {
        Asset::Texture.normalise(name).ok()
    }

    fn parse(&self, name: &Path, bytes: &[u8], textures: &mut dyn AssetSource) -> Result<EffectFile> {
        FILE_BYTES.check(bytes.len())?;
        let mut context = Context::new(name, textures, self.y_axis, self.fallback_texture.as_deref());
        let Some(data) = import(bytes, &mut context)? else {
            return EffectFile::new(
                name,
                Origin::Document(Document::parse(&decode(bytes)?)?, &self.earlier),
                &self.registry,
                textures,
            );
        };
        let (pictures, warnings) = context.finish();
        // An import means the stock pieces, even if the game has given their names to its own.
        EffectFile::new(name, Origin::Import(data, pictures, warnings), &Registry::new(), textures)
    }
}
