//! Decoding textures.

use super::tiff;
use crate::file::error::{FileError, Result};
use crate::file::limits::IMAGE_SIDE;
use image::{ColorType, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbaImage};
use std::io::Cursor;

const FORMATS: [ImageFormat; 4] = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Tiff];

/// Enough for the rows and the colour profile of any ordinary PNG.
const PNG_WORKING_BYTES: u64 = 4 << 20;

#[derive(Clone)]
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
        let format = image::guess_format(bytes).ok().filter(|format| FORMATS.contains(format));
        let format = format.ok_or_else(|| FileError::texture("the texture is not a PNG, JPEG, WebP or TIFF image"))?;
        let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
        if format == ImageFormat::Png {
            // The decoder inflates a colour profile, which we never use, and skips it if it is past this limit.
            let mut limits = Limits::default();
            limits.max_alloc = Some(2 * bytes.len() as u64 + PNG_WORKING_BYTES);
            reader.limits(limits);
        }
        let image = match reader.into_decoder() {
            Ok(decoder) => {
                check_size(decoder.dimensions())?;
                DynamicImage::from_decoder(decoder).map_err(unreadable)?
            }
            Err(error @ ImageError::Unsupported(_)) if format == ImageFormat::Tiff => {
                tiff::decode_other_colors(bytes, check_size)?.ok_or_else(|| unreadable(error))?
            }
            Err(error) => return Err(unreadable(error)),
        };
        let grey_with_alpha = matches!(image.color(), ColorType::La8 | ColorType::La16);
        Ok(Self { pixels: image.into_rgba8(), grey_with_alpha, file: None })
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

fn check_size((width, height): (u32, u32)) -> Result<()> {
    IMAGE_SIDE.check(width.max(height) as usize)?;
    if width == 0 || height == 0 { Err(FileError::texture("the texture has no pixels")) } else { Ok(()) }
}

fn unreadable(error: ImageError) -> FileError {
    match error {
        ImageError::Unsupported(_) => {
            FileError::texture(format!("this kind of image is not supported, so save the texture as a PNG: {error}"))
        }
        _ => FileError::texture(format!("the texture is damaged: {error}")),
    }
}
