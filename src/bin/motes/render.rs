//! `motes render`.

use crate::output::{Draft, cannot_write, check_not_source, keep};
use crate::trial::{DEFAULT_SECONDS, Trial};
use crate::{Reading, Result};
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, Frame, ImageFormat, RgbaImage};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use motes::render::{Image, Offscreen};
use std::io::Write;
use std::path::PathBuf;

const STEP: f64 = 1.0 / 60.0;
/// A GIF counts time in hundredths of a second.
const GIF_FRAME_MS: u32 = 40;
const LONGEST_GIF: f64 = 60.0;
/// From 1, the best palette, to 30, the quickest.
const GIF_SPEED: i32 = 15;

#[derive(clap::Args)]
pub struct Options {
    file: PathBuf,
    /// The picture to write, which ends in .png or .gif
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The moment of a PNG, or the length of a GIF [default: within the first 3]
    #[arg(long, value_name = "S", value_parser = crate::seconds, allow_negative_numbers = true)]
    seconds: Option<f64>,
    /// The size in pixels
    #[arg(long, value_name = "WxH", default_value = "640x480", value_parser = size)]
    size: (u32, u32),
    /// Picks the random numbers
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub fn size(text: &str) -> std::result::Result<(u32, u32), &'static str> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=8192).contains(side));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    sides.ok_or("expected a size such as 640x480, with sides from 1 to 8192")
}

pub fn run(options: &Options, reading: &Reading) -> Result {
    let Options { output, size: (width, height), seed, .. } = options;
    let animated = match ImageFormat::from_path(output) {
        Ok(ImageFormat::Png) => false,
        Ok(ImageFormat::Gif) if options.seconds.is_none_or(|seconds| seconds <= LONGEST_GIF) => true,
        Ok(ImageFormat::Gif) => return Err(format!("a GIF can be {LONGEST_GIF} seconds long at most").into()),
        _ => return Err(cannot_write(output, "the name must end in .png or .gif").into()),
    };
    let file = reading.load(&options.file)?;
    check_not_source(&file, output)?;
    // Tried first, so that a bad path does not cost a whole render.
    drop(Draft::new(output)?);
    let trial = Trial::run(&file, *seed, options.seconds.map_or(DEFAULT_SECONDS, |seconds| seconds as f32))?;
    let seconds = options.seconds.unwrap_or(if animated { trial.end } else { trial.best_moment }.into());
    let camera = trial.framing.camera(*width as f32 / *height as f32, 1.0, 0.0);
    let mut offscreen = Offscreen::new(*width, *height)?;
    offscreen.stage = file.stage();
    let mut effect = file.spawner().seed(*seed).spawn()?;
    let mut bytes = Vec::new();

    if animated {
        let frame_seconds = f64::from(GIF_FRAME_MS) / 1000.0;
        let mut gif = GifEncoder::new_with_speed(&mut bytes, GIF_SPEED);
        gif.set_repeat(Repeat::Infinite)?;
        for _ in progress(((seconds / frame_seconds).round() as u32).max(1)) {
            (0..2).try_for_each(|_| effect.step(frame_seconds as f32 / 2.0))?;
            let picture = encodable(&offscreen.render(&camera, effect.draws())?);
            gif.encode_frame(Frame::from_parts(picture, 0, 0, Delay::from_numer_denom_ms(GIF_FRAME_MS, 1)))?;
        }
    } else {
        progress((seconds / STEP).round() as u32).try_for_each(|_| effect.step(STEP as f32))?;
        bytes = offscreen.render(&camera, effect.draws())?.to_png();
    }
    let mut draft = Draft::new(output)?;
    draft.file.write_all(&bytes).map_err(|error| cannot_write(output, error))?;
    keep(vec![draft], true)
}

fn encodable(image: &Image) -> RgbaImage {
    RgbaImage::from_raw(image.width(), image.height(), image.rgba().to_vec()).expect("it has four bytes a pixel")
}

/// Counts to `steps`, with a bar if the standard error is a terminal.
fn progress(steps: u32) -> impl Iterator<Item = u32> {
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left").expect("the template is valid");
    ProgressBar::new(steps.into()).with_style(style).with_finish(ProgressFinish::AndClear).wrap_iter(0..steps)
}
