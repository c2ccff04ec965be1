//! The frames of a clip in one image.

use super::clip::Clip;
use crate::check;
use crate::file::error::FileError;
use crate::file::text::print::print;
use crate::file::text::syntax::Syntax;
use crate::piece::Data;
use crate::render::Image;
use glam::{UVec2, uvec2};

const MAX_SIDE: usize = 8192;

/// The frames of a [`Clip`] in a grid, row by row from the top left.
#[derive(Clone, Debug)]
pub struct SpriteSheet {
    clip: Clip,
    image: Image,
    columns: u32,
    padding: u32,
    filled: u32,
}

impl SpriteSheet {
    /// An empty sheet, as near to square as its cells allow. Each cell has `padding` empty pixels on every side.
    ///
    /// # Errors
    /// If a number of the clip is out of range, or a side of the sheet would pass 8,192 pixels.
    pub fn new(clip: &Clip, padding: u32) -> Result<Self, FileError> {
        clip.check()?;
        check::positive("a frame's shorter side", clip.size.min_element() as f32)?;
        let columns = (clip.frames - 1).isqrt() + 1;
        let side = |cells: u32, cell: u32| {
            let side = u64::from(cells) * (u64::from(cell) + 2 * u64::from(padding));
            let side = usize::try_from(side).unwrap_or(usize::MAX);
            check::at_most("the number of pixels along the sheet", side, MAX_SIDE).map(|()| side as u32)
        };
        let (width, height) = (side(columns, clip.size.x)?, side(clip.frames.div_ceil(columns), clip.size.y)?);
        let image = Image { width, height, rgba: vec![0; 4 * width as usize * height as usize] };
        Ok(Self { clip: clip.clone(), image, columns, padding, filled: 0 })
    }

    /// Puts a frame in the next cell.
    ///
    /// # Panics
    /// If the sheet is full, or the frame is not of the clip's size.
    pub fn add(&mut self, frame: &Image) {
        assert!(self.filled < self.clip.frames, "the sheet is full");
        assert_eq!(uvec2(frame.width, frame.height), self.clip.size, "the frame is not of the clip's size");
        let corner = self.corner(self.filled);
        for (y, row) in (corner.y..).zip(frame.rgba.chunks_exact(4 * frame.width as usize)) {
            let start = 4 * (y * self.image.width + corner.x) as usize;
            self.image.rgba[start..][..row.len()].copy_from_slice(row);
        }
        self.filled += 1;
    }

    /// The whole sheet.
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// Where each frame is and how many milliseconds it lasts, as the JSON array that Aseprite and TexturePacker write.
    ///
    /// `image_name` is the name of the file that has the [`image`](Self::image). The `pivot` of a frame is the origin of
    /// the world, in fractions of the frame from its top left.
    pub fn frame_data(&self, image_name: &str) -> String {
        let Clip { camera, size, frames, seconds, seamless, ref stage, .. } = self.clip;
        let extent = |size: UVec2| [("w", size.x.into()), ("h", size.y.into())];
        let rectangle = |corner: UVec2| {
            Data::record([("x", corner.x.into()), ("y", corner.y.into())].into_iter().chain(extent(size)))
        };
        let view = camera.view(size);
        let origin = (view.projection * view.view).project_point3(glam::Vec3::ZERO);
        let origin = if origin.is_finite() { origin } else { glam::Vec3::ZERO };
        let frame = |index: u32| {
            Data::record([
                ("filename", Data::Text(index.to_string())),
                ("frame", rectangle(self.corner(index))),
                ("rotated", false.into()),
                ("trimmed", false.into()),
                ("spriteSourceSize", rectangle(UVec2::ZERO)),
                ("sourceSize", Data::record(extent(size))),
                ("pivot", Data::record([("x", (0.5 + origin.x / 2.0).into()), ("y", (0.5 - origin.y / 2.0).into())])),
                ("duration", (1000.0 * seconds / frames as f32).into()),
            ])
        };
        let meta = Data::record([
            ("app", "motes".into()),
            ("image", image_name.into()),
            ("format", "RGBA8888".into()),
            ("size", Data::record(extent(uvec2(self.image.width, self.image.height)))),
            ("scale", "1".into()),
            ("columns", self.columns.into()),
            ("rows", frames.div_ceil(self.columns).into()),
            ("padding", self.padding.into()),
            ("premultiplied", (stage.is_none() && !self.clip.straight_alpha).into()),
            ("seamless", seamless.into()),
        ]);
        print(&Data::record([("frames", Data::List((0..frames).map(frame).collect())), ("meta", meta)]), Syntax::Json)
    }

    fn corner(&self, frame: u32) -> UVec2 {
        uvec2(frame % self.columns, frame / self.columns) * (self.clip.size + 2 * self.padding) + self.padding
    }
}
