//! Several images side by side in one.

use crate::{Error, check};

/// Images of any sizes, packed into one sheet so that a system can show them all.
///
/// Make a texture from the [`rgba`](Self::rgba), and give the [`cells`](Self::cells) to the material. A particle's
/// `Frame` then picks its image.
///
/// ```
/// # #[cfg(feature = "render")] {
/// use motes::render::Atlas;
///
/// let (red, blue) = ([255, 0, 0, 255].repeat(4), [0, 0, 255, 255].repeat(2));
/// let sheet = Atlas::new(&[(2, 2, &red), (1, 2, &blue)])?;
/// assert_eq!(sheet.cells, [[0, 0, 2, 2], [2, 0, 1, 2]]);
/// assert_eq!(sheet.rgba[8..12], [0, 0, 255, 255]);
/// # }
/// # Ok::<(), motes::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Atlas {
    /// In texels.
    pub width: u32,
    /// In texels.
    pub height: u32,
    /// Four bytes for each texel, row by row from the top left. Texels between the images are clear.
    pub rgba: Vec<u8>,
    /// The `[left, top, width, height]` of each image, in the order in which they were given.
    pub cells: Vec<[u32; 4]>,
}

impl Atlas {
    /// The longest side of a sheet.
    pub const MAX_SIDE: u32 = 4096;

    /// Packs images in rows. Each is a width, a height, and four bytes for each texel.
    ///
    /// # Errors
    /// If there is no image, if one is empty or has the wrong number of bytes, or if they do not fit in
    /// [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn new(images: &[(u32, u32, &[u8])]) -> Result<Self, Error> {
        let max_side = Self::MAX_SIDE as usize;
        for &(width, height, bytes) in images {
            check::at_most("the side of an image", width.max(height) as usize, max_side)?;
            check::positive("the side of an image", width.min(height) as f32)?;
            let (value, expected) = (bytes.len() as u64, 4 * u64::from(width * height));
            if value != expected {
                return Err(Error::WrongLength { name: "an image's byte count", value, expected });
            }
        }
        let widest = images.iter().map(|image| image.0).max().ok_or(Error::Empty { name: "the list of images" })?;
        let area: u64 = images.iter().map(|image| u64::from(image.0 * image.1)).sum();
        let row_width = (area.isqrt() + u64::from(widest)).min(Self::MAX_SIDE.into()) as u32;

        // With the tallest first, each row wastes little height.
        let mut order = Vec::from_iter(0..images.len());
        order.sort_by_key(|&index| std::cmp::Reverse(images[index].1));
        let mut sheet = Self { width: 0, height: 0, rgba: Vec::new(), cells: vec![[0; 4]; images.len()] };
        let (mut left, mut top) = (0, 0);
        for index in order {
            let (width, height, _) = images[index];
            if left + width > row_width {
                (left, top) = (0, sheet.height);
            }
            sheet.cells[index] = [left, top, width, height];
            left += width;
            sheet.width = sheet.width.max(left);
            sheet.height = sheet.height.max(top + height);
            check::at_most("the height of the packed images", sheet.height as usize, max_side)?;
        }

        sheet.rgba = vec![0; 4 * (sheet.width * sheet.height) as usize];
        for (&[left, top, width, _], (_, _, bytes)) in sheet.cells.iter().zip(images) {
            for (y, row) in (top..).zip(bytes.chunks(4 * width as usize)) {
                sheet.rgba[4 * (y * sheet.width + left) as usize..][..row.len()].copy_from_slice(row);
            }
        }
        Ok(sheet)
    }
}
