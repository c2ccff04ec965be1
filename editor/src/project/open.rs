//! Opening our own files, and importing the others.

use super::assets::{self, file_name};
use super::project::{Held, Project};
use crate::edit::format::Format;
use crate::error::Result;
use crate::platform::{HAS_DISK, Picked};
use motes::file::{Document, EffectFile, FileError, Loader, Syntax};
use std::path::Path;

/// Opens a file, and returns the warnings of its import. `beside` are the files that were dropped with it.
///
/// One of our own opens even if its values are wrong, so that they can be mended.
pub fn open(format: &Format, file: &Picked, beside: &[Picked]) -> Result<(Project, Vec<FileError>)> {
    let name = file.path.file_name().unwrap_or_default().to_string_lossy();
    let find =
        |name: &str| beside.iter().find(|other| other.path.ends_with(file_name(name))).map(|other| other.bytes.clone());
    let document = str::from_utf8(&file.bytes).ok().and_then(|text| Document::parse(text).ok());
    let Some(document) = document.filter(|document| document.data().field("systems").is_some()) else {
        let imported = import(format, file, beside, find)?;
        return Ok((of_import(&file.path, &imported)?, imported.warnings().into()));
    };
    let mut project = Project::new(&name, document, Held::new());
    project.path = HAS_DISK.then(|| file.path.clone());
    for name in project.asset_names(format) {
        if let Some(bytes) = find(&name).filter(|_| !HAS_DISK || project.read_asset(&name).is_none()) {
            project.content.held.insert(name, bytes.into());
        }
    }
    // A browser has nowhere to save them to, so they are no unsaved work there.
    if !HAS_DISK {
        project.saved_held = project.held().clone();
    }
    Ok((project, Vec::new()))
}

/// An image that was dropped with it is the texture, if it names none that can be found.
fn import(
    format: &Format,
    file: &Picked,
    beside: &[Picked],
    find: impl Fn(&str) -> Option<Vec<u8>>,
) -> Result<EffectFile> {
    let image = beside.iter().find(|other| assets::is_image(&other.path));
    let loader = image.iter().fold(Loader::new(), |loader, image| loader.fallback_texture(image.bytes.clone()));
    let loader = loader.registry(&format.registry);
    if !HAS_DISK {
        return Ok(loader.read(&file.path, &file.bytes, find)?);
    }
    let godot_project = file.path.ancestors().find(|folder| folder.join("project.godot").is_file());
    Ok(loader.assets(godot_project.unwrap_or(assets::root_of(&file.path))).load(&file.path)?)
}

/// It has no path, so that saving never replaces the other tool's file.
fn of_import(path: &Path, imported: &EffectFile) -> Result<Project> {
    // A file of our own comes here if it is UTF-16, and keeps its comments only in its own syntax.
    let is_own_json = imported.document().syntax() == Syntax::Json && imported.document().text() != imported.to_json();
    let name = path.with_extension(if is_own_json { "json" } else { "ron" });
    let name = name.file_name().unwrap_or_default().to_string_lossy();
    let mut files = imported.export(&*name)?;
    let (_, text) = files.pop().unwrap_or_default();
    let held = files.into_iter().map(|(path, bytes)| (path.to_string_lossy().into(), bytes.into())).collect();
    Ok(Project::new(&name, Document::parse(&String::from_utf8_lossy(&text))?, held))
}
