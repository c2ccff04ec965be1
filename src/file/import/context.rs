//! What an importer is given, and what it collects besides the document.

use super::images::{Image, Images};
use super::key::Key;
use crate::file::error::{FileError, Result};
use crate::file::texture::picture::Picture;
use crate::file::texture::source::AssetSource;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;
use std::rc::Rc;

/// Later warnings are only counted.
const MAX_WARNINGS: usize = 500;

/// What the caller has said about the direction of y.
#[derive(Clone, Copy, Debug, Default)]
pub struct YAxis {
    pub is_down_in_file: Option<bool>,
    pub is_down_in_world: bool,
}

pub struct Context<'a> {
    /// The effect's own file.
    pub(super) name: &'a Path,
    y_axis: YAxis,
    pub(super) images: Images<'a>,
    warnings: Vec<FileError>,
    unlisted_warnings: usize,
}

impl<'a> Context<'a> {
    pub fn new(
        name: &'a Path,
        source: &'a mut dyn AssetSource,
        y_axis: YAxis,
        fallback_texture: Option<&'a [u8]>,
    ) -> Self {
        let images = Images::new(source, fallback_texture);
        Self { name, y_axis, images, warnings: Vec::new(), unlisted_warnings: 0 }
    }

    /// The textures that the document names, and the warnings.
    pub fn finish(mut self) -> (BTreeMap<String, Picture>, Vec<FileError>) {
        if self.unlisted_warnings > 0 {
            self.warnings.push(FileError::invalid(format!("there are {} more warnings", self.unlisted_warnings)));
        }
        (self.images.textures, self.warnings)
    }

    /// The factor that turns y to that of the world, in a format whose own y usually points down or not.
    pub(super) fn y_sign(&self, is_down: bool) -> f32 {
        if self.y_axis.is_down_in_file.unwrap_or(is_down) == self.y_axis.is_down_in_world { 1.0 } else { -1.0 }
    }

    /// The factor for an angle that is known as it looks on the screen. A rotation always goes from x towards y.
    pub(super) fn screen_angle_sign(&self) -> f32 {
        if self.y_axis.is_down_in_world { -1.0 } else { 1.0 }
    }

    /// Warns of the images that are `missing`. If none was `found`, the caller's image stands in. No image means a soft
    /// dot.
    pub(super) fn replace_missing(
        &mut self,
        key: &Key,
        found: Vec<Rc<Image>>,
        missing: Vec<(Key, String)>,
    ) -> Result<Vec<Rc<Image>>> {
        if found.is_empty()
            && let Some(image) = self.images.fallback()?
        {
            return Ok(vec![image]);
        }
        if found.is_empty() && missing.is_empty() {
            self.warn(key, "there is no texture, so a soft dot is used");
        }
        let instead = if found.is_empty() { "a soft dot is used" } else { "it is left out" };
        for (key, path) in missing {
            self.warn(&key, self.images.not_found(&path, instead));
        }
        Ok(found)
    }

    pub(super) fn warn(&mut self, key: &Key, cause: impl Display) {
        self.add_warning(|| key.invalid(cause));
    }

    /// `warning` is not called for one that is only counted, because finding its line takes time.
    pub(super) fn add_warning(&mut self, warning: impl FnOnce() -> FileError) {
        if self.warnings.len() == MAX_WARNINGS {
            self.unlisted_warnings += 1;
        } else {
            let warning = Some(warning()).filter(|warning| !self.warnings.contains(warning));
            self.warnings.extend(warning);
        }
    }
}
