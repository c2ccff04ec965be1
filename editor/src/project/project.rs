//! The document, with its history.

use super::presets::Preset;
use crate::edit::edit::Edit;
use crate::edit::format::Format;
use crate::edit::history::History;
use crate::edit::initial;
use crate::error::Result;
use motes::file::{Document, Syntax};
use motes::piece::Data;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

/// Images and grids that are not on the disk, by the names that the effect has for them.
pub type Held = BTreeMap<String, Arc<[u8]>>;

/// Everything that undo brings back.
#[derive(Clone, PartialEq)]
pub struct Content {
    pub document: Document,
    pub held: Held,
}

pub struct Project {
    /// The name of its file, or the name that it would get.
    pub name: String,
    /// It has none until it is saved, and never in a browser.
    pub path: Option<PathBuf>,
    /// The text of its file as last seen, or the text that it was opened with. It is `None` if that has gone.
    pub saved_text: Option<String>,
    pub(super) saved_held: Held,
    /// Whether a browser has downloaded the saved images. Otherwise they may exist nowhere else.
    pub(super) is_downloaded: bool,
    pub(super) content: Content,
    history: History<Content>,
    /// It grows whenever the effect has to be loaded again.
    pub revision: u64,
}

impl Project {
    pub fn new(name: &str, document: Document, held: Held) -> Self {
        Self {
            name: name.into(),
            path: None,
            saved_text: Some(document.text().into()),
            saved_held: held.clone(),
            is_downloaded: false,
            content: Content { document, held },
            history: History::new(),
            revision: 0,
        }
    }

    /// An effect with one plain system.
    pub fn blank() -> Self {
        let effect = Data::record([
            ("version", 1u32.into()),
            ("systems", Data::List(vec![initial::templates("system")[0].1.clone()])),
        ]);
        Self::new("effect.ron", Document::new(&effect, Syntax::Ron).expect("it is small"), Held::new())
    }

    pub fn of_preset(preset: &Preset) -> Self {
        let document = Document::parse(preset.text).expect("the tests open every preset");
        Self::new(&format!("{}.ron", preset.name), document, Held::new())
    }

    pub fn document(&self) -> &Document {
        &self.content.document
    }

    pub fn held(&self) -> &Held {
        &self.content.held
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved_text.as_deref() != Some(self.document().text()) || self.saved_held != self.content.held
    }

    /// Returns the path of the entry that is new or has moved. A refused edit changes nothing.
    pub fn apply(&mut self, format: &Format, edit: Edit) -> Result<Option<String>> {
        let (document, entry) = edit.apply(format, self.document())?;
        self.change(|content| content.document = document);
        Ok(entry)
    }

    /// Makes a change that can be undone.
    pub fn change(&mut self, change: impl FnOnce(&mut Content)) {
        let before = self.content.clone();
        change(&mut self.content);
        if before != self.content {
            self.history.record(before);
            self.revision += 1;
        }
    }

    /// The changes since the last call are undone together.
    pub fn end_step(&mut self) {
        self.history.end_step(&self.content);
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        self.history.undo(&mut self.content);
        self.revision += 1;
    }

    pub fn redo(&mut self) {
        self.history.redo(&mut self.content);
        self.revision += 1;
    }
}
