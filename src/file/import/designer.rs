//! From Particle Designer's settings to an effect.

use super::settings::{Player, Settings};
use super::system::System;
use super::{look, material, motion, texture, timing};
use crate::file::error::{FileError, Result};
use crate::file::texture::picture::Picture;
use crate::file::texture::source::AssetSource;
use crate::piece::Data;

/// The effect, its texture and the warnings.
pub fn translate(
    mut settings: Settings,
    y_down: Option<bool>,
    source: &mut dyn AssetSource,
    fallback_texture: Option<&[u8]>,
) -> Result<(Data, Option<Picture>, Vec<FileError>)> {
    if !settings.is_emitter() {
        return Err(FileError::syntax("it is missing, so this is not a particle effect").within("maxParticles"));
    }
    let y_down = match (y_down, settings.optional("yCoordFlipped")?) {
        (Some(told), _) => told,
        (None, Some(flag)) if flag != 0.0 => flag < 0.0,
        (None, _) => settings.player == Player::Starling,
    };
    let y = if y_down { -1.0 } else { 1.0 };

    let mut system = System::default();
    timing::translate(&mut settings, &mut system)?;
    look::rotation(&settings, y, &mut system)?;
    motion::translate(&mut settings, y, &mut system)?;
    look::color(&settings, &mut system)?;
    look::size(&settings, &mut system)?;
    let (name, picture) = texture::find(&mut settings, source, fallback_texture)?.unzip();
    system.material.extend(name.map(|name| ("texture", Data::Text(name))));
    material::translate(&mut settings, picture.as_ref(), &mut system)?;
    Ok((system.into_effect(), picture, settings.warnings))
}
