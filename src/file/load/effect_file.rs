//! An effect that has been read and checked.

use super::grids::{GridFile, Grids};
use super::pictures::Pictures;
use crate::file::build::spec::EffectSpec;
use crate::file::build::warnings::warnings;
use crate::file::error::{FileError, Result, Within};
use crate::file::format::material::Material;
use crate::file::limits::{DOCUMENT_BYTES, PIXELS};
use crate::file::parameter::Parameter;
use crate::file::registry::registry::Registry;
use crate::file::shape::switched_off::{Switches, field_mut};
use crate::file::shape::whole::check_effect;
use crate::file::text::document::Document;
use crate::file::text::print::print;
use crate::file::text::syntax::Syntax;
use crate::file::texture::names::Asset;
use crate::file::texture::picture::Picture;
use crate::file::texture::source::AssetSource;
use crate::piece::Data;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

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
    pub(in crate::file) loaded: Arc<Loaded>,
    /// An import gets one when it is first asked for.
    document: OnceLock<Document>,
    /// The same effect in its one spelling.
    pub(super) canonical: Data,
    pub(super) pictures: Pictures,
    pub(super) grids: Vec<GridFile>,
    warnings: Vec<FileError>,
    paths: Vec<PathBuf>,
}

/// What the running copies of an effect share.
pub(in crate::file) struct Loaded {
    pub name: PathBuf,
    pub spec: EffectSpec,
    #[cfg(feature = "render")]
    pub textures: crate::file::build::material_options::Textures,
}

/// Where an effect's data came from.
pub(super) enum Origin<'a> {
    /// It has the images of an earlier version.
    Document(Document, &'a Pictures),
    /// An import has the textures that it has already found, and its warnings.
    Import(Data, BTreeMap<String, Picture>, Vec<FileError>),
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
        crate::file::build::material::stage(&self.loaded.spec)
    }

    /// The values that the game can set.
    pub fn parameters(&self) -> &[Parameter] {
        &self.loaded.spec.parameters
    }

    /// Its text, for a tool to change and save. An import is given as JSON in this library's format.
    pub fn document(&self) -> &Document {
        self.document
            .get_or_init(|| Document::new(&self.canonical, Syntax::Json).expect("an import is small and valid"))
    }

    /// The effect in this library's format, as JSON. It names its textures, and does not hold them.
    ///
    /// Files that mean the same give the same text. The [`document`](Self::document) keeps comments and order instead.
    pub fn to_json(&self) -> String {
        print(&self.canonical, Syntax::Json)
    }

    /// Like [`to_json`](Self::to_json), as RON.
    pub fn to_ron(&self) -> String {
        print(&self.canonical, Syntax::Ron)
    }

    /// The JSON Schema of the format.
    #[cfg(feature = "cli")]
    #[doc(hidden)]
    pub fn schema() -> String {
        Registry::new().schema()
    }

    pub(super) fn new(
        name: &Path,
        origin: Origin<'_>,
        registry: &Registry,
        source: &mut dyn AssetSource,
    ) -> Result<Self> {
        match origin {
            Origin::Document(document, earlier) => {
                let file =
                    Self::check(name, document.data(), document.syntax(), BTreeMap::new(), earlier, registry, source);
                let file = file.map_err(|error| document.locate(error))?;
                let warnings = document.locate_all(file.warnings);
                Ok(Self { document: document.into(), warnings, ..file })
            }
            Origin::Import(data, pictures, warnings) => {
                let mut file =
                    Self::check(name, &data, Syntax::Json, pictures, &Pictures::default(), registry, source)?;
                DOCUMENT_BYTES.check(file.to_json().len()).map_err(|error| error.after("once it is imported, "))?;
                file.warnings.splice(..0, warnings.into_iter().map(|warning| warning.in_file(name)));
                Ok(file)
            }
        }
    }

    fn check(
        name: &Path,
        data: &Data,
        syntax: Syntax,
        mut imported: BTreeMap<String, Picture>,
        earlier: &Pictures,
        registry: &Registry,
        source: &mut dyn AssetSource,
    ) -> Result<Self> {
        let loading = RefCell::new((Grids::default(), source));
        let mut checked = check_effect(data, syntax, registry, &|name, values| {
            let (grids, source) = &mut *loading.borrow_mut();
            grids.load(name, values, *source)
        })?;
        let (grids, source) = loading.into_inner();
        let mut spec = EffectSpec::new(&checked, grids.loaded, registry)?;
        let mut pictures = Pictures::default();
        let mut pixels = 0;
        for (field, texture) in spec.textures_mut() {
            *texture = Asset::Texture.normalise(texture).within(&field)?;
            if !pictures.decoded.contains_key(texture) {
                let added = match imported.remove(texture) {
                    Some(picture) => pictures.add(texture, picture),
                    None => {
                        source.require(Asset::Texture, texture).and_then(|it| pictures.add_file(texture, it, earlier))
                    }
                };
                added.within(&field)?;
                pixels += pictures.decoded[texture].pixels.len() / 4;
                PIXELS.check(pixels).within(&field)?;
            }
        }
        rename_textures(&mut checked.for_saving, &|name| Asset::Texture.normalise(name).unwrap_or_default());
        let warnings = warnings(&checked, &spec).into_iter().map(|warning| warning.in_file(name)).collect();
        let loaded = Loaded {
            name: name.into(),
            spec,
            #[cfg(feature = "render")]
            textures: pictures.textures.clone(),
        };
        #[cfg(feature = "render")]
        crate::file::build::material::check_materials(&loaded.spec, &loaded.textures)?;
        let document = OnceLock::new();
        Ok(Self {
            loaded: Arc::new(loaded),
            document,
            canonical: checked.for_saving,
            pictures,
            grids: grids.files,
            warnings,
            paths: Vec::new(),
        })
    }

    pub(crate) fn read_from(self, paths: Vec<PathBuf>) -> Self {
        Self { paths, ..self }
    }
}

