//! A trial run of an effect, which chooses its camera and its moment.

use crate::Result;
use motes::file::EffectFile;
use motes::file::record::{Framer, Framing};
use motes::prelude::*;

/// How much of an effect is shown, unless the command line says.
pub const DEFAULT_SECONDS: f32 = 3.0;
const STEP: f32 = 1.0 / 30.0;
const MAX_STEPS: f32 = 300.0;

#[derive(Clone, Copy)]
pub struct Trial {
    pub framing: Framing,
    /// The time at which the effect looks fullest.
    pub best_moment: f32,
    /// The time at which the effect finished, or the trial run ended.
    pub end: f32,
}

impl Trial {
    /// Runs the effect for up to `seconds`.
    pub fn run(file: &EffectFile, seed: u64, seconds: f32) -> Result<Self> {
        let mut effect = file.spawner().seed(seed).spawn()?;
        let dt = STEP.max(seconds / MAX_STEPS);
        let mut framer = Framer::default();
        let mut best_fullness = 0.0;
        let mut best_moment = dt;
        let mut time = 0.0;
        while time < seconds && effect.state() != State::Finished {
            effect.step(dt)?;
            time += dt;
            let fullness = framer.add(&mut effect)?;
            if fullness > best_fullness {
                best_fullness = fullness;
                best_moment = time;
            }
        }
        Ok(Self { framing: framer.framing(), best_moment, end: time })
    }
}
