//! `motes stats`.

use crate::{Reading, Result};
use motes::prelude::*;
use motes::render::open_device;
use motes::{Gpu, wgpu};
use serde::Serialize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    file: PathBuf,
    /// How long to run
    #[arg(long, value_name = "S", value_parser = crate::seconds, allow_negative_numbers = true)]
    seconds: f64,
    /// Steps a second
    #[arg(long, value_name = "F", default_value_t = 60.0, value_parser = fps, allow_negative_numbers = true)]
    fps: f64,
    /// Picks the random numbers
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Where the particles are stepped
    #[arg(long, value_enum, default_value_t = Backend::Cpu)]
    backend: Backend,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Backend {
    Cpu,
    Gpu,
}

fn fps(text: &str) -> std::result::Result<f64, &'static str> {
    text.parse().ok().filter(|fps| (0.001..=10_000.0).contains(fps)).ok_or("expected a number from 0.001 to 10000")
}

#[derive(Serialize)]
struct Report {
    born: u64,
    alive: usize,
    peak_alive: usize,
    dropped: u64,
    finished: bool,
    mean_pos: Option<[f32; 3]>,
    bounds: Option<Corners>,
}

#[derive(Serialize)]
struct Corners {
    min: Vec3,
    max: Vec3,
}

pub fn run(options: &Options, reading: &Reading) -> Result {
    let file = reading.load(&options.file)?;
    let spawner = file.spawner().seed(options.seed);
    let mut effect = match options.backend {
        Backend::Cpu => spawner.spawn()?,
        Backend::Gpu => {
            let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
            let (_, device, queue) = open_device(&instance, None)?;
            spawner.spawn_on(&Gpu::new(&device, &queue)?)?
        }
    };
    let mut peak_alive = 0;
    for _ in 0..(options.seconds * options.fps).round() as u64 {
        effect.step(options.fps.recip() as f32)?;
        effect.wait()?;
        peak_alive = peak_alive.max(effect.counters().alive);
    }
    // A system on the GPU learns that it has finished in the step after the device has told it.
    effect.step(0.0)?;

    let mut sum = [0.0; 3];
    for system in 0..effect.system_names().len() {
        for particle in effect.particles::<Parts![Pos]>(system)? {
            sum = std::array::from_fn(|axis| sum[axis] + f64::from(particle.get::<Pos>()[axis]));
        }
    }
    let counters = effect.counters();
    if counters.events_lost > 0 {
        let lost = counters.events_lost;
        crate::report("warning", format_args!("{lost} events were too many for their step, and fed no sub-emitter"));
    }
    if counters.trail_points_dropped > 0 {
        let dropped = counters.trail_points_dropped;
        crate::report("warning", format_args!("{dropped} points were dropped, because there were too many trails"));
    }
    crate::say(serde_json::to_string(&Report {
        born: counters.born,
        alive: counters.alive,
        peak_alive,
        dropped: counters.dropped,
        finished: effect.state() == State::Finished,
        mean_pos: (counters.alive > 0).then(|| sum.map(|total| (total / counters.alive as f64) as f32)),
        bounds: effect.bounds().map(|bounds| Corners { min: bounds.min, max: bounds.max }),
    })?)
}
