//! An effect with its images as one piece of text, for links and for recovery.

use super::project::{Held, Project};
use base64::prelude::{BASE64_STANDARD, Engine};
use motes::file::Document;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Serialize, Deserialize)]
pub struct Bundle {
    name: String,
    text: String,
    /// In base 64.
    files: BTreeMap<String, String>,
}

/// Unsaved work, as it is kept against a crash.
#[derive(Serialize, Deserialize)]
struct Unsaved {
    effect: Bundle,
    path: Option<PathBuf>,
    saved_text: Option<String>,
}

impl Bundle {
    pub fn new<'a>(project: &Project, files: impl Iterator<Item = (&'a String, &'a [u8])>) -> Self {
        let files = files.map(|(name, bytes)| (name.clone(), BASE64_STANDARD.encode(bytes))).collect();
        Self { name: project.name.clone(), text: project.document().text().into(), files }
    }

    pub fn open(self) -> Option<Project> {
        let decode = |(name, text)| Some((name, BASE64_STANDARD.decode::<String>(text).ok()?.into()));
        let held: Held = self.files.into_iter().map(decode).collect::<Option<_>>()?;
        Some(Project::new(super::assets::file_name(&self.name), Document::parse(&self.text).ok()?, held))
    }
}

impl Project {
    pub fn to_recovery_copy(&self) -> String {
        let effect = Bundle::new(self, self.held().iter().map(|(name, bytes)| (name, &**bytes)));
        // JSON cannot hold a path that is not Unicode. The work then comes back without its file.
        let path = self.path.clone().filter(|path| path.to_str().is_some());
        serde_json::to_string(&Unsaved { effect, path, saved_text: self.saved_text.clone() }).unwrap_or_default()
    }

    pub fn of_recovery_copy(text: &str) -> Option<Self> {
        let Unsaved { effect, path, saved_text } = serde_json::from_str(text).ok()?;
        let mut project = effect.open()?;
        project.path = path;
        project.saved_text = saved_text;
        project.saved_held = Held::new();
        Some(project)
    }
}
