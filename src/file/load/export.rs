//! Saving a copy of an effect, with its textures.

use super::effect_file::{EffectFile, rename_textures};
use crate::file::error::{FileError, Result};
use crate::file::limits::FILE_BYTES;
use crate::file::text::document::Document;
use crate::file::text::syntax::Syntax;
use crate::file::texture::names;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

type Files = Vec<(PathBuf, Vec<u8>)>;

impl EffectFile {
    /// The paths and bytes of the files for a complete copy of the effect at `path`. Nothing is written.
    ///
    /// The textures come first, and the effect is last. `path` must end in `.json`, `.ron` or `.rs`.
    ///
    /// A copy in the syntax that the effect was written in keeps its comments and its order.
    /// An embedded texture becomes a PNG with the same name as the copy.
    /// So does a texture outside the effect's folder, if its relative path would no longer lead to it.
    /// A copy that would be too large to load is refused.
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
            Some(syntax) => self.saved(syntax, &renamed).map_err(|error| error.in_file(path))?.text().into(),
            None => {
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                crate::file::rust::effect::write(&self.loaded.spec, &stem, &renamed)
            }
        };
        files.push((path.into(), text.into_bytes()));
        Ok(files)
    }

    /// The files, and the new name of each texture.
    fn export_textures(&self, path: &Path, keeps_files: bool) -> Result<(Files, BTreeMap<String, String>)> {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().replace([':', '\\'], "_");
        let numbered =
            (1..).map(|number| if number == 1 { format!("{stem}.png") } else { format!("{stem}-{number}.png") });
        let mut free_names = numbered.filter(|name| self.pictures.get(name).is_none_or(|taken| taken.file.is_none()));

        let is_same_file = |name: &str| {
            let [old, new] = [&self.loaded.name, path].map(|effect| effect.with_file_name(name).canonicalize().ok());
            old.is_some() && old == new
        };

        let mut files = Vec::new();
        let mut renamed = BTreeMap::new();
        for (name, picture) in &self.pictures {
            let can_stay = keeps_files && (!names::leaves_folder(name) || is_same_file(name));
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

    fn saved(&self, syntax: Syntax, renamed: &BTreeMap<String, String>) -> Result<Document> {
        let mut data = self.canonical.clone();
        rename_textures(&mut data, &|name| renamed[name].clone());
        if self.document().syntax() != syntax {
            return Document::new(&data, syntax);
        }
        let mut document = self.document().clone();
        document.set("version", data.argument("version").clone())?;
        for (index, system) in data.argument("systems").items().iter().enumerate() {
            let materials = [("material", system), ("trail.material", system.argument("trail"))];
            for (field, holder) in materials {
                if let Some(name) = holder.argument("material").field("texture") {
                    document.set(&format!("systems[{index}].{field}.texture"), name.clone())?;
                }
            }
        }
        Ok(document)
    }
}
