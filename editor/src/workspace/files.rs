//! Opening, saving and dropping files.

use super::workspace::{Opening, Workspace};
use crate::edit::edit::Edit;
use crate::edit::path;
use crate::error::Result;
use crate::platform::{self, Answer, HAS_DISK, Picked, Request};
use crate::project::assets::{file_name, has_ending, is_grid, is_image};
use crate::project::{link, open};
use std::path::{Path, PathBuf};

impl Workspace {
    pub fn ask(&mut self, request: Request) {
        self.asking = Some(request.clone());
        (self.dialog)(request, self.answers.clone());
    }

    /// If another program has changed the file, that is shown instead.
    pub(super) fn save(&mut self) -> Result {
        self.conflict = self.project.outside_change();
        match self.project.path.clone() {
            Some(_) if self.conflict.is_some() => self.leaving = None,
            Some(path) => self.save_to(&path)?,
            None => self.ask_where_to_save(),
        }
        Ok(())
    }

    pub(super) fn ask_where_to_save(&mut self) {
        self.ask(Request::Save(self.suggested_path()));
    }

    pub(super) fn suggested_path(&self) -> PathBuf {
        self.project.path.clone().unwrap_or_else(|| self.project.name.as_str().into())
    }

    pub fn open_link(&mut self, link: &str) {
        if let Some((project, moment)) = self.report(link::read(link)) {
            self.leave_for(Opening { moment: Some(moment), ..Opening::new(project) });
        }
    }

    pub(super) fn read_answers(&mut self) {
        platform::take_link().into_iter().for_each(|link| self.open_link(&link));
        while let Ok((request, answer)) = self.inbox.try_recv() {
            // The effect may have changed since the user gave up waiting for a dialog. Files can be dropped at any time.
            if self.asking.take_if(|asked| *asked == request).is_none() && request != Request::Open {
                continue;
            }
            let outcome = self.answer(request, answer);
            self.report(outcome);
            self.project.end_step();
        }
    }

    fn answer(&mut self, request: Request, answer: Answer) -> Result {
        match (request, answer) {
            (_, Answer::Failed(error)) => return Err(error),
            (Request::Open, Answer::Files(files)) => self.receive(&files)?,
            (Request::Asset(field), Answer::Files(files)) => self.use_asset(field, &files[0]),
            (Request::Backdrop, Answer::Files(files)) => self.scenery.set_backdrop(&files[0].bytes)?,
            (Request::Save(suggestion), Answer::Place(path)) => self.save_to(&with_ending(path, &suggestion))?,
            (Request::Export(suggestion), Answer::Place(path)) => self.export_to(with_ending(path, &suggestion))?,
            _ => {}
        }
        Ok(())
    }

    fn save_to(&mut self, path: &Path) -> Result {
        self.project.save(&self.format, path)?;
        self.conflict = None;
        self.say(format!("{} {}", if HAS_DISK { "Saved" } else { "Downloaded" }, path.display()));
        self.leave_unsaved();
        Ok(())
    }

    /// An effect is opened. An image or a grid goes to the fields that name it, or else an image is the texture.
    fn receive(&mut self, files: &[Picked]) -> Result {
        let effects = files.iter().filter(|file| !is_image(&file.path) && !is_grid(&file.path));
        // A Godot scene may come with its resources.
        if let Some(effect) = effects.min_by_key(|file| has_ending(&file.path, &["tres", "godot"])) {
            let (project, warnings) = open::open(&self.format, effect, files)?;
            self.leave_for(Opening { warnings, ..Opening::new(project) });
            return Ok(());
        }
        for file in files {
            let names =
                self.project.asset_names(&self.format).into_iter().filter(|name| file.path.ends_with(file_name(name)));
            let wanted = Vec::from_iter(
                names.filter(|name| self.project.path.is_none() || self.project.read_asset(name).is_none()),
            );
            wanted.iter().for_each(|name| self.project.hold(name, &file.bytes));
            match self.texture_field().filter(|_| is_image(&file.path)) {
                _ if !wanted.is_empty() => {}
                Some(field) => self.use_asset(field, file),
                None => {
                    self.say(format!("Select a system for an image, or choose {} in its field", file.path.display()))
                }
            }
        }
        Ok(())
    }

    /// The texture of the selected material, or else that of the selected system.
    fn texture_field(&self) -> Option<String> {
        let trail = self.format.ancestors(self.project.document(), &self.selected);
        let material =
            trail.iter().rev().find_map(|node| self.format.child(node, "material").filter(|it| !it.is_entry()))?;
        Some(path::field(&material.value_path, "texture"))
    }

    fn use_asset(&mut self, field: String, file: &Picked) {
        let name = self.project.adopt(file);
        self.edit(Edit::Set(field, name.as_str().into()));
    }
}

/// A name that was typed without an ending gets that of the suggestion, unless that would replace a file unasked.
fn with_ending(path: PathBuf, suggestion: &Path) -> PathBuf {
    let completed = path.with_extension(suggestion.extension().unwrap_or_default());
    if path.extension().is_none() && !completed.exists() { completed } else { path }
}
