//! Exporting what the viewport and the timeline show.

use super::workspace::Workspace;
use crate::error::Result;
use crate::export::{Export, Files, Product};
use crate::platform::{self, Request};
use crate::preview::budget::Budget;
use crate::preview::source::with_overrides;
use crate::preview::transport;
use motes::file::record::SpriteSheet;
use std::path::PathBuf;
use std::sync::Arc;

impl Workspace {
    /// A sheet that is too large is refused first.
    pub fn ask_where_to_export(&mut self) {
        let settings = self.export_settings;
        let sheet = || SpriteSheet::new(&settings.clip(self.orbit.camera(), self.export_seconds()), settings.padding);
        if let Some(Err(error)) = (settings.product == Product::Sheet).then(sheet) {
            self.report::<()>(Err(error.into()));
            return;
        }
        let path = self.suggested_path();
        // An imported effect has a texture with its own name.
        let suffix = if self.export_settings.product == Product::Sheet { "-sheet" } else { "" };
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        self.ask(Request::Export(path.with_file_name(format!("{stem}{suffix}.{}", self.export_settings.ending()))));
    }

    /// The seconds of the timeline's range.
    pub fn export_seconds(&self) -> f32 {
        let range = self.player.transport.range();
        transport::seconds(range.end() - range.start())
    }

    pub(super) fn export_to(&mut self, path: PathBuf) -> Result {
        let (settings, setup, seconds) = (self.export_settings, self.player.setup, self.export_seconds());
        if settings.product == Product::Rust {
            let file = self.project.load(self.project.document(), &self.format.registry)?;
            return self.write_export(&file.export(path)?);
        }
        let document = with_overrides(&self.format, self.project.document(), self.overrides())?;
        let file = self.project.load(&document, &self.format.registry)?;
        let mut clip = settings.clip(self.orbit.camera(), seconds);
        clip.start = transport::seconds(*self.player.transport.range().start());
        clip.seed = setup.seed.into();
        let names = self.player.effect().map(|effect| effect.system_names()).unwrap_or_default();
        clip.hidden = (0..names.len()).filter(|&system| !self.is_visible(&names[system])).collect();
        clip.stage = (settings.product == Product::Gif).then(|| self.scenery.stage(file.stage()));
        clip.path = Some(Arc::new(move |time| setup.motion.pose(time)));
        let device = self.device.as_ref().ok_or(motes::Error::NoAdapter)?;
        self.export = Some(Export::new(device, &file, clip, settings, path)?);
        Ok(())
    }

    pub(super) fn work_on_export(&mut self, budget: Budget) {
        let Some(outcome) = self.export.as_mut().and_then(|export| export.work(budget).transpose()) else { return };
        self.export = None;
        let outcome = outcome.and_then(|files| self.write_export(&files));
        self.report(outcome);
    }

    fn write_export(&mut self, files: &Files) -> Result {
        self.project.check_export(&self.format, files)?;
        platform::write(files)?;
        let names = Vec::from_iter(files.iter().rev().filter_map(|(path, _)| path.file_name()?.to_str()));
        self.say(format!("Exported {}", names.join(", ")));
        Ok(())
    }
}