/// Changes the name of each image of an effect in its one spelling. Returns each new name, with the path of its field.
pub(super) fn rename_textures(effect: &mut Data, rename: &dyn Fn(&str) -> String) -> Vec<(String, String)> {
    let Some(Data::List(systems)) = field_mut(effect, "systems") else { return Vec::new() };
    let mut renamed = Vec::new();
    for (index, system) in systems.iter_mut().enumerate() {
        for holder in ["material", "trail.material"] {
            for path in Material::TEXTURE_FIELDS.map(|field| format!("{holder}.{field}")) {
                if let Some(Data::Text(name)) = path.split('.').try_fold(&mut *system, field_mut) {
                    *name = rename(name);
                    renamed.push((format!("systems[{index}].{path}"), name.clone()));
                }
            }
        }
    }
    renamed
}

impl Document {
    /// Checks it as loading does, but opens no texture or grid. Returns its warnings.
    ///
    /// ```
    /// use motes::file::{Document, Registry};
    ///
    /// let mut document = Document::parse("(version: 1, systems: [(\n    update: [drag(2)], // air\n)])")?;
    /// document.set("systems[0].update[0].drag", -1.0)?;
    /// let error = document.check(&Registry::new()).unwrap_err();
    /// assert_eq!(error.to_string(), "line 2, systems[0].update[0]: drag is -1, but must be zero or more");
    /// # Ok::<(), motes::file::FileError>(())
    /// ```
    pub fn check(&self, registry: &Registry) -> Result<Vec<FileError>, FileError> {
        let checked = check_effect(self.data(), self.syntax(), registry, &|name, _| Asset::Grid.normalise(name))
            .map_err(|error| self.locate(error))?;
        #[cfg_attr(not(feature = "render"), expect(unused_mut))]
        let mut spec = EffectSpec::new(&checked, Vec::new(), registry).map_err(|error| self.locate(error))?;
        #[cfg(feature = "render")]
        {
            use crate::file::build::material::{check_materials, stand_in_textures};
            let textures = stand_in_textures(&mut spec);
            check_materials(&spec, &textures).map_err(|error| self.locate(error))?;
        }
        Ok(self.locate_all(warnings(&checked, &spec)))
    }

    fn locate(&self, error: FileError) -> FileError {
        self.locate_among(Switches::of(self.data()).as_ref(), error)
    }

    fn locate_all(&self, warnings: Vec<FileError>) -> Vec<FileError> {
        let switches = Switches::of(self.data());
        warnings.into_iter().map(|warning| self.locate_among(switches.as_ref(), warning)).collect()
    }

    /// Gives an error the line of its field, whose path then counts the entries that are switched off too.
    fn locate_among(&self, switches: Option<&Switches>, mut error: FileError) -> FileError {
        if let Some(field) = switches.zip(error.field()).map(|(switches, field)| switches.path_in_file(field)) {
            error = error.at_field(field);
        }
        let field = error.field().unwrap_or_default();
        // An unknown key may hold anything, and its path is then cut short.
        let ends = [field.len()].into_iter().chain(field.rmatch_indices(['.', '[']).map(|(at, _)| at));
        let line = ends.filter(|&end| end > 0).find_map(|end| self.line(&field[..end]));
        error.on_line(line)
    }
}

impl fmt::Debug for EffectFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EffectFile")
            .field("name", &self.loaded.name)
            .field("effect", &self.canonical)
            .finish_non_exhaustive()
    }
}
