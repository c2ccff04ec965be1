//! A trial run, which finds where an effect goes and how long it lasts.

use super::budget::Budget;
use super::playback::{Playback, Setup};
use super::source::Source;
use super::transport::STEPS_PER_SECOND;
use crate::error::Result;
use motes::emit::State;
use motes::file::record::{Framer, Framing};

const STEPS_BETWEEN_SAMPLES: u32 = 6;
/// A finished effect leaves the picture empty for this long before it plays again.
const PAUSE: u32 = STEPS_PER_SECOND / 4;

pub struct Survey {
    playback: Playback,
    framer: Framer,
    goal: u32,
    limit: u32,
}

pub struct Findings {
    pub framing: Framing,
    /// The steps that show all of it, if it has finished.
    pub length: Option<u32>,
}

impl Survey {
    /// It takes at most `limit` steps.
    pub fn new(source: Source, setup: Setup, limit: u32) -> Result<Self> {
        let playback = Playback::new(source, Setup { is_on_gpu: false, ..setup }, None)?.without_snapshots();
        Ok(Self { playback, framer: Framer::default(), goal: STEPS_BETWEEN_SAMPLES, limit })
    }

    pub fn work(&mut self, budget: Budget) -> Result<Option<Findings>> {
        while self.playback.seek(self.goal, budget)? {
            self.framer.add(&mut self.playback.effect)?;
            let is_finished = self.playback.effect.state() == State::Finished;
            if is_finished || self.goal >= self.limit {
                let length = is_finished.then(|| (self.goal + PAUSE).next_multiple_of(STEPS_PER_SECOND / 2));
                return Ok(Some(Findings { framing: self.framer.framing(), length }));
            }
            self.goal += STEPS_BETWEEN_SAMPLES;
        }
        Ok(None)
    }
}
