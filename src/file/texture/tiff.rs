//! The two kinds of TIFF that artists save and the image crate refuses: grey with alpha, and palette.

use crate::file::error::{FileError, Result};
use image::{DynamicImage, ImageBuffer, Rgb, RgbImage};
use std::io::Cursor;
use tiff::decoder::{Decoder, DecodingResult};
use tiff::tags::{PhotometricInterpretation, Tag};
use tiff::{ColorType, TiffError};

/// It is `None` for any other kind. `check_size` is called before the pixels are read.
pub(super) fn decode_other_colors(
    bytes: &[u8],
    check_size: fn((u32, u32)) -> Result<()>,
) -> Result<Option<DynamicImage>> {
    let damaged = |error: TiffError| FileError::texture(format!("the texture is damaged: {error}"));
    let relabelled = palette_as_grey(bytes);
    let Ok(mut decoder) = Decoder::new(Cursor::new(relabelled.as_deref().unwrap_or(bytes))) else { return Ok(None) };
    let (width, height) = decoder.dimensions().map_err(damaged)?;
    check_size((width, height))?;
    Ok(match decoder.colortype() {
        Ok(ColorType::Multiband { num_samples: 2, .. }) => match decoder.read_image().map_err(damaged)? {
            DecodingResult::U8(samples) => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLumaA8),
            DecodingResult::U16(samples) => {
                ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLumaA16)
            }
            _ => None,
        },
        Ok(ColorType::Gray(bits @ (1 | 2 | 4 | 8))) if relabelled.is_some() => {
            let palette = decoder.get_tag_u16_vec(Tag::ColorMap).map_err(damaged)?;
            let DecodingResult::U8(indices) = decoder.read_image().map_err(damaged)? else { return Ok(None) };
            look_up(&indices, bits.into(), &palette, width, height).map(DynamicImage::ImageRgb8)
        }
        _ => None,
    })
}

/// The tiff crate reads no palette image. With one field changed, it reads the indices as shades of grey.
fn palette_as_grey(bytes: &[u8]) -> Option<Vec<u8>> {
    let is_big_endian = bytes.starts_with(b"MM");
    let field = |colors: PhotometricInterpretation| {
        let tag = Tag::PhotometricInterpretation.to_u16();
        // A field is its tag, its type (3 for 16 bits), a count in 32 bits, and its value.
        if is_big_endian {
            [tag, 3, 0, 1, colors.to_u16()].map(u16::to_be_bytes).concat()
        } else {
            [tag, 3, 1, 0, colors.to_u16()].map(u16::to_le_bytes).concat()
        }
    };
    let palette = field(PhotometricInterpretation::RGBPalette);
    let start = bytes.windows(palette.len()).position(|window| window == palette)?;
    Some([&bytes[..start], &field(PhotometricInterpretation::BlackIsZero), &bytes[start + palette.len()..]].concat())
}

/// Each row of `indices` starts at a whole byte. `palette` holds all the reds, then the greens, then the blues.
fn look_up(indices: &[u8], bits: usize, palette: &[u16], width: u32, height: u32) -> Option<RgbImage> {
    let row_bytes = (width as usize * bits).div_ceil(8);
    let colors = 1 << bits;
    (palette.len() == 3 * colors && indices.len() == row_bytes * height as usize).then(|| {
        RgbImage::from_fn(width, height, |x, y| {
            let first_bit = x as usize * bits;
            let byte = indices[y as usize * row_bytes + first_bit / 8];
            let index = (usize::from(byte) >> (8 - bits - first_bit % 8)) % colors;
            Rgb([0, 1, 2].map(|channel| (palette[channel * colors + index] >> 8) as u8))
        })
    })
}
