//! The shape of the quad, and how it is blended.

use super::settings::{Player, Settings, tidy};
use crate::file::document::birth::Birth;
use crate::file::document::document::System;
use crate::file::document::material::{Blend, Factor};
use crate::file::document::values::{Varied, Vector};
use crate::file::error::{FileError, Result};
use crate::file::texture::picture::Picture;

const FACTORS: [(f32, &str, Factor); 10] = [
    (0.0, "ZERO", Factor::Zero),
    (1.0, "ONE", Factor::One),
    (768.0, "SRC_COLOR", Factor::SrcColor),
    (769.0, "ONE_MINUS_SRC_COLOR", Factor::OneMinusSrcColor),
    (770.0, "SRC_ALPHA", Factor::SrcAlpha),
    (771.0, "ONE_MINUS_SRC_ALPHA", Factor::OneMinusSrcAlpha),
    (772.0, "DST_ALPHA", Factor::DstAlpha),
    (773.0, "ONE_MINUS_DST_ALPHA", Factor::OneMinusDstAlpha),
    (774.0, "DST_COLOR", Factor::DstColor),
    (775.0, "ONE_MINUS_DST_COLOR", Factor::OneMinusDstColor),
];

pub fn translate(settings: &mut Settings, picture: Option<&Picture>, system: &mut System) -> Result<()> {
    if let Some((width, height)) = picture.map(|picture| picture.pixels.dimensions())
        && width != height
        && settings.player == Player::Starling
    {
        system.birth.push(Birth::Scale(Varied::Constant(Vector::Flat(1.0, tidy(height as f32 / width as f32)))));
    }

    let over = (Factor::One, Factor::OneMinusSrcAlpha);
    let pair = match (factor(settings, "blendFuncSource")?, factor(settings, "blendFuncDestination")?) {
        (None, None) => {
            settings.warn("blendFuncSource", "there is no blend function, so ordinary alpha blending is used");
            over
        }
        (source, destination) => (source.unwrap_or(Factor::Zero), destination.unwrap_or(Factor::Zero)),
    };
    if let (Factor::Zero, Factor::Zero | Factor::One) = pair {
        settings.warn("blendFuncSource", "it is 0, so the particles add no colour; 770 is the usual value");
    }
    let premultiply_texture = !(settings.player == Player::Cocos && picture.is_some_and(|it| it.grey_with_alpha));
    let source = if pair == over && !premultiply_texture { Factor::SrcAlpha } else { pair.0 };
    let premultiply_color = pair == over && premultiply_texture;
    system.material.blend = Blend::Encoded { source, destination: pair.1, premultiply_texture, premultiply_color };
    Ok(())
}

fn factor(settings: &Settings, key: &str) -> Result<Option<Factor>> {
    let Some(text) = settings.text(key)? else { return Ok(None) };
    let word = text.to_uppercase().replace("GL_", "").replace("SOURCE", "SRC").replace("DESTINATION", "DST");
    let found = FACTORS.into_iter().find(|&(number, name, _)| word == name || text.parse() == Ok(number));
    let unknown = || FileError::invalid(format!("{text:?} is not a blend factor; expected 0, 1, or 768 to 775"));
    found.map(|(.., factor)| Some(factor)).ok_or_else(|| settings.at_key(key, unknown()))
}
