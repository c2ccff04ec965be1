//! `motes sheet`.

use crate::output::{Draft, cannot_write, check_not_source, keep};
use crate::trial::{DEFAULT_SECONDS, Trial};
use crate::{Reading, Result};
use image::ImageFormat;
use motes::file::record::{Clip, Progress, Recorder, SpriteSheet};
use motes::render::open_device;
use motes::wgpu;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    file: PathBuf,
    /// The sheet to write, which ends in .png. The frame data goes in OUT.sheet.json
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// How many frames it has
    #[arg(long, value_name = "N", default_value_t = 36)]
    frames: u32,
    /// The size of a frame in pixels
    #[arg(long, value_name = "WxH", default_value = "256x256", value_parser = crate::render::size)]
    size: (u32, u32),
    /// The time that the frames cover [default: until it finishes, or 3]
    #[arg(long, value_name = "S", value_parser = crate::seconds, allow_negative_numbers = true)]
    seconds: Option<f64>,
    /// How long it plays before that
    #[arg(long, value_name = "S", default_value_t = 0.0, value_parser = crate::seconds, allow_negative_numbers = true)]
    start: f64,
    /// The empty pixels on each side of a frame
    #[arg(long, value_name = "N", default_value_t = 2)]
    padding: u32,
    /// Makes the last frame lead into the first
    #[arg(long)]
    seamless: bool,
    /// Writes straight alpha, which can only imitate added light [default: premultiplied]
    #[arg(long)]
    straight: bool,
    /// Picks the random numbers
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub fn run(options: &Options, reading: &Reading) -> Result {
    let Options { ref output, size: (width, height), seed, .. } = *options;
    if ImageFormat::from_path(output).ok() != Some(ImageFormat::Png) {
        return Err(cannot_write(output, "the name must end in .png").into());
    }
    let file = reading.load(&options.file)?;
    let data_path = output.with_extension("sheet.json");
    [output, &data_path].into_iter().try_for_each(|path| check_not_source(&file, path))?;
    let [mut image, mut data] = [Draft::new(output)?, Draft::new(&data_path)?];

    let start = options.start as f32;
    let longest = options.seconds.map_or(DEFAULT_SECONDS, |seconds| seconds as f32);
    // A loop also shows the particles that outlive it.
    let trial = Trial::run(&file, seed, start + longest + if options.seamless { DEFAULT_SECONDS } else { 0.0 })?;
    let is_cut_short = options.seconds.is_none() && trial.end > start;
    let seconds = if is_cut_short { longest.min(trial.end - start) } else { longest };
    let camera = trial.framing.camera(width as f32 / height as f32, 1.0, 0.0);
    let mut clip = Clip::new(camera, [width, height], options.frames, seconds);
    clip.start = start;
    clip.seed = seed;
    clip.seamless = options.seamless;
    clip.straight_alpha = options.straight;
    let mut sheet = SpriteSheet::new(&clip, options.padding)?;

    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let (_, device, queue) = open_device(&instance, None)?;
    let mut recorder = Recorder::new(&device, &queue, &file, clip)?;
    loop {
        match recorder.advance()? {
            Progress::Step => {}
            Progress::Waiting => _ = device.poll(wgpu::PollType::wait_indefinitely())?,
            Progress::Frame(frame) => sheet.add(&frame),
            Progress::Finished => break,
        }
    }
    let name = output.file_name().unwrap_or_default().to_string_lossy();
    image.file.write_all(&sheet.image().to_png()).map_err(|error| cannot_write(output, error))?;
    data.file.write_all(sheet.frame_data(&name).as_bytes()).map_err(|error| cannot_write(&data_path, error))?;
    keep(vec![image, data], true)
}
