//! Saving a copy of an effect, with its textures and grids.

use super::effect_file::{EffectFile, rename_textures};
use super::grids::GridFile;
use crate::file::error::{FileError, Result};
use crate::file::limits::FILE_BYTES;
use crate::file::shape::switched_off::Switches;
use crate::file::text::document::Document;
use crate::file::text::syntax::Syntax;
use crate::file::texture::names::{Asset, leaves_folder};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

type Files = Vec<(PathBuf, Vec<u8>)>;

impl EffectFile {
    /// The paths and bytes of the files for a complete copy of the effect at `path`. Nothing is written.
    ///
    /// The textures and grids come first, and the effect is last. `path` must end in `.json`, `.ron` or `.rs`.
    ///
    /// A copy in the syntax that the effect was written in keeps its comments and its order.
    /// An embedded texture becomes a PNG with the same name as the copy.
    /// So does a texture outside the effect's folder, if its relative path would no longer lead to it.
    /// A copy that would be too large to load is refused. So is one whose path would not lead to a grid outside the
    /// effect's folder.
    ///
    /// A `.rs` file has the effect as Rust, which needs no parser to run. Every texture then becomes such a PNG.
    /// `docs/shipping.md` describes it.
    pub fn export(&self, path: impl AsRef<Path>) -> Result<Vec<(PathBuf, Vec<u8>)>, FileError> {
        let path = path.as_ref();
        let syntax = match path.extension().and_then(|ending| ending.to_str()).map(str::to_lowercase).as_deref() {
            Some("json") => Some(Syntax::Json),
            Some("ron") => Some(Syntax::Ron),
            Some("rs") => None,
            _ => return Err(FileError::invalid("the name must end in .json, .ron or .rs").in_file(path)),
        };
        let (mut files, renamed) = self.export_textures(path, syntax.is_some())?;
        let text = match syntax {
            Some(syntax) => {
                files.extend(self.export_grids(path).map_err(|error| error.in_file(path))?);
                self.saved(syntax, &renamed).map_err(|error| error.in_file(path))?.text().into()
            }
            None => {
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                let mut code = crate::file::rust::effect::write(&self.loaded.spec, &stem, &renamed);
                for (index, grid) in self.grids.iter().enumerate() {
                    let (name, bytes, function) = crate::file::rust::grid::write(grid, index, &file_stem(path))?;
                    files.push((path.with_file_name(name), bytes));
                    code += &function;
                }
                code
            }
        };
        files.push((path.into(), text.into_bytes()));
        Ok(files)
    }

    /// The files, and the new name of each texture.
    fn export_textures(&self, path: &Path, keeps_files: bool) -> Result<(Files, BTreeMap<String, String>)> {
        let stem = file_stem(path);
        let numbered =
            (1..).map(|number| if number == 1 { format!("{stem}.png") } else { format!("{stem}-{number}.png") });
        let mut free_names =
            numbered.filter(|name| self.pictures.decoded.get(name).is_none_or(|taken| taken.file.is_none()));

        let mut files = Vec::new();
        let mut renamed = BTreeMap::new();
        for (name, picture) in &self.pictures.decoded {
            let can_stay = keeps_files && self.can_keep(name, path);
            let (new_name, bytes) = match &picture.file {
                Some(bytes) if can_stay => (name.clone(), bytes.clone()),
                _ => (free_names.next().unwrap_or_default(), picture.to_png()),
            };
            let destination = path.with_file_name(&new_name);
            FILE_BYTES.check(bytes.len()).map_err(|error| error.in_file(&destination))?;
            files.push((destination, bytes));
            renamed.insert(name.clone(), new_name);
        }
        Ok((files, renamed))
    }

    fn export_grids(&self, path: &Path) -> Result<Files> {
        let copy = |GridFile { name, bytes, .. }: &GridFile| match self.can_keep(name, path) {
            true => Ok((path.with_file_name(name), bytes.clone())),
            false => Err(Asset::Grid.refusal(name, "is outside the effect's folder; move it into that first")),
        };
        self.grids.iter().map(copy).collect()
    }

    /// Whether a copy at `path` can name a file as the effect does.
    fn can_keep(&self, name: &str, path: &Path) -> bool {
        let [old, new] = [&self.loaded.name, path].map(|effect| effect.with_file_name(name).canonicalize().ok());
        !leaves_folder(name) || (old.is_some() && old == new)
    }

    fn saved(&self, syntax: Syntax, renamed: &BTreeMap<String, String>) -> Result<Document> {
        let mut data = self.canonical.clone();
        let fields = rename_textures(&mut data, &|name| renamed[name].clone());
        if self.document().syntax() != syntax {
            return Document::new(&data, syntax);
        }
        let mut document = self.document().clone();
        document.set("version", data.argument("version").clone())?;
        let switches = Switches::of(document.data());
        for (path, name) in fields {
            document.set(&switches.as_ref().map_or(path.clone(), |it| it.path_in_file(&path)), name.as_str())?;
        }
        Ok(document)
    }
}

/// The start of the names of the files that are written beside `path`.
fn file_stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().replace([':', '\\'], "_")
}
