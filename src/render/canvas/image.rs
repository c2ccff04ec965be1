//! A finished picture in main memory.

use crate::Error;
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use std::fmt;
use std::path::Path;

/// A picture in sRGB. One from [`Offscreen::render`](crate::render::Offscreen::render) is opaque.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) rgba: Vec<u8>,
}

impl Image {
    /// Its width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Its height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Four bytes for each pixel, row by row from the top left, with no padding.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// The pixel that is `x` from the left and `y` from the top.
    ///
    /// # Panics
    /// If that is outside the picture.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        assert!(x < self.width && y < self.height, "({x}, {y}) is outside {self:?}");
        self.rgba.as_chunks().0[y as usize * self.width as usize + x as usize]
    }

    /// The bytes of a PNG file of the picture.
    pub fn to_png(&self) -> Vec<u8> {
        let mut png = Vec::new();
        let encoder = PngEncoder::new(&mut png);
        encoder.write_image(&self.rgba, self.width, self.height, ExtendedColorType::Rgba8).expect("it is not empty");
        png
    }

    /// Writes the picture to `path`, and replaces any file that is there. The format is PNG for every file extension.
    ///
    /// # Errors
    /// [`Error::Save`] if the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let written = std::fs::write(path, self.to_png());
        written.map_err(|error| Error::Save { path: path.into(), kind: error.kind(), message: error.to_string() })
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({} × {})", self.width, self.height)
    }
}
