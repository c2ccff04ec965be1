//! From Particle Designer's settings to an effect.

use super::settings::{Player, Settings};
use super::{look, material, motion, texture, timing};
use crate::file::error::{FileError, Result};
use crate::file::import::context::Context;
use crate::file::import::system::{System, effect};
use crate::piece::Data;

pub fn translate(mut settings: Settings, context: &mut Context<'_>) -> Result<Data> {
    if !settings.is_emitter() {
        return Err(FileError::syntax("it is missing, so this is not a particle effect").within("maxParticles"));
    }
    let y = context.y_sign(match settings.optional("yCoordFlipped")? {
        Some(flag) if flag != 0.0 => flag < 0.0,
        _ => settings.player == Player::Starling,
    });

    let mut system = System::default();
    timing::translate(&mut settings, &mut system)?;
    look::rotation(&settings, y, context.screen_angle_sign(), &mut system)?;
    motion::translate(&mut settings, y, &mut system)?;
    look::color(&settings, &mut system)?;
    look::size(&settings, &mut system)?;
    let texture = texture::find(&mut settings, context.images.source, context.images.fallback)?;
    system.material.extend(texture.as_ref().map(|(name, _)| ("texture", name.as_str().into())));
    material::translate(&mut settings, texture.as_ref().map(|(_, picture)| picture), &mut system)?;
    context.images.textures.extend(texture);
    settings.warnings.into_iter().for_each(|warning| context.add_warning(|| warning));
    Ok(effect([system], Vec::new()))
}
