//! The copies of an effect that a clip draws together.
//!
//! A seamless loop of length L has births for L seconds, and draws the times t, t + L, t + 2L and so on in each frame.

use super::clip::Clip;
use crate::emit::{Pose, State};
use crate::file::EffectFile;
use crate::file::error::{FileError, Result};
use crate::file::play::instance::Instance;
use crate::render::Draw;

const STEPS_PER_SECOND: f32 = 60.0;
const MAX_LOOPS: usize = 32;

pub(super) struct Layers {
    clip: Clip,
    /// Each is one loop older than the one before.
    layers: Vec<Layer>,
    /// Runs ahead to find the older layers.
    lookahead: Option<Layer>,
    /// The steps before the clip starts that are still to take.
    lead_in: u32,
    /// Whether the older layers are still to be looked for.
    needs_lookahead: bool,
}

struct Layer {
    effect: Instance,
    /// The steps that it has taken since the clip's start.
    steps: u32,
}

impl Layers {
    pub fn new(file: &EffectFile, clip: Clip) -> Result<Self> {
        let spawner = file.spawner().seed(clip.seed).at(pose(&clip, 0.0));
        let effect = if clip.seamless { spawner.spawn_cold()? } else { spawner.spawn()? };
        let lead_in = step_count(clip.start);
        let layers = vec![Layer { effect, steps: 0 }];
        Ok(Self { needs_lookahead: clip.seamless, clip, layers, lookahead: None, lead_in })
    }

    /// Takes at most one step of each layer towards a frame. Returns whether they are all there.
    pub fn approach(&mut self, frame: u32) -> Result<bool> {
        let clip = &self.clip;
        if self.lead_in > 0 {
            let dt = clip.start / step_count(clip.start) as f32;
            self.lead_in -= 1;
            self.layers[0].step(clip, dt, clip.start - self.lead_in as f32 * dt)?;
            return Ok(false);
        }
        if std::mem::take(&mut self.needs_lookahead) {
            self.layers[0].effect.clear();
            self.lookahead = Some(self.layers[0].copy()?);
        }
        if self.lookahead.is_some() {
            self.scout_ahead()?;
            return Ok(false);
        }
        let is_there = self.layers[0].steps == (frame + 1) * steps_per_frame(clip);
        if !is_there {
            self.layers.iter_mut().try_for_each(|layer| layer.advance(clip))?;
        }
        Ok(is_there)
    }

    /// System by system, with the oldest layer first.
    pub fn draws(&self) -> impl Iterator<Item = Draw<'_>> {
        let systems = (0..self.layers[0].effect.system_names().len()).filter(|it| !self.clip.hidden.contains(it));
        systems.flat_map(|system| self.layers.iter().rev().flat_map(move |layer| layer.effect.system_draws(system)))
    }

    fn scout_ahead(&mut self) -> Result<()> {
        let Some(lookahead) = &mut self.lookahead else { return Ok(()) };
        lookahead.advance(&self.clip)?;
        if lookahead.steps % (self.clip.frames * steps_per_frame(&self.clip)) != 0 {
            return Ok(());
        }
        lookahead.effect.deactivate();
        if lookahead.effect.state() == State::Finished && lookahead.effect.draws().all(|draw| draw.count() == 0) {
            self.lookahead = None;
        } else if self.layers.len() > MAX_LOOPS {
            let names = lookahead.effect.system_names();
            let system = (0..names.len()).find(|&it| lookahead.effect.system_counters(it).alive > 0).unwrap_or(0);
            return Err(FileError::invalid(format!(
                "this cannot loop, because particles of `{}` still live after {MAX_LOOPS} loops",
                names[system]
            )));
        } else {
            self.layers.push(lookahead.copy()?);
        }
        Ok(())
    }
}

impl Layer {
    fn copy(&self) -> Result<Self> {
        Ok(Self { effect: self.effect.copy()?, steps: self.steps })
    }

    fn advance(&mut self, clip: &Clip) -> Result<()> {
        let dt = clip.seconds / (clip.frames * steps_per_frame(clip)) as f32;
        self.steps += 1;
        self.step(clip, dt, clip.start + self.steps as f32 * dt)
    }

    fn step(&mut self, clip: &Clip, dt: f32, time: f32) -> Result<()> {
        self.effect.move_to(pose(clip, time))?;
        Ok(self.effect.step(dt)?)
    }
}

fn pose(clip: &Clip, time: f32) -> Pose {
    clip.path.as_ref().map_or(Pose::default(), |path| path(time))
}

fn steps_per_frame(clip: &Clip) -> u32 {
    step_count(clip.seconds / clip.frames as f32).max(1)
}

/// A time that is a whole number of steps, but for rounding, gets no more than those.
fn step_count(seconds: f32) -> u32 {
    (seconds * STEPS_PER_SECOND - 0.01).ceil() as u32
}
