//! Noticing what other programs do to an effect's files.

use super::project::Project;
use crate::edit::format::Format;
use crate::error::Result;
use crate::platform;
use motes::file::Document;
use std::path::PathBuf;
use std::time::SystemTime;

/// The time and the size of each image and grid, when they were last looked at.
#[derive(Default, PartialEq)]
pub struct Stamps(Vec<(PathBuf, Option<(SystemTime, u64)>)>);

impl Project {
    pub fn stamps(&self, format: &Format) -> Stamps {
        let paths = self.asset_names(format).into_iter().filter_map(|name| self.asset_path(&name));
        let stamp = |path: &PathBuf| path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok();
        Stamps(paths.map(|path| (path.clone(), stamp(&path))).collect())
    }

    /// The text of its file, if another program has changed that. If the file has gone, the effect counts as unsaved.
    pub fn outside_change(&mut self) -> Option<String> {
        let Ok(bytes) = platform::read(self.path.as_ref()?) else {
            self.saved_text = None;
            return None;
        };
        let text = String::from_utf8_lossy(&bytes);
        if text == self.document().text() {
            self.saved_text = Some(text.to_string());
        }
        (self.saved_text.as_deref() != Some(&text)).then(|| text.into())
    }

    /// Takes the text that its file has now, as a step that can be undone.
    pub fn take_outside_change(&mut self, text: &str) -> Result {
        let document = Document::parse(text)?;
        self.end_step();
        self.change(|content| content.document = document);
        self.end_step();
        self.saved_text = Some(text.into());
        Ok(())
    }
}
