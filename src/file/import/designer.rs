//! From Particle Designer's settings to a document.

use super::settings::{Player, Settings};
use super::{look, motion, timing};
use crate::file::document::document::{Document, System, VERSION};
use crate::file::error::{FileError, Result};
use crate::file::texture::assets::Fetch;
use crate::file::texture::picture::Picture;

/// The document, its texture and the warnings.
pub fn translate(
    mut settings: Settings,
    y_down: Option<bool>,
    fetch: &mut Fetch<'_>,
) -> Result<(Document, Option<Picture>, Vec<FileError>)> {
    if !settings.is_emitter() {
        return Err(FileError::syntax("it is missing, so this is not a particle effect").within("maxParticles"));
    }
    let y_down = match (y_down, settings.optional("yCoordFlipped")?) {
        (Some(told), _) => told,
        (None, Some(flag)) if flag != 0.0 => flag < 0.0,
        (None, _) => settings.player == Player::Starling,
    };
    let y = if y_down { -1.0 } else { 1.0 };

    let mut system = System { update: Vec::new(), ..System::default() };
    timing::translate(&mut settings, &mut system)?;
    look::rotation(&settings, y, &mut system)?;
    motion::translate(&mut settings, y, &mut system)?;
    look::color(&settings, &mut system)?;
    look::size(&settings, &mut system)?;
    let picture = look::material(&mut settings, fetch, &mut system)?;
    let document = Document { schema: None, version: VERSION, description: String::new(), systems: vec![system] };
    Ok((document, picture, settings.warnings))
}
