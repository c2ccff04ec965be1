//! Exporting what the viewport and the timeline show.

use super::workspace::Workspace;
use crate::error::Result;
use crate::export::{Export, Files, Product};
use crate::platform::{self, Request};
use crate::preview::budget::Budget;
use crate::preview::transport;
use motes::file::Clip;
use std::path::PathBuf;
use std::sync::Arc;

impl Workspace {
    pub fn ask_where_to_export(&self) {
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
        let file = self.project.load(self.project.document(), &self.format.registry)?;
        let (settings, setup, seconds) = (self.export_settings, self.player.setup, self.export_seconds());
        if settings.product == Product::Rust {
            return self.write_export(&file.export(path)?);
        }
        let mut clip = Clip::new(self.orbit.camera(), settings.size, settings.frame_count(seconds), seconds);
        clip.start = transport::seconds(*self.player.transport.range().start());
        clip.seed = setup.seed.into();
        clip.is_seamless = settings.is_seamless;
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
        self.project.check_not_source(&self.format, files)?;
        platform::write(files)?;
        let names = Vec::from_iter(files.iter().rev().filter_map(|(path, _)| path.file_name()?.to_str()));
        self.say(format!("Exported {}", names.join(", ")));
        Ok(())
    }
}
