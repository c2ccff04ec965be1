//! Sprite sheets, GIFs and Rust.

use crate::error::Result;
use crate::preview::budget::Budget;
use motes::file::EffectFile;
use motes::file::record::{Clip, Progress, Recorder, SpriteSheet};
use motes::render::Camera;
use motes::wgpu;
use std::path::PathBuf;

/// A GIF counts time in hundredths of a second.
const GIF_FRAME_HUNDREDTHS: u16 = 4;
/// From 1, the best palette, to 30, the quickest.
const GIF_SPEED: i32 = 20;

pub type Files = Vec<(PathBuf, Vec<u8>)>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Product {
    Sheet,
    Gif,
    Rust,
}

#[derive(Clone, Copy)]
pub struct Settings {
    pub product: Product,
    /// Of one frame.
    pub size: [u32; 2],
    /// Of a sheet.
    pub frames: u32,
    pub padding: u32,
    pub seamless: bool,
    pub straight_alpha: bool,
}

impl Settings {
    pub const DEFAULT: Self = Self {
        product: Product::Sheet,
        size: [256; 2],
        frames: 36,
        padding: 2,
        seamless: false,
        straight_alpha: false,
    };

    pub fn ending(self) -> &'static str {
        match self.product {
            Product::Sheet => "png",
            Product::Gif => "gif",
            Product::Rust => "rs",
        }
    }

    /// The clip of these seconds, seen through a camera.
    pub fn clip(self, camera: Camera, seconds: f32) -> Clip {
        let mut clip = Clip::new(camera, self.size, self.frame_count(seconds), seconds);
        clip.seamless = self.seamless;
        clip.straight_alpha = self.straight_alpha;
        clip
    }

    pub fn frame_count(self, seconds: f32) -> u32 {
        let in_gif = (seconds * 100.0 / f32::from(GIF_FRAME_HUNDREDTHS)).round().max(1.0);
        if self.product == Product::Gif { in_gif as u32 } else { self.frames }
    }
}

/// A sheet or a GIF that is being drawn.
pub struct Export {
    path: PathBuf,
    recorder: Recorder,
    /// It is `None` when the files have been given out.
    output: Option<Output>,
    frames: u32,
    finished_frames: u32,
}

enum Output {
    Sheet(Box<SpriteSheet>),
    Gif(gif::Encoder<Vec<u8>>),
}

impl Export {
    pub fn new(
        (device, queue): &(wgpu::Device, wgpu::Queue),
        file: &EffectFile,
        clip: Clip,
        settings: Settings,
        path: PathBuf,
    ) -> Result<Self> {
        let output = if settings.product == Product::Gif {
            let mut gif = gif::Encoder::new(Vec::new(), clip.size.x as u16, clip.size.y as u16, &[])?;
            gif.set_repeat(gif::Repeat::Infinite)?;
            Output::Gif(gif)
        } else {
            Output::Sheet(SpriteSheet::new(&clip, settings.padding)?.into())
        };
        let frames = clip.frames;
        Ok(Self {
            path,
            recorder: Recorder::new(device, queue, file, clip)?,
            output: Some(output),
            frames,
            finished_frames: 0,
        })
    }

    pub fn progress(&self) -> f32 {
        self.finished_frames as f32 / self.frames as f32
    }

    /// Returns the files when all the frames are drawn.
    pub fn work(&mut self, budget: Budget) -> Result<Option<Files>> {
        loop {
            match (self.recorder.advance()?, &mut self.output) {
                (Progress::Step, _) => {}
                (Progress::Waiting, _) | (_, None) => return Ok(None),
                (Progress::Finished, _) => return self.output.take().map(|output| self.files(output)).transpose(),
                (Progress::Frame(frame), Some(output)) => {
                    self.finished_frames += 1;
                    output.add(&frame)?;
                }
            }
            if budget.is_spent() {
                return Ok(None);
            }
        }
    }

    fn files(&self, output: Output) -> Result<Files> {
        Ok(match output {
            Output::Gif(gif) => vec![(self.path.clone(), gif.into_inner()?)],
            Output::Sheet(sheet) => {
                let data = sheet.frame_data(&self.path.file_name().unwrap_or_default().to_string_lossy());
                vec![(self.path.with_extension("sheet.json"), data.into()), (self.path.clone(), sheet.image().to_png())]
            }
        })
    }
}

impl Output {
    fn add(&mut self, frame: &motes::render::Image) -> Result {
        match self {
            Self::Sheet(sheet) => sheet.add(frame),
            Self::Gif(gif) => {
                let (width, height) = (frame.width() as u16, frame.height() as u16);
                let frame = gif::Frame::from_rgba_speed(width, height, &mut frame.rgba().to_vec(), GIF_SPEED);
                gif.write_frame(&gif::Frame { delay: GIF_FRAME_HUNDREDTHS, ..frame })?;
            }
        }
        Ok(())
    }
}
