//! The part of an address after `#`, which holds an effect and the view of it.

use super::bundle::Bundle;
use super::presets;
use super::project::Project;
use crate::edit::format::Format;
use crate::error::{Error, Result};
use crate::preview::camera::Orbit;
use crate::preview::motion::Motion;
use crate::preview::source::Overrides;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::read::{ZlibDecoder, ZlibEncoder};
use serde::{Deserialize, Serialize};
use std::io::Read;

/// Firefox's limit on the length of an address.
const MAX_KILOBYTES: usize = 1000;
const MAX_UNPACKED_BYTES: u64 = 16 << 20;

/// What decides the picture, besides the effect.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    pub seed: u32,
    pub step: u32,
    pub orbit: Orbit,
    pub motion: Motion,
    pub has_ground: bool,
    pub overrides: Overrides,
}

#[derive(Serialize, Deserialize)]
struct Link {
    effect: Bundle,
    moment: Moment,
}

/// The images that come with the editor are left out.
pub fn write(format: &Format, project: &Project, moment: Moment) -> Result<String> {
    let mut files = project.assets(format);
    files.retain(|(name, bytes)| presets::image(name) != Some(bytes));
    let effect = Bundle::new(project, files.iter().map(|(name, bytes)| (name, &bytes[..])));
    let json = serde_json::to_vec(&Link { effect, moment }).map_err(|_| Error::BadLink)?;
    let mut packed = Vec::new();
    ZlibEncoder::new(&json[..], flate2::Compression::default()).read_to_end(&mut packed).map_err(|_| Error::BadLink)?;
    let link = BASE64_URL_SAFE_NO_PAD.encode(packed);
    let needed = link.len().div_ceil(1000);
    if needed > MAX_KILOBYTES || json.len() as u64 > MAX_UNPACKED_BYTES {
        return Err(Error::LinkTooLong { needed, limit: MAX_KILOBYTES });
    }
    Ok(link)
}

pub fn read(link: &str) -> Result<(Project, Moment)> {
    let packed = BASE64_URL_SAFE_NO_PAD.decode(link).map_err(|_| Error::BadLink)?;
    let mut json = Vec::new();
    ZlibDecoder::new(&packed[..]).take(MAX_UNPACKED_BYTES).read_to_end(&mut json).map_err(|_| Error::BadLink)?;
    let Link { effect, moment } = serde_json::from_slice(&json).map_err(|_| Error::BadLink)?;
    Ok((effect.open().ok_or(Error::BadLink)?, moment))
}
