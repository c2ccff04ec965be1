//! The images and the grids of an effect.

use super::presets;
use super::project::Project;
use crate::edit::format::{Format, Node};
use crate::platform::{self, Picked};
use motes::file::{Document, EffectFile, FileError, Loader, Registry};
use motes::piece::{Kind, Referent};
use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

/// Stands for the folders of an effect that has no file, so that its names can start with `..`.
const UNKNOWN_FOLDERS: [&str; 8] = ["?"; 8];
const IMAGE_ENDINGS: [&str; 6] = ["png", "jpg", "jpeg", "webp", "tif", "tiff"];
const GRID_ENDINGS: [&str; 2] = ["fga", "vf"];

pub fn is_image(path: &Path) -> bool {
    has_ending(path, &IMAGE_ENDINGS)
}

pub fn is_grid(path: &Path) -> bool {
    has_ending(path, &GRID_ENDINGS)
}

pub fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

/// The folder in which an effect may name files: the nearest that is called `assets`, or else its own.
pub fn root_of(effect: &Path) -> &Path {
    let own = effect.parent().unwrap_or(effect);
    own.ancestors().find(|folder| folder.ends_with("assets")).unwrap_or(own)
}

/// Where the file is that an effect has this name for, if it may read there.
pub fn path_beside(effect: &Path, name: &str) -> Option<PathBuf> {
    let mut path = effect.parent()?.to_owned();
    for step in Path::new(name).components() {
        match step {
            Component::ParentDir => _ = path.pop(),
            _ => path.push(step),
        }
    }
    path.starts_with(root_of(effect)).then_some(path)
}

pub fn file_name(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// Whether a name leads to the effect's own folder or below.
pub fn stays_inside(name: &str) -> bool {
    Path::new(name).components().all(|step| matches!(step, Component::Normal(_)))
}

/// The file that a field names, as the loader spells it.
pub fn named_by(node: &Node<'_>) -> Option<String> {
    let is_asset = node.field.refers_to == Some(Referent::Image) || matches!(node.kind, Kind::Grid(_));
    Loader::asset_name(node.data.as_word().filter(|_| is_asset)?)
}

impl Project {
    /// The files that it names, even in what is switched off.
    pub fn asset_names(&self, format: &Format) -> BTreeSet<String> {
        format.all(self.document()).iter().filter_map(named_by).collect()
    }

    /// The names and the bytes of those that can be found.
    pub fn assets(&self, format: &Format) -> Vec<(String, Vec<u8>)> {
        let found = |name: String| self.read_asset(&name).map(|bytes| (name, bytes));
        self.asset_names(format).into_iter().filter_map(found).collect()
    }

    pub fn asset_path(&self, name: &str) -> Option<PathBuf> {
        path_beside(self.path.as_ref()?, name)
    }

    pub fn read_asset(&self, name: &str) -> Option<Vec<u8>> {
        let on_disk = || platform::read(&self.asset_path(name)?).ok();
        self.held()
            .get(name)
            .map(|bytes| bytes.to_vec())
            .or_else(on_disk)
            .or_else(|| presets::image(name).map(Vec::from))
    }

    /// Loads a document that has this effect's images and grids.
    pub fn load(&self, document: &Document, registry: &Registry) -> Result<Rc<EffectFile>, FileError> {
        let folders = self.folders();
        let path = PathBuf::from_iter(folders.iter().chain([&self.name]));
        let read = |from_root: &str| self.read_asset(&relative(&folders, from_root.split('/')));
        let loader =
            self.last_loaded.borrow().iter().fold(Loader::new().registry(registry), |loader, it| loader.reusing(it));
        let file = Rc::new(loader.read_asset(path, document.text().as_bytes(), read)?);
        self.last_loaded.replace(Some(file.clone()));
        Ok(file)
    }

    /// Makes a file available to the effect, and returns the name that it has there.
    ///
    /// A file within the effect's assets stays where it is. Any other is held until the effect is saved.
    pub fn adopt(&mut self, file: &Picked) -> String {
        if let Some(from_root) = self.path.as_ref().and_then(|effect| file.path.strip_prefix(root_of(effect)).ok()) {
            return relative(&self.folders(), steps(from_root).iter().map(String::as_str));
        }
        let part =
            |part: Option<&std::ffi::OsStr>| part.unwrap_or_default().to_string_lossy().replace([':', '\\'], "_");
        let (stem, ending) = (part(file.path.file_stem()), part(file.path.extension()));
        let mut names =
            [format!("{stem}.{ending}")].into_iter().chain((2..).map(|number| format!("{stem}-{number}.{ending}")));
        let name = names.find(|name| self.read_asset(name).is_none_or(|taken| taken == file.bytes)).unwrap_or_default();
        self.hold(&name, &file.bytes);
        name
    }

    pub fn hold(&mut self, name: &str, bytes: &[u8]) {
        self.change(|content| drop(content.held.insert(name.into(), bytes.into())));
    }

    /// The folders from the root of its assets down to its own.
    fn folders(&self) -> Vec<String> {
        let Some(effect) = &self.path else { return UNKNOWN_FOLDERS.map(String::from).into() };
        effect.parent().and_then(|own| own.strip_prefix(root_of(effect)).ok()).map(steps).unwrap_or_default()
    }
}

fn steps(path: &Path) -> Vec<String> {
    path.iter().map(|step| step.to_string_lossy().into()).collect()
}

/// The way from a folder to a file. Both are given from the same root.
fn relative<'a>(folders: &[String], file: impl Iterator<Item = &'a str>) -> String {
    let file = Vec::from_iter(file);
    let shared = folders.iter().zip(&file).take_while(|(folder, step)| folder == *step).count();
    "../".repeat(folders.len() - shared) + &file[shared..].join("/")
}
