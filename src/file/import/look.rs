//! Colour, size, rotation, texture and blending.

use super::settings::{MeanVariance, Player, Settings, Value, tidy};
use crate::file::document::birth::Birth;
use crate::file::document::document::System;
use crate::file::document::material::{Blend, Factor};
use crate::file::document::update::Update;
use crate::file::document::values::{Color, Varied, Vector};
use crate::file::error::{FileError, Result};
use crate::file::limits::INFLATED_BYTES;
use crate::file::texture::assets::Fetch;
use crate::file::texture::picture::{self, Picture};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use std::borrow::Cow;

const NAME: &str = "textureFileName";
const DATA: &str = "textureImageData";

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

pub fn color(settings: &Settings, system: &mut System) -> Result<()> {
    let mut out_of_range = false;
    let mut read = |key: &str| -> Result<_> {
        let channel = |name| settings.varied_by(&format!("{key}{name}"), &format!("{key}Variance{name}"));
        let [r, g, b, a] = [channel("Red")?, channel("Green")?, channel("Blue")?, channel("Alpha")?];
        out_of_range |= [r, g, b, a].iter().any(|channel| channel.min() < 0.0 || channel.max() > 1.0);
        let end = |end: fn(MeanVariance) -> f32| Color::Translucent(end(r), end(g), end(b), end(a));
        let (min, max) = (end(MeanVariance::min), end(MeanVariance::max));
        Ok(if min == max { Varied::Constant(min) } else { Varied::Range { min, max } })
    };
    system.birth.extend([Birth::Color(read("startColor")?), Birth::EndColor(read("finishColor")?)]);
    system.update.push(Update::ColorToEnd);
    match settings.player {
        Player::Cocos if out_of_range => system.birth.push(Birth::ClampColor),
        Player::Starling if out_of_range => system.update.push(Update::ClampColor),
        _ => {}
    }
    Ok(())
}

pub fn size(settings: &Settings, system: &mut System) -> Result<()> {
    let start = settings.varied("startParticleSize")?;
    let cocos = settings.player == Player::Cocos;
    let end = Some(settings.varied("finishParticleSize")?).filter(|end| !(cocos && end.mean == -1.0));
    system.birth.push(Birth::Size(start.amount()));
    if let Some(end) = end {
        system.birth.push(Birth::EndSize(end.amount()));
        system.update.push(Update::SizeToEnd);
    }
    let min_size = if cocos { 0.0 } else { 0.1 };
    if end.into_iter().chain([start]).any(|size| size.min() < min_size) {
        system.birth.push(Birth::MinSize(min_size));
    }
    Ok(())
}

/// In cocos, sprites turn clockwise for either direction of y. In Starling, they turn from x towards y.
pub fn rotation(settings: &Settings, y: f32, system: &mut System) -> Result<()> {
    let sign = if settings.player == Player::Cocos { -1.0 } else { y };
    let read = |key| settings.varied(key).map(|value| value.map_mean(|mean| mean * sign));
    let (start, end) = (read("rotationStart")?, read("rotationEnd")?);
    if !(start.is_zero() && end.is_zero()) {
        system.birth.extend([Birth::Rotation(start.amount()), Birth::EndRotation(end.amount())]);
        system.update.push(Update::RotationToEnd);
    }
    Ok(())
}

pub fn material(settings: &mut Settings, fetch: &mut Fetch<'_>, system: &mut System) -> Result<Option<Picture>> {
    let found = texture(settings, fetch)?;
    let picture = found.as_ref().map(|(_, picture)| picture);
    match picture.map(|picture| picture.pixels.dimensions()) {
        Some((width, height)) if width != height && settings.player == Player::Starling => {
            system.birth.push(Birth::Scale(Varied::Constant(Vector::Flat(1.0, tidy(height as f32 / width as f32)))));
        }
        Some(_) => {}
        None => settings.warn(NAME, "there is no texture, so a soft dot is used"),
    }

    let over = (Factor::One, Factor::OneMinusSrcAlpha);
    let pair = match (factor(settings, "blendFuncSource")?, factor(settings, "blendFuncDestination")?) {
        (None, None) => {
            settings.warn("blendFuncSource", "there is no blend function, so ordinary alpha blending is used");
            over
        }
        (source, destination) => (source.unwrap_or(Factor::Zero), destination.unwrap_or(Factor::Zero)),
    };
    let premultiply_texture = !(settings.player == Player::Cocos && picture.is_some_and(|it| it.grey_with_alpha));
    let source = if pair == over && !premultiply_texture { Factor::SrcAlpha } else { pair.0 };
    let premultiply_color = pair == over && premultiply_texture;
    system.material.blend = Blend::Encoded { source, destination: pair.1, premultiply_texture, premultiply_color };

    let (name, picture) = found.unzip();
    system.material.texture = name;
    Ok(picture)
}

fn factor(settings: &Settings, key: &str) -> Result<Option<Factor>> {
    let Some(text) = settings.text(key)? else { return Ok(None) };
    let word = text.to_uppercase().replace("GL_", "").replace("SOURCE", "SRC").replace("DESTINATION", "DST");
    let found = FACTORS.into_iter().find(|&(number, name, _)| word == name || text.parse() == Ok(number));
    let unknown = || FileError::invalid(format!("{text:?} is not a blend factor; expected 0, 1, or 768 to 775"));
    found.map(|(.., factor)| Some(factor)).ok_or_else(|| settings.at_key(key, unknown()))
}

/// cocos prefers a file beside the effect, and the makers of the `.pex` prefer the embedded data.
fn texture(settings: &Settings, fetch: &mut Fetch<'_>) -> Result<Option<(String, Picture)>> {
    // The folder in the path is ignored, because it refers to the machine on which the effect was made.
    let name = settings.text(NAME)?.and_then(|path| path.rsplit(['/', '\\', ':']).next());
    let name = name.filter(|name| !matches!(*name, "" | "." | ".."));
    let data = settings.value(DATA);
    if let Some(name) = name.filter(|_| data.is_none() || settings.player == Player::Cocos) {
        let file = fetch(name).and_then(|bytes| bytes.map(Picture::from_file).transpose());
        match file.map_err(|error| settings.at_key(NAME, error))? {
            Some(picture) => return Ok(Some((name.into(), picture))),
            None if data.is_none() => return Err(settings.at_key(NAME, picture::missing(name))),
            None => {}
        }
    }
    let picture = data.map(embedded).transpose().map_err(|error| settings.at_key(DATA, error))?;
    Ok(picture.map(|picture| (name.unwrap_or("texture.png").into(), picture)))
}

/// Decodes an embedded texture: a whole image file, usually compressed with gzip, and then encoded as base64.
fn embedded(data: &Value) -> Result<Picture> {
    let damaged = |layer, cause: &dyn std::fmt::Display| {
        FileError::texture(format!("the embedded texture is damaged in its {layer} layer: {cause}"))
    };
    let bytes = match data {
        Value::Text(text) => {
            let digits = Vec::from_iter(text.bytes().filter(|&byte| !byte.is_ascii_whitespace() && byte != b'='));
            Cow::Owned(STANDARD_NO_PAD.decode(digits).map_err(|error| damaged("base64", &error))?)
        }
        Value::Bytes(bytes) => Cow::Borrowed(&bytes[..]),
        Value::Nested => return Err(FileError::syntax("expected a string")),
    };
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return Picture::decode(&bytes);
    }
    Picture::decode(&INFLATED_BYTES.read(flate2::read::GzDecoder::new(&bytes[..]), |error| damaged("gzip", &error))?)
}
