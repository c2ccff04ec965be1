//! Writing an effect, with the files that it needs beside it.

use super::assets::{self, file_name, has_ending, stays_inside};
use super::project::Project;
use crate::edit::edit::Edit;
use crate::edit::format::Format;
use crate::error::{Error, Result};
use crate::platform::{self, HAS_DISK};
use motes::file::Syntax;
use std::path::{Path, PathBuf};

impl Project {
    pub fn save(&mut self, format: &Format, path: &Path) -> Result {
        let (own, other) = if self.document().syntax() == Syntax::Json { ("JSON", "ron") } else { ("RON", "json") };
        if self.path.as_deref() != Some(path)
            && path.file_name() != Some(self.name.as_ref())
            && has_ending(path, &[other])
        {
            return Err(Error::OtherSyntax(own, other));
        }
        if HAS_DISK {
            self.save_on_disk(format, path)?
        } else {
            self.download(format, path)?
        }
        self.name = path.file_name().unwrap_or_default().to_string_lossy().into();
        self.saved_text = Some(self.document().text().into());
        self.saved_held = self.content.held.clone();
        self.revision += 1;
        Ok(())
    }

    /// It never replaces an image or a grid that is different from the effect's.
    fn save_on_disk(&mut self, format: &Format, path: &Path) -> Result {
        if self.path.as_deref().and_then(Path::parent) != path.parent() {
            self.bring_in_assets(format)?;
        }
        let assets = self.assets(format);
        let mut files = Vec::new();
        for (name, bytes) in &assets {
            let Some(destination) = assets::path_beside(path, name) else { continue };
            match platform::read(&destination) {
                Ok(there) if there == *bytes => {}
                Ok(_) => return Err(Error::InTheWay(destination)),
                Err(_) => files.push((destination, bytes.clone())),
            }
        }
        files.push((path.into(), self.document().text().into()));
        platform::write(&files)?;
        self.path = Some(path.into());
        let written = assets.iter().filter(|(name, _)| assets::path_beside(path, name).is_some());
        written.for_each(|(name, bytes)| self.release(name, bytes));
        Ok(())
    }

    /// Each image is downloaded once.
    fn download(&mut self, format: &Format, path: &Path) -> Result {
        let new = Vec::from_iter(self.assets(format).into_iter().filter(|asset| !self.downloaded.contains(asset)));
        let files = new.iter().map(|(name, bytes)| (file_name(name).into(), bytes.clone()));
        platform::write(&Vec::from_iter(files.chain([(path.into(), self.document().text().into())])))?;
        self.downloaded.extend(new);
        Ok(())
    }

    /// The last file is the one that the user has chosen. Unless that replaces an earlier export, no other may be replaced.
    ///
    /// The effect's own file, and those that it reads, are never replaced.
    pub fn check_export(&self, format: &Format, files: &[(PathBuf, Vec<u8>)]) -> Result {
        let assets = self.asset_names(format).into_iter().filter_map(|name| self.asset_path(&name));
        let sources = Vec::from_iter(assets.chain(self.path.clone()).filter_map(|path| path.canonicalize().ok()));
        let is_repeated = files.last().is_some_and(|(chosen, _)| chosen.exists());
        for (path, bytes) in files {
            if path.canonicalize().is_ok_and(|path| sources.contains(&path)) {
                return Err(Error::InUse(path.clone()));
            }
            if !is_repeated && platform::read(path).is_ok_and(|there| there != *bytes) {
                return Err(Error::InTheWay(path.clone()));
            }
        }
        Ok(())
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
            self.apply(format, Edit::Set(field, name.as_str().into()))?;
        }
        Ok(())
    }
}
