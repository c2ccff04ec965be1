//! Writing an effect, with the files that it needs beside it.

use super::assets::{self, file_name, stays_inside};
use super::project::{Held, Project};
use crate::edit::format::Format;
use crate::error::{Error, Result};
use crate::platform::{self, HAS_DISK};
use std::path::{Path, PathBuf};

impl Project {
    /// It never replaces an image or a grid that is different from the effect's.
    pub fn save(&mut self, format: &Format, path: &Path) -> Result {
        if HAS_DISK && self.path.as_deref().and_then(Path::parent) != path.parent() {
            self.bring_in_assets(format)?;
        }
        let mut files = Vec::new();
        for name in self.asset_names(format) {
            let Some(bytes) = self.read_asset(&name) else { continue };
            if !HAS_DISK {
                let is_known = self.saved_held.get(&name).is_some_and(|saved| **saved == bytes) && self.is_downloaded;
                files.extend((!is_known).then(|| (PathBuf::from(file_name(&name)), bytes.clone())));
                self.content.held.insert(name, bytes.into());
            } else if stays_inside(&name) {
                let destination = path.with_file_name(&name);
                match platform::read(&destination) {
                    Ok(there) if there == bytes => {}
                    Ok(_) => return Err(Error::InTheWay(destination)),
                    Err(_) => files.push((destination, bytes)),
                }
            }
        }
        files.push((path.into(), self.document().text().into()));
        platform::write(&files)?;

        if HAS_DISK {
            self.path = Some(path.into());
            // From now on they are read from the disk, where a paint program can change them.
            self.content.held = Held::new();
        }
        self.name = path.file_name().unwrap_or_default().to_string_lossy().into();
        self.saved_text = Some(self.document().text().into());
        self.saved_held = self.content.held.clone();
        self.is_downloaded = true;
        self.revision += 1;
        Ok(())
    }

    /// Refuses to replace the effect's own file, or one that it reads.
    pub fn check_not_source(&self, format: &Format, files: &[(PathBuf, Vec<u8>)]) -> Result {
        let assets = self.asset_names(format).into_iter().filter_map(|name| self.asset_path(&name));
        let sources = Vec::from_iter(assets.chain(self.path.clone()).filter_map(|path| path.canonicalize().ok()));
        let is_source = |path: &Path| path.canonicalize().is_ok_and(|path| sources.contains(&path));
        files.iter().find(|(path, _)| is_source(path)).map_or(Ok(()), |(path, _)| Err(Error::InUse(path.clone())))
    }

    /// Holds the files that are outside its folder under their bare names, since their paths will not lead to them.
    fn bring_in_assets(&mut self, format: &Format) -> Result {
        let fields = format
            .all(self.document())
            .into_iter()
            .filter_map(|node| Some((assets::named_by(&node)?, node.value_path)));
        for (name, field) in Vec::from_iter(fields.filter(|(name, _)| !stays_inside(name))) {
            let Some(bytes) = self.read_asset(&name) else { continue };
            let name = self.adopt(&platform::Picked { path: file_name(&name).into(), bytes });
            self.apply(format, crate::edit::edit::Edit::Set(field, name.as_str().into()))?;
        }
        Ok(())
    }
}
