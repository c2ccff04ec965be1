//! Turning the emitters and queued bursts of a system into the plan of a step.

use super::State;
use super::admit::admit;
use super::birth_run::{BirthRun, Tint};
use super::emission::Emission;
use super::emitters::Emitters;
use super::path::StepTime;
use super::plan::Plan;
use super::pose_delta::{PackedDelta, PoseDelta};
use super::tasks::{CHUNK, Tasks};
use crate::lanes::random::mix;
use bytemuck::Zeroable;

/// The runs that looping emitters can add in a frame, beyond those that the pool could hold.
const SPARE_RUNS: u32 = 8192;

/// These two are for one emitter.
const MAX_FRAME_RUNS: u32 = 1024;
const MIN_STEP_RUNS: u32 = 4;

impl Emitters {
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
        for (index, emitter) in self.list.iter_mut().enumerate().filter(|(_, emitter)| emitter.path.is_active) {
            if let Some(delta) = emitter.move_at_once(stopped, self.frame_end, next_id) {
                set_delta(&mut self.plan.pose_deltas, count, index, delta);
            }
        }
        self.plan.runs.clear();
        self.plan.only_moves = true;
        (!self.plan.pose_deltas.is_empty()).then_some(&self.plan)
    }

    /// Makes the plan for one step.
    pub fn plan_step(&mut self, step: StepTime) -> &Plan {
        let plan = &mut self.plan;
        plan.dt = step.dt;
        plan.rest_of_frame = step.rest_of_frame();
        plan.time += f64::from(step.dt);
        plan.step = plan.step.wrapping_add(1);
        plan.serial += 1;
        plan.only_moves = false;
        plan.runs.clear();
        let emitter = |owner: u32| self.list.get((owner as usize).wrapping_sub(1));
        self.queue.take_due(&step, |owner| emitter(owner).map_or(1.0, |it| it.pace(step.dt)), &mut plan.runs);
        let bursts = plan.runs.len();
        plan.burst_births = plan.runs.iter().map(|run| run.count).sum();
        self.move_and_emit(step);
        self.dropped = self.dropped.saturating_add(admit(&mut self.plan.runs, bursts, self.capacity));
        self.plan.first_id = self.next_id;
        self.next_id = self.next_id.wrapping_add(self.plan.births());
        if self.revives {
            self.plan_rebirth_without_owner();
            self.plan_rebirth_at_anchors();
        }
        &self.plan
    }

    /// Moves each emitter along its path, and adds its births to the plan.
    fn move_and_emit(&mut self, time: StepTime) {
        let next_id = self.next_ribbon_id();
        let Plan { seed, step, serial, ref mut runs, ref mut pose_deltas, ref mut paces, ref mut rebirth_runs, .. } =
            self.plan;
        let count = self.list.len();
        pose_deltas.clear();
        paces.clear();
        rebirth_runs.clear();
        rebirth_runs.resize(if self.revives { count + 1 } else { 0 }, BirthRun::zeroed());
        let mut emission = Emission {
            step: time,
            salt: mix(seed, step),
            capacity: self.capacity,
            run_budget: run_budget(self.capacity, count, time),
            throttle: self.throttle.into(),
            has_owner: self.has_owner,
            revives: self.revives,
            runs,
            rebirth_runs,
            pulses: &mut self.pulses,
            dropped: &mut self.dropped,
        };
        // Each step starts at a different emitter, so that all of them get room in a full pool.
        let start = mix(step, seed) as usize % count.max(1);
        let mut tasks = Tasks::new();
        for first in (start..count).step_by(CHUNK).chain((0..start).step_by(CHUNK)) {
            let end = (first + CHUNK).min(if first < start { start } else { count });
            self.draining |= tasks.find(&mut self.list[first..end], &emission, serial);
            for task in tasks.iter() {
                let index = first + task.index as usize;
                let (emitter, owner) = (&mut self.list[index], index as u32 + 1);
                emission.skip_spans(task.spans_before);
                if let Some(flow) = task.flow {
                    emitter.spawn_steadily(flow, owner, &mut emission);
                    continue;
                }
                if emitter.path.is_active
                    && time.index == 0
                    && let Some(delta) = emitter.move_at_once(false, self.frame_end, next_id)
                {
                    set_delta(pose_deltas, count, index, delta);
                }
                let pace = emitter.pace(time.dt);
                if pace != 1.0 && self.has_owner {
                    paces.resize(count + 1, 1.0);
                    paces[index + 1] = pace;
                }
                let from = emitter.path.is_active.then(|| emitter.advance(&time, self.frame_end));
                if emitter.state == State::Playing {
                    emitter.last_played = serial;
                }
                emitter.play(owner, from.as_ref(), &mut emission);
                self.draining |= emitter.state == State::Draining;
            }
        }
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
