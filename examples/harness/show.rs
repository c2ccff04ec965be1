//! Running an example's frames, in a window or towards one picture.

use std::fs::File;
use std::path::Path;
use std::time::{Duration, Instant};

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use motes::render::{Camera, Draw, Image, Offscreen, Stage};

use super::options::Options;
use super::{Moment, Result};

const PICTURE: (u32, u32) = (720, 405);
const PICTURE_STEP: f32 = 1.0 / 60.0;

/// One run of an example.
pub struct Show {
    pub(super) stage: Stage,
    pub(super) name: &'static str,
    pub(super) camera: Camera,
    pub(super) options: Options,
    best_moment: f32,
    is_on_gpu: bool,
}

impl Show {
    /// `best_moment` is when the picture is taken, unless `--seconds` says otherwise.
    pub fn new(name: &'static str, camera: Camera, best_moment: f32) -> Result<Self> {
        Ok(Self::with_switches(name, camera, best_moment, [])?.0)
    }

    /// Like `new`, with more flags and their help. Also returns whether each was given.
    pub fn with_switches<const N: usize>(
        name: &'static str,
        camera: Camera,
        best_moment: f32,
        switches: [(&str, &str); N],
    ) -> Result<(Self, [bool; N])> {
        let options = Options::from_args(&switches)?;
        let switched = switches.map(|(flag, _)| options.switched.iter().any(|given| given == flag));
        Ok((Self { stage: Stage::default(), name, camera, options, best_moment, is_on_gpu: false }, switched))
    }

    pub fn stage(self, stage: Stage) -> Self {
        Self { stage, ..self }
    }

    /// Says whether the particles are on the GPU, where a step is only queued and its counts come late.
    pub fn on_gpu(self, is_on_gpu: bool) -> Self {
        Self { is_on_gpu, ..self }
    }

    pub(super) fn status(&self, live: usize, step: Duration) -> String {
        let milliseconds = step.as_secs_f64() * 1e3;
        match self.is_on_gpu {
            true => format!("{live} live at the last report, {milliseconds:.2} ms to queue a step for the GPU"),
            false => format!("{live} live, {milliseconds:.2} ms a step"),
        }
    }

    /// Calls `frame` until the window closes or the picture is taken.
    pub fn run(self, mut frame: impl FnMut(Moment<'_>) -> Result) -> Result {
        if let Some(path) = &self.options.png {
            return self.photograph(path, &mut frame);
        }
        match winit::event_loop::EventLoop::new() {
            Ok(events) => super::window::run(events, self, &mut frame),
            Err(_) => {
                println!("There is no display, so this writes a picture.");
                self.photograph(format!("{}.png", self.name).as_ref(), &mut frame)
            }
        }
    }

    fn photograph(&self, path: &Path, frame: &mut dyn FnMut(Moment<'_>) -> Result) -> Result {
        // Drawn at twice the size and shrunk, which smooths the edges of meshes.
        let mut offscreen = Offscreen::new(2 * PICTURE.0, 2 * PICTURE.1)?;
        offscreen.stage = self.stage;
        let (device, queue) = (&offscreen.device().clone(), &offscreen.queue().clone());
        let steps = ((self.options.seconds.unwrap_or(self.best_moment) / PICTURE_STEP).round() as u32).max(1);
        for step in 1..=steps {
            let started = Instant::now();
            let sink = &mut |camera: &Camera, draws: Vec<Draw<'_>>, live| {
                if step == steps {
                    let status = self.status(live, started.elapsed());
                    let picture = offscreen.render(camera, draws)?;
                    save(&picture, path).map_err(|error| format!("cannot write {}: {error:?}", path.display()))?;
                    println!("Wrote {}: {status}", path.display());
                }
                Ok(())
            };
            frame(Moment {
                dt: PICTURE_STEP,
                time: step as f32 * PICTURE_STEP,
                camera: self.camera,
                size: [2 * PICTURE.0, 2 * PICTURE.1].into(),
                pointer: self.camera.target,
                typed: "",
                device,
                queue,
                sink,
            })?;
        }
        Ok(())
    }
}

fn save(picture: &Image, path: &Path) -> Result {
    let shrunk = image::RgbImage::from_fn(PICTURE.0, PICTURE.1, |x, y| {
        let block = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, down)| picture.pixel(2 * x + right, 2 * y + down));
        [0, 1, 2]
            .map(|channel| ((block.iter().map(|pixel| u32::from(pixel[channel])).sum::<u32>() + 2) / 4) as u8)
            .into()
    });
    let encoder = PngEncoder::new_with_quality(File::create(path)?, CompressionType::Best, FilterType::Adaptive);
    Ok(shrunk.write_with_encoder(encoder)?)
}
