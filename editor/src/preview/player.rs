//! Keeps the picture at the playhead while the effect changes.

use super::budget::Budget;
use super::motion::{Motion, Route};
use super::playback::{Playback, Setup};
use super::source::Source;
use super::transport::Transport;
use crate::error::Result;
use motes::Gpu;
use motes::file::Instance;

pub struct Player {
    pub transport: Transport,
    pub setup: Setup,
    /// It is `None` if the device has no compute shaders.
    pub gpu: Option<Gpu>,
    /// The last version of the effect that loaded.
    source: Option<Source>,
    /// Whether no playback has been started from that version.
    is_stale: bool,
    shown: Option<Playback>,
    /// It replaces the shown one when it has reached the playhead.
    coming: Option<Playback>,
    /// What is drawn between two steps.
    between: Option<Instance>,
}

impl Player {
    pub fn new(gpu: Option<Gpu>) -> Self {
        Self {
            transport: Transport::new(),
            setup: Setup { seed: 0, motion: Motion::along(Route::Still), is_on_gpu: false },
            gpu,
            source: None,
            is_stale: false,
            shown: None,
            coming: None,
            between: None,
        }
    }

    /// Plays a new version of the effect, from the same moment and with the same seed.
    pub fn load(&mut self, source: Source) {
        self.source = Some(source);
        self.is_stale = true;
    }

    pub fn source(&self) -> Option<&Source> {
        self.source.as_ref()
    }

    pub fn shown(&self) -> Option<&Playback> {
        self.shown.as_ref()
    }

    pub fn effect(&self) -> Option<&Instance> {
        self.between.as_ref().or(self.shown.as_ref().map(|shown| &shown.effect))
    }

    /// Whether the picture is not yet that of the latest version at the playhead.
    pub fn is_catching_up(&self) -> bool {
        let is_behind = |shown: &Playback| !shown.is_at(self.transport.step()) || shown.setup != self.setup;
        self.is_stale || self.coming.is_some() || self.shown.as_ref().is_some_and(is_behind)
    }

    /// Lets `seconds` pass. The playhead waits for a picture that is behind.
    ///
    /// After an error, the last picture stays. If the GPU failed, the CPU takes over.
    pub fn update(&mut self, seconds: f32, budget: Budget) -> Result {
        if self.coming.is_none() && self.shown.as_ref().is_some_and(|shown| shown.is_at(self.transport.step())) {
            self.transport.advance(seconds);
        }
        let outcome = self.catch_up(budget);
        if outcome.is_err() {
            self.coming = None;
            self.is_stale = std::mem::take(&mut self.setup.is_on_gpu);
            self.shown.take_if(|shown| shown.setup != self.setup);
        }
        outcome
    }

    fn catch_up(&mut self, budget: Budget) -> Result {
        let goal = self.transport.step();
        self.is_stale |= self.coming.as_ref().or(self.shown.as_ref()).is_some_and(|it| it.setup != self.setup);
        // One that is on its way is not replaced, or nothing would show during a drag on a heavy effect.
        if let Some(source) = self.source.clone().filter(|_| self.is_stale && self.coming.is_none()) {
            self.is_stale = false;
            self.coming = Some(Playback::new(source, self.setup, self.gpu.as_ref())?);
        }
        let Some(playback) = self.coming.as_mut().or(self.shown.as_mut()) else { return Ok(()) };
        let is_there = playback.seek(goal, budget)?;
        let fraction = self.transport.fraction();
        let spare = self.between.take();
        if is_there && fraction > 0.0 {
            self.between = playback.ahead(fraction, spare);
        }
        if is_there && self.coming.is_some() {
            self.shown = self.coming.take();
        }
        Ok(())
    }
}
