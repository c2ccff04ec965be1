//! Turning the emitters and queued bursts of a system into the plan of a step.

use super::State;
use super::admit::admit;
use super::birth_run::{BirthRun, Tint};
use super::emission::Emission;
use super::emitters::Emitters;
use super::index_set::IndexSet;
use super::live_emitter::LiveEmitter;
use super::path::StepTime;
use super::plan::Plan;
use super::pose_delta::{PackedDelta, PoseDelta};
use super::tasks::{TaskMemory, Tasks};
use crate::lanes::random::mix;
use crate::layout::prefetch::prefetch;
use bytemuck::Zeroable;

/// The runs that looping emitters can add in a frame, beyond those that the pool could hold.
const SPARE_RUNS: u32 = 8192;

/// These two are for one emitter.
const MAX_FRAME_RUNS: u32 = 1024;
const MIN_STEP_RUNS: u32 = 4;

pub(super) struct Beside<'a> {
    list: &'a mut [LiveEmitter],
    dormant: &'a IndexSet,
    pose_deltas: &'a mut Vec<PackedDelta>,
    paces: &'a mut Vec<f32>,
}

impl Emitters {
    /// Prefetches what a step with one emitter needs.
    #[inline]
    pub fn prefetch(&self) {
        self.list.first().inspect(|emitter| prefetch(*emitter));
        self.plan.runs.first().inspect(|run| prefetch(*run));
    }

    /// Starts a frame in which `seconds` pass.
    pub fn begin_frame(&mut self, seconds: f32) {
        self.frame_end += f64::from(seconds);
        self.queue.begin_frame(seconds);
    }

    pub fn end_frame(&mut self) {
        self.queue.end_frame(&mut self.plan.templates, self.columns);
    }

    /// Does the moves that cannot wait for a step. Returns a plan if local particles have to follow.
    ///
    /// If time is `stopped`, every emitter that was moved jumps to its target.
    pub fn plan_moves(&mut self, stopped: bool) -> Option<&Plan> {
        let next_id = self.next_ribbon_id();
        let count = self.list.len();
        self.plan.pose_deltas.clear();
        self.plan.paces.clear();
        let mut rest = 0..count;
        while let Some(indices) = self.dormant.take_gap(&mut rest) {
            for (index, emitter) in indices.clone().zip(&mut self.list[indices]).filter(|(_, it)| it.path.is_active) {
                if let Some(delta) = emitter.move_at_once(stopped, self.frame_end, next_id) {
                    set_delta(&mut self.plan.pose_deltas, count, index, delta);
                }
            }
        }
        self.plan.runs.clear();
        self.plan.only_moves = true;
        (!self.plan.pose_deltas.is_empty()).then_some(&self.plan)
    }

    /// Makes the plan for one step.
    pub fn plan_step(&mut self, step: StepTime) -> &Plan {
        self.begin_step(step);
        self.plan.time += f64::from(step.dt);
        let emitter = |owner: u32| self.list.get((owner as usize).wrapping_sub(1));
        let of_owner = |owner| emitter(owner).map_or((1.0, self.density), |it| (it.pace(step.dt), it.density));
        self.queue.take_due(&step, of_owner, &mut self.plan.runs);
        let bursts = self.plan.runs.len();
        self.move_and_emit(step);
        self.end_step(bursts)
    }

    pub(super) fn begin_step(&mut self, step: StepTime) {
        let plan = &mut self.plan;
        plan.dt = step.dt;
        plan.rest_of_frame = step.rest_of_frame();
        plan.step = plan.step.wrapping_add(1);
        plan.serial += 1;
        plan.only_moves = false;
        plan.runs.clear();
        plan.rebirth_runs.clear();
        plan.rebirth_runs.resize(if self.revives { self.list.len() + 1 } else { 0 }, BirthRun::zeroed());
    }

    /// Numbers the births. The first `bursts` runs have come from the queue.
    pub(super) fn end_step(&mut self, bursts: usize) -> &Plan {
        self.plan.burst_births = self.plan.runs[..bursts].iter().map(|run| run.count).sum();
        self.dropped = self.dropped.saturating_add(admit(&mut self.plan.runs, bursts, self.capacity));
        self.plan.first_id = self.next_id;
        self.next_id = self.next_id.wrapping_add(self.plan.births());
        if self.revives {
            self.plan_rebirth_without_owner();
            self.plan_rebirth_at_anchors();
        }
        &self.plan
    }

