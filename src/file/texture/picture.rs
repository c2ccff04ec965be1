//! Decoding textures.

use crate::file::error::{FileError, Result};
use crate::file::limits::IMAGE_SIDE;
use crate::file::syntax::parse_errors::BACKSLASH;
use image::{ColorType, DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};
use std::io::Cursor;

pub(crate) struct Picture {
    pub pixels: RgbaImage,
    /// Whether it was stored as grey with alpha, which cocos treats differently.
    pub grey_with_alpha: bool,
    /// The file that it came from, unless it was embedded in the effect.
    pub file: Option<Vec<u8>>,
}

impl Picture {
    /// Detects the format from the first bytes, because Particle Designer names its TIFF files `.png`.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let format =
            image::guess_format(bytes).ok().filter(|format| matches!(format, ImageFormat::Png | ImageFormat::Tiff));
        let format = format.ok_or_else(|| FileError::texture("the texture is not a PNG or TIFF image"))?;
        let damaged = |error| FileError::texture(format!("the texture is damaged: {error}"));
        let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        IMAGE_SIDE.check(width.max(height) as usize)?;
        if width == 0 || height == 0 {
            return Err(FileError::texture("the texture has no pixels"));
        }
        let grey_with_alpha = matches!(decoder.color_type(), ColorType::La8 | ColorType::La16);
        let pixels = DynamicImage::from_decoder(decoder).map_err(damaged)?.into_rgba8();
        Ok(Self { pixels, grey_with_alpha, file: None })
    }

    pub fn from_file(bytes: Vec<u8>) -> Result<Self> {
        let picture = Self::decode(&bytes)?;
        Ok(Self { file: Some(bytes), ..picture })
    }

    pub fn to_png(&self) -> Vec<u8> {
        let mut png = Cursor::new(Vec::new());
        self.pixels.write_to(&mut png, ImageFormat::Png).expect("an image within the limits can be written to memory");
        png.into_inner()
    }
}

pub(crate) fn missing(name: &str) -> FileError {
    // A path such as "art\tree.png" is valid JSON, with a tab in it.
    let hint = if name.contains(char::is_control) { format!("; {BACKSLASH}") } else { String::new() };
    FileError::texture(format!("the texture {name:?} was not found{hint}"))
}
