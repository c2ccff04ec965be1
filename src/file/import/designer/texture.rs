//! Finding the texture: in a file, in the effect itself, or from the caller.

use super::settings::{Player, Settings, Value};
use crate::file::error::{FileError, Result};
use crate::file::import::images::file_name;
use crate::file::limits::INFLATED_BYTES;
use crate::file::texture::names::Asset;
use crate::file::texture::picture::Picture;
use crate::file::texture::source::AssetSource;
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use std::borrow::Cow;

const NAME: &str = "textureFileName";
const DATA: &str = "textureImageData";

/// The texture and its name. `fallback` is the image file to use if the effect has no texture.
pub fn find(
    settings: &mut Settings,
    source: &mut dyn AssetSource,
    fallback: Option<&[u8]>,
) -> Result<Option<(String, Picture)>> {
    // The folder in the path is ignored, because it refers to the machine on which the effect was made.
    let name = settings.text(NAME)?.and_then(file_name).map(str::to_owned);
    let picture = match (own_texture(settings, name.as_deref(), source)?, fallback) {
        (Some(picture), _) => picture,
        (None, Some(bytes)) => Picture::decode(bytes).map_err(|error| error.within("the fallback texture"))?,
        (None, None) => {
            let cause = name.map_or("there is no texture, so a soft dot is used".into(), |name| {
                format!("the texture {name:?} was not found, so a soft dot is used{}", source.search_hint(&name))
            });
            settings.warn(NAME, &cause);
            return Ok(None);
        }
    };
    Ok(Some((name.unwrap_or_else(|| "texture.png".into()), picture)))
}

/// cocos prefers a file beside the effect, and the makers of the `.pex` prefer the embedded data.
fn own_texture(settings: &Settings, name: Option<&str>, source: &mut dyn AssetSource) -> Result<Option<Picture>> {
    let data = settings.value(DATA);
    let file = match (name, data) {
        (Some(name), None) => source.search(name),
        // Many effects use the same name, so a file in the shared asset folder must not replace embedded data.
        (Some(name), Some(_)) if settings.player == Player::Cocos => source.fetch(Asset::Texture, name),
        _ => Ok(None),
    };
    let from_file = file.and_then(|bytes| bytes.map(Picture::from_file).transpose());
    match from_file.map_err(|error| settings.at_key(NAME, error))? {
        Some(picture) => Ok(Some(picture)),
        None => data.map(embedded).transpose().map_err(|error| settings.at_key(DATA, error)),
    }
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
