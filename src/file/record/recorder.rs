//! Drawing the frames of a clip, a little at a time.

use super::clip::Clip;
use super::layers::Layers;
use crate::device::errors::{catch_device_errors, device_error};
use crate::file::EffectFile;
use crate::file::error::{FileError, Result};
use crate::render::canvas::readable::ReadableTarget;
use crate::render::{Canvas, Film, Image, Stage};
use glam::Vec3;
use std::fmt;

/// Draws the frames of a [`Clip`] of an effect. It submits to the queue, but never waits, so it works in a browser.
pub struct Recorder {
    device: wgpu::Device,
    queue: wgpu::Queue,
    clip: Clip,
    layers: Layers,
    /// The picture, and then its matte if it has no background.
    passes: Vec<(Canvas, ReadableTarget)>,
    finished_frames: u32,
    is_reading: bool,
}

/// What a call of [`Recorder::advance`] did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Progress {
    /// It took a step, and can go on at once.
    Step,
    /// The device has not finished a frame yet.
    Waiting,
    /// The next frame.
    Frame(Image),
    /// There are no more frames.
    Finished,
}

impl Recorder {
    /// Starts the effect on the CPU.
    ///
    /// # Errors
    /// If a number of the clip is out of range, or a frame is too large for the device.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, file: &EffectFile, clip: Clip) -> Result<Self, FileError> {
        clip.check()?;
        let passes = catch_device_errors(device, || {
            let mut picture = Canvas::new(device, queue);
            picture.stage = clip.stage.unwrap_or_else(|| without_background(file.stage()));
            let matte = clip.stage.is_none().then(|| Canvas::matte(device, queue));
            [picture].into_iter().chain(matte).map(|it| Ok((it, ReadableTarget::new(device, clip.size)?))).collect()
        })?;
        let layers = Layers::new(file, clip.clone())?;
        Ok(Self {
            device: device.clone(),
            queue: queue.clone(),
            clip,
            layers,
            passes,
            finished_frames: 0,
            is_reading: false,
        })
    }

    /// Does the next small part of the work.
    ///
    /// # Errors
    /// If the effect cannot loop or be drawn, or the device fails.
    pub fn advance(&mut self) -> Result<Progress, FileError> {
        if self.is_reading {
            return self.read();
        }
        if self.finished_frames == self.clip.frames {
            return Ok(Progress::Finished);
        }
        if !self.layers.approach(self.finished_frames)? {
            return Ok(Progress::Step);
        }
        self.draw()?;
        Ok(Progress::Waiting)
    }

    fn draw(&mut self) -> Result<()> {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut is_whole = true;
        for (canvas, target) in &mut self.passes {
            canvas.draw(&mut encoder, &target.view, &self.clip.camera, self.layers.draws())?;
            is_whole &= canvas.stats().pending_draws == 0;
        }
        // A browser leaves out a game's shader until it has accepted it. The frame is then drawn again.
        if is_whole {
            self.passes.iter().for_each(|(_, target)| target.start_reading(&mut encoder));
        }
        self.queue.submit([encoder.finish()]);
        self.is_reading = is_whole;
        Ok(())
    }

    fn read(&mut self) -> Result<Progress> {
        self.device.poll(wgpu::PollType::Poll).map_err(device_error)?;
        if !self.passes.iter().all(|(_, target)| target.is_ready()) {
            return Ok(Progress::Waiting);
        }
        self.is_reading = false;
        self.finished_frames += 1;
        let mut frame = self.passes[0].1.take()?;
        if let Some((_, matte)) = self.passes.get(1) {
            let pixels = frame.rgba.as_chunks_mut::<4>().0.iter_mut();
            for (pixel, left) in pixels.zip(matte.take()?.rgba.as_chunks::<4>().0) {
                pixel[3] = 255 - left[0];
                if self.clip.straight_alpha {
                    *pixel = straight(*pixel);
                }
            }
        }
        Ok(Progress::Frame(frame))
    }
}

fn straight([red, green, blue, coverage]: [u8; 4]) -> [u8; 4] {
    let alpha = coverage.max(red).max(green).max(blue);
    let divided = |channel: u8| (f32::from(channel) * 255.0 / f32::from(alpha.max(1))).round() as u8;
    [divided(red), divided(green), divided(blue), alpha]
}

/// Bloom would reach the edges of a frame, and show them.
fn without_background(stage: Stage) -> Stage {
    let film = match stage.film {
        Film::Hdr { exposure, .. } => Film::hdr(exposure, 0.0),
        Film::Plain => Film::Plain,
    };
    stage.background(Vec3::ZERO, Vec3::ZERO).film(film)
}

impl fmt::Debug for Recorder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder").field("clip", &self.clip).finish_non_exhaustive()
    }
}
