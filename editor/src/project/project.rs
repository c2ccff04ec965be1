//! The document, with its history.

use super::presets::Preset;
use crate::edit::edit::Edit;
use crate::edit::format::Format;
use crate::edit::history::History;
use crate::edit::initial;
use crate::error::Result;
use motes::file::{Document, EffectFile, Syntax};
use motes::piece::Data;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

/// Images and grids that are not on the disk, by the names that the effect has for them.
pub type Held = BTreeMap<String, Arc<[u8]>>;

/// Everything that undo brings back.
#[derive(Clone)]
pub struct Content {
    pub document: Document,
    pub held: Held,
    /// What was selected at its last change or its next, so that undo shows what it does.
    selected: String,
}

impl PartialEq for Content {
    fn eq(&self, other: &Self) -> bool {
        self.document == other.document && self.held == other.held
    }
}

pub struct Project {
    /// The name of its file, or the name that it would get.
    pub name: String,
    /// It has none until it is saved, and never in a browser.
    pub path: Option<PathBuf>,
    /// The text of its file as last seen, or the text that it was opened with. It is `None` if that has gone.
    pub saved_text: Option<String>,
    pub(super) saved_held: Held,
    /// The names and the bytes of the images that a browser has downloaded.
    pub(super) downloaded: Vec<(String, Vec<u8>)>,
    pub(super) content: Content,
    history: History<Content>,
    /// The next load shares its images.
    pub(super) last_loaded: RefCell<Option<Rc<EffectFile>>>,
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
            downloaded: Vec::new(),
            content: Content { document, held, selected: String::new() },
            history: History::new(),
            last_loaded: RefCell::default(),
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

    pub fn note_selection(&mut self, selected: &str) {
        self.content.selected = selected.into();
    }

    /// Returns what was selected then.
    pub fn undo(&mut self) -> String {
        self.history.undo(&mut self.content);
        self.revision += 1;
        self.content.selected.clone()
    }

    /// Returns what was selected then.
    pub fn redo(&mut self) -> String {
        self.history.redo(&mut self.content);
        self.revision += 1;
        self.content.selected.clone()
    }

    /// Stops holding a file that is now on the disk, where a paint program can change it.
    pub(super) fn release(&mut self, name: &str, bytes: &[u8]) {
        for content in self.history.states_mut().chain([&mut self.content]) {
            content.held.retain(|own, held| own != name || **held != *bytes);
        }
    }
}