    /// What the emitters add their births to, and the fields that a step needs beside that.
    pub(super) fn emission(&mut self, step: StepTime) -> (Emission<'_>, Beside<'_>) {
        let Plan { seed, ref mut runs, ref mut pose_deltas, ref mut paces, ref mut rebirth_runs, .. } = self.plan;
        let emission = Emission {
            step,
            salt: mix(seed, self.plan.step),
            capacity: self.capacity,
            run_budget: run_budget(self.capacity, self.list.len(), step),
            throttle: self.throttle.into(),
            has_owner: self.has_owner,
            revives: self.revives,
            has_pulses: true,
            runs,
            rebirth_runs,
            pulses: &mut self.pulses,
            dropped: &mut self.dropped,
        };
        (emission, Beside { list: &mut self.list, dormant: &self.dormant, pose_deltas, paces })
    }

    /// Moves each emitter along its path, and adds its births to the plan.
    fn move_and_emit(&mut self, time: StepTime) {
        let next_id = self.next_ribbon_id();
        let Self { plan: Plan { seed, step, serial, .. }, frame_end, has_owner, mut draining, .. } = *self;
        let (mut emission, Beside { list, dormant, pose_deltas, paces }) = self.emission(time);
        let count = list.len();
        pose_deltas.clear();
        paces.clear();
        // Each step starts at a different emitter, so that all of them get room in a full pool.
        let start = mix(step, seed) as usize % count.max(1);
        let (mut later, mut earlier) = (start..count, 0..start);
        let mut memory = TaskMemory::default();
        let mut tasks = Tasks::new(&mut memory, count);
        while let Some(chunk) = dormant.take_gap(&mut later).or_else(|| dormant.take_gap(&mut earlier)) {
            let first = chunk.start;
            draining |= tasks.find(&mut list[chunk], &emission, serial);
            for task in tasks.iter() {
                let index = first + task.index as usize;
                let (emitter, owner) = (&mut list[index], index as u32 + 1);
                emission.skip_spans(task.spans_before);
                if let Some(flow) = task.flow {
                    emitter.spawn_steadily(flow, owner, &mut emission);
                    continue;
                }
                if emitter.path.is_active
                    && time.index == 0
                    && let Some(delta) = emitter.move_at_once(false, frame_end, next_id)
                {
                    set_delta(pose_deltas, count, index, delta);
                }
                let pace = emitter.pace(time.dt);
                if pace != 1.0 && has_owner {
                    paces.resize(count + 1, 1.0);
                    paces[index + 1] = pace;
                }
                let from = emitter.path.is_active.then(|| emitter.advance(&time, frame_end));
                if emitter.state == State::Playing {
                    emitter.last_played = serial;
                }
                emitter.play(owner, from.as_ref(), &mut emission);
                draining |= emitter.state == State::Draining;
            }
        }
        self.draining = draining;
    }

    /// The `Id` of the next birth, if ids can tell which particles of a ribbon were born after a jump.
    fn next_ribbon_id(&self) -> Option<u32> {
        (self.has_owner && !self.revives).then_some(self.next_id)
    }

    /// Sets the rebirth run at index 0, which is for particles that have no `Owner`.
    fn plan_rebirth_without_owner(&mut self) {
        let playing = self.plan.rebirth_runs.iter().copied().find(|run| run.count > 0);
        let at_system = BirthRun::at(&self.parent.unwrap_or(self.first_origin.into()).into(), Tint::WHITE);
        self.plan.rebirth_runs[0] = match playing {
            Some(run) if !self.has_owner => run,
            _ if self.density.is_none() => BirthRun::zeroed(),
            _ => BirthRun { count: (playing.is_some() || self.revives_without_emitter()).into(), ..at_system },
        };
        if !self.has_owner {
            self.plan.rebirth_runs.truncate(1);
        }
    }
}

/// The emitters of a system share its budget, so that the memory of a step is bounded by the capacity.
fn run_budget(capacity: u32, emitters: usize, step: StepTime) -> u32 {
    let share = (2 * capacity + SPARE_RUNS) / emitters.max(1) as u32;
    (share.min(MAX_FRAME_RUNS) / step.count).max(MIN_STEP_RUNS)
}

/// Sets the delta of the emitter at `index`, which is one of `count`.
fn set_delta(deltas: &mut Vec<PackedDelta>, count: usize, index: usize, delta: PoseDelta) {
    deltas.resize(count + 1, PoseDelta::NONE.pack());
    deltas[index + 1] = delta.pack();
}
