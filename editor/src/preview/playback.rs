//! One version of the effect, which can be brought to any step.

use super::budget::Budget;
use super::motion::Motion;
use super::source::Source;
use super::transport::{self, STEP};
use crate::error::Result;
use motes::Gpu;
use motes::file::{Instance, InstanceSnapshot};
use std::collections::BTreeMap;
use web_time::Instant;

const FIRST_SNAPSHOT_INTERVAL: u32 = 15;
const MAX_SNAPSHOT_BYTES: usize = 256 << 20;
const MAX_SNAPSHOTS: usize = 256;
/// A guess at the bytes of one trail, which the library does not report.
const TRAIL_BYTES: usize = 1024;
/// Steps on the GPU are only queued, so the clock cannot tell when there are enough for one frame.
const MAX_GPU_STEPS: u32 = 60;
/// How the library divides a prewarm.
const PREWARM_STEP: f32 = 1.0 / 30.0;
const MAX_PREWARM_STEPS: f32 = 600.0;

/// What decides the particles, besides the effect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setup {
    pub seed: u32,
    pub motion: Motion,
    pub is_on_gpu: bool,
}

pub struct Playback {
    pub source: Source,
    pub setup: Setup,
    gpu: Option<Gpu>,
    pub effect: Instance,
    prewarm_steps_left: u32,
    step: u32,
    /// By their steps, each with its size. The GPU has none, and goes back by starting again.
    snapshots: BTreeMap<u32, (InstanceSnapshot, usize)>,
    snapshot_interval: u32,
    takes_snapshots: bool,
    /// A running mean for each system.
    pub step_milliseconds: Vec<f32>,
}

impl Playback {
    pub fn new(source: Source, setup: Setup, gpu: Option<&Gpu>) -> Result<Self> {
        let gpu = gpu.filter(|_| setup.is_on_gpu).cloned();
        let spawner = source.file.spawner().seed(setup.seed.into()).at(setup.motion.pose(0.0));
        let effect = gpu.as_ref().map_or_else(|| spawner.clone().spawn(), |gpu| spawner.clone().spawn_on(gpu))?;
        Ok(Self {
            step_milliseconds: vec![0.0; effect.system_names().len()],
            prewarm_steps_left: prewarm_steps(source.prewarm),
            step: 0,
            snapshots: BTreeMap::new(),
            snapshot_interval: FIRST_SNAPSHOT_INTERVAL,
            takes_snapshots: gpu.is_none(),
            source,
            setup,
            gpu,
            effect,
        })
    }

    /// For a run that only goes forwards.
    pub fn without_snapshots(self) -> Self {
        Self { takes_snapshots: false, ..self }
    }

    pub fn is_at(&self, step: u32) -> bool {
        self.prewarm_steps_left == 0 && self.step == step
    }

    /// Works towards a step until the budget is spent, and for one step at least. Returns whether it is there.
    pub fn seek(&mut self, goal: u32, budget: Budget) -> Result<bool> {
        match self.snapshots.range(..=goal).next_back() {
            Some((&step, (snapshot, _))) if goal < self.step || step > self.step => {
                self.effect.restore(snapshot)?;
                self.step = step;
            }
            None if goal < self.step => *self = Self::new(self.source.clone(), self.setup, self.gpu.as_ref())?,
            _ => {}
        }
        for taken in 1.. {
            if self.is_at(goal) {
                break;
            }
            self.advance()?;
            if budget.is_spent() || (self.gpu.is_some() && taken == MAX_GPU_STEPS) {
                break;
            }
        }
        Ok(self.is_at(goal))
    }

    /// A copy that is a fraction of a step later, for smooth slow motion. The GPU cannot make one.
    pub fn ahead(&self, fraction: f32, spare: Option<Instance>) -> Option<Instance> {
        let snapshot = self.effect.snapshot().ok()?;
        let mut copy = spare.or_else(|| self.source.file.spawner().spawn().ok())?;
        copy.restore(&snapshot).ok()?;
        copy.move_to(self.setup.motion.pose(transport::seconds(self.step) + fraction * STEP)).ok()?;
        copy.step(fraction * STEP).ok().map(|()| copy)
    }

    fn advance(&mut self) -> Result {
        if self.prewarm_steps_left > 0 {
            self.prewarm_steps_left -= 1;
            let seconds = self.source.prewarm / prewarm_steps(self.source.prewarm) as f32;
            // `prewarm` would divide a longer step again.
            return Ok(if seconds > PREWARM_STEP { self.effect.step(seconds) } else { self.effect.prewarm(seconds) }?);
        }
        if self.takes_snapshots
            && self.step.is_multiple_of(self.snapshot_interval)
            && !self.snapshots.contains_key(&self.step)
        {
            self.take_snapshot()?;
        }
        self.effect.move_to(self.setup.motion.pose(transport::seconds(self.step + 1)))?;
        let mut since = Instant::now();
        self.effect.step_observed(STEP, |system| {
            let milliseconds = std::mem::replace(&mut since, Instant::now()).elapsed().as_secs_f32() * 1000.0;
            self.step_milliseconds[system] += (milliseconds - self.step_milliseconds[system]) * 0.1;
        })?;
        self.step += 1;
        Ok(())
    }

    /// When there are too many, every second one goes.
    fn take_snapshot(&mut self) -> Result {
        let effect = &self.effect;
        let bytes = |system| {
            let trails = effect.system_draws(system).count() - 1;
            effect.system_counters(system).alive * (effect.bytes_per_particle(system) + trails * TRAIL_BYTES)
        };
        self.snapshots.insert(self.step, (effect.snapshot()?, (0..effect.system_names().len()).map(bytes).sum()));
        let bytes: usize = self.snapshots.values().map(|(_, bytes)| bytes).sum();
        if bytes > MAX_SNAPSHOT_BYTES || self.snapshots.len() > MAX_SNAPSHOTS {
            self.snapshot_interval = self.snapshot_interval.saturating_mul(2);
            self.snapshots.retain(|step, _| step.is_multiple_of(self.snapshot_interval));
        }
        Ok(())
    }
}

fn prewarm_steps(seconds: f32) -> u32 {
    (seconds / PREWARM_STEP).ceil().min(MAX_PREWARM_STEPS) as u32
}
