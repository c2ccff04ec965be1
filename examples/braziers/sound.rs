//! The sound of the sparks, mixed into a stereo recording. A game would call its audio engine here.

use crate::harness::Result;
use motes::glam::{Vec2, Vec3};

const SAMPLE_RATE: u32 = 44_100;
const TICK_SAMPLES: usize = 800;

#[derive(Default)]
pub struct Recording {
    samples: Vec<Vec2>,
    ticks: usize,
}

impl Recording {
    /// Adds a short ring at `seconds`, from a place relative to the listener.
    pub fn tick(&mut self, seconds: f32, place: Vec3, speed: f32) {
        let right = 0.5 + 0.5 * place.normalize_or_zero().x;
        let gain = Vec2::new(1.0 - right, right) * speed / (1.0 + place.length_squared());
        let start = (seconds * SAMPLE_RATE as f32) as usize;
        self.samples.resize(self.samples.len().max(start + TICK_SAMPLES), Vec2::ZERO);
        for (index, sample) in self.samples[start..start + TICK_SAMPLES].iter_mut().enumerate() {
            let age = index as f32;
            *sample += gain * (age * 0.1 * speed).sin() * (age * -0.008).exp();
        }
        self.ticks += 1;
    }

    pub fn save(&self, path: &str) -> Result {
        let sample_format = hound::SampleFormat::Float;
        let format = hound::WavSpec { channels: 2, sample_rate: SAMPLE_RATE, bits_per_sample: 32, sample_format };
        let mut writer = hound::WavWriter::create(path, format)?;
        self.samples.iter().flat_map(|sample| sample.to_array()).try_for_each(|sample| writer.write_sample(sample))?;
        writer.finalize()?;
        println!("Wrote {path}: {} sparks landed", self.ticks);
        Ok(())
    }
}
