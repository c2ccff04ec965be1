//! The shape of the quad, and how it is blended.

use super::settings::{Player, Settings};
use crate::file::error::{FileError, Result};
use crate::file::import::number::tidy;
use crate::file::import::system::System;
use crate::file::texture::picture::Picture;
use crate::piece::Data;

const FACTORS: [(f32, &str); 10] = [
    (0.0, "zero"),
    (1.0, "one"),
    (768.0, "src_color"),
    (769.0, "one_minus_src_color"),
    (770.0, "src_alpha"),
    (771.0, "one_minus_src_alpha"),
    (772.0, "dst_alpha"),
    (773.0, "one_minus_dst_alpha"),
    (774.0, "dst_color"),
    (775.0, "one_minus_dst_color"),
];

pub fn translate(settings: &mut Settings, picture: Option<&Picture>, system: &mut System) -> Result<()> {
    if let Some((width, height)) = picture.map(|picture| picture.pixels.dimensions())
        && width != height
        && settings.player == Player::Starling
    {
        system.birth.push(Data::wrapped("scale", [1.0, tidy(height as f32 / width as f32)]));
    }

    let over = ("one", "one_minus_src_alpha");
    let pair = match (factor(settings, "blendFuncSource")?, factor(settings, "blendFuncDestination")?) {
        (None, None) => {
            settings.warn("blendFuncSource", "there is no blend function, so ordinary alpha blending is used");
            over
        }
        (source, destination) => (source.unwrap_or("zero"), destination.unwrap_or("zero")),
    };
    if let ("zero", "zero" | "one") = pair {
        settings.warn("blendFuncSource", "it is 0, so the particles add no colour; 770 is the usual value");
    }
    let premultiply_texture = !(settings.player == Player::Cocos && picture.is_some_and(|it| it.grey_with_alpha));
    let source = if pair == over && !premultiply_texture { "src_alpha" } else { pair.0 };
    let premultiply_color = pair == over && premultiply_texture;
    system.blend_encoded([source, pair.1], premultiply_texture, premultiply_color);
    Ok(())
}

fn factor(settings: &Settings, key: &str) -> Result<Option<&'static str>> {
    let Some(text) = settings.text(key)? else { return Ok(None) };
    let word = text.to_uppercase().replace("GL_", "").replace("SOURCE", "SRC").replace("DESTINATION", "DST");
    let found =
        FACTORS.into_iter().find(|&(number, name)| word.eq_ignore_ascii_case(name) || text.parse() == Ok(number));
    let unknown = || FileError::invalid(format!("{text:?} is not a blend factor; expected 0, 1, or 768 to 775"));
    found.map(|(.., factor)| Some(factor)).ok_or_else(|| settings.at_key(key, unknown()))
}
