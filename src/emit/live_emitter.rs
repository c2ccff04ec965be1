//! An emitter that has been added to a system: its clock, its path and its life cycle.

use super::birth_run::{BirthRun, Tint};
use super::density::Density;
use super::path::{Path, StepTime};
use super::pose_delta::PoseDelta;
use super::world_pose::WorldPose;
use super::{Emitter, Pose, Schedule, State};
use crate::{Error, check};
use bytemuck::Zeroable;
use glam::Vec3;
use std::collections::VecDeque;
use std::sync::Arc;

/// How many of an emitter's latest jumps break its ribbon.
const MAX_GAPS: usize = 256;

/// A smaller time scale counts as 0, because rates are divided by its square.
const MIN_TIME_SCALE: f32 = 1e-6;

#[derive(Clone, Debug)]
// The fields from `state` to the flags of `path` fill one cache line, and a step without births reads no others.
// See the `targets` benchmark.
#[repr(C, align(64))]
pub(crate) struct LiveEmitter {
    /// A run at its pose, which its births copy while it is at rest. A `count` of 0 means that it is out of date.
    pub(super) run_at_rest: BirthRun,
    /// Never `Paused`, because resuming must return to the state before the pause.
    pub(super) state: State,
    pub(crate) paused: bool,
    pub(super) local: bool,
    pub(crate) remove_when_finished: bool,
    /// The product of `throttle` and `density`.
    pub(super) rate_factor: f32,
    pub(super) time_scale: f32,
    /// Its births per second if they never change or end, and otherwise NaN.
    pub(super) steady_rate: f32,
    /// A copy of the delay of `emitter`.
    pub(super) delay: f32,
    /// How many births it has had since its seed was set.
    pub(super) seed_births: u32,
    /// The seconds since it was activated.
    pub(super) clock: f64,
    /// The fraction of a birth that is left over from earlier steps.
    pub(super) birth_fraction: f64,
    /// The serial of the last step in which it may have spawned.
    pub(super) last_played: u64,
    pub(super) path: Path,
    pub(super) emitter: Emitter,
    pub(super) throttle: f32,
    pub(super) density: Density,
    /// The fraction of a birth that is left over from thinning its pulses.
    pub(super) pulse_fraction: f32,
    /// The time of its system when it last became dormant.
    pub(super) dormant_since: f64,
    /// The `template` of its runs.
    pub(super) template: u32,
    /// The value of `clock` at the schedule's last birth.
    pub(super) last_birth: f64,
    /// For a local emitter, the pose that its particles are at.
    pub(super) attached: WorldPose,
    /// The `Id` of the first birth after each jump, oldest first.
    pub(super) gaps: VecDeque<u32>,
    /// How often it has taken its local particles along in a jump.
    pub(crate) local_jumps: u32,
    /// Zero once it is removed. Its index is not reused while particles still have it as their `Owner`.
    pub(super) serial: u64,
}

/// How an emitter gets to a new pose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Move {
    AlongPath,
    Teleport,
    /// It teleports, unless the pose is the one that it has already.
    WhileStopped,
}

pub(crate) fn checked_time_scale(scale: f32) -> Result<f32, Error> {
    check::non_negative("the time scale", scale)?;
    Ok(clamp_time_scale(scale))
}

pub(super) fn clamp_time_scale(scale: f32) -> f32 {
    if scale < MIN_TIME_SCALE { 0.0 } else { scale }
}

impl LiveEmitter {
    pub(super) fn new(
        emitter: Emitter,
        parent: Option<Pose>,
        velocity: Option<Vec3>,
        local: bool,
        serial: u64,
    ) -> Self {
        let pose = WorldPose::new(emitter.pose, parent);
        let mut live = Self {
            run_at_rest: BirthRun::zeroed(),
            state: if emitter.idle { State::Idle } else { State::Playing },
            paused: false,
            local,
            remove_when_finished: false,
            rate_factor: 1.0,
            throttle: 1.0,
            density: Some(1.0),
            pulse_fraction: 0.0,
            dormant_since: 0.0,
            time_scale: 1.0,
            steady_rate: f32::NAN,
            delay: emitter.delay,
            seed_births: 0,
            template: 0,
            clock: 0.0,
            birth_fraction: 0.0,
            last_birth: 0.0,
            last_played: 0,
            path: Path::new(pose, velocity),
            attached: pose,
            gaps: VecDeque::new(),
            local_jumps: 0,
            serial,
            emitter,
        };
        live.set_schedule(live.emitter.schedule.clone());
        live
    }

    /// An emitter with the same settings that has not played yet.
    pub(super) fn fresh_copy(&self, parent: Option<Pose>, serial: u64) -> Self {
        let Self { throttle, time_scale, template, .. } = *self;
        let new = Self::new(self.emitter.clone(), parent, None, self.local, serial);
        Self { throttle, rate_factor: throttle, time_scale, template, ..new }
    }

    /// Becomes a new copy of `pattern`, and keeps its own memory.
    pub(super) fn renew(&mut self, pattern: &Self, parent: Pose) {
        self.gaps.clear();
        *self = Self { gaps: std::mem::take(&mut self.gaps), ..pattern.fresh_copy(Some(parent), pattern.serial) };
    }

    /// Leaves a step nothing to do for it.
    pub(super) fn put_away(&mut self) {
        self.state = State::Idle;
        self.paused = false;
        self.time_scale = 1.0;
        self.path.is_active = false;
    }

    /// Takes the running state of `old`, and keeps its own description and values.
    pub(super) fn adopt(&mut self, old: &Self, parent: Option<Pose>, now: f64) {
        let Self { local, steady_rate, delay, template, last_birth, .. } = *self;
        *self = Self { local, steady_rate, delay, template, last_birth, emitter: self.emitter.clone(), ..old.clone() };
        self.forget_run();
        if !old.local {
            self.attached = self.path.current;
        }
        self.set_target(None, parent, Move::WhileStopped, now);
    }

    pub(crate) fn state(&self) -> State {
        if self.paused && matches!(self.state, State::Playing | State::Draining) { State::Paused } else { self.state }
    }

    pub(crate) fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    pub(crate) fn set_throttle(&mut self, throttle: f32) {
        self.throttle = throttle;
        self.rate_factor = throttle * self.density.unwrap_or(0.0);
    }

    pub(super) fn set_density(&mut self, density: Density) {
        self.density = density;
        self.set_throttle(self.throttle);
    }

    pub(crate) fn set_tint(&mut self, tint: Tint) {
        self.emitter.tint = tint;
        self.forget_run();
    }

    /// Is called whenever its pose, tint, seed or template changes.
    #[inline]
    pub(super) fn forget_run(&mut self) {
        self.run_at_rest.count = 0;
    }

    /// `scale` is from [`checked_time_scale`].
    pub(crate) fn set_time_scale(&mut self, scale: f32) {
        self.time_scale = scale;
    }

    /// How fast its time runs against that of its system, in a step of `dt` seconds. It is 0 in a pause.
    #[inline]
    pub(crate) fn pace(&self, dt: f32) -> f32 {
        match self.time_scale {
            _ if self.paused => 0.0,
            scale if scale > 1.0 => scale.min(check::LARGEST / dt),
            scale => scale,
        }
    }

    fn is_stopped(&self) -> bool {
        self.paused || self.time_scale == 0.0
    }

    pub(crate) fn reseed(&mut self, seed: u32) {
        self.emitter.seed = seed;
        self.forget_run();
        self.seed_births = 0;
    }

    pub(crate) fn set_schedule(&mut self, schedule: Arc<dyn Schedule>) {
        let Emitter { delay, duration, loops, .. } = self.emitter;
        let last_loop = f64::from(delay) + duration.map_or(0.0, |duration| (loops - 1.0) * f64::from(duration));
        self.last_birth = schedule.end().map_or(f64::INFINITY, |end| last_loop + end);
        self.steady_rate = schedule.steady_rate().filter(|_| duration.is_none()).unwrap_or(f32::NAN);
        self.emitter.schedule = schedule;
    }

    pub(crate) fn activate(&mut self) {
        self.paused = false;
        if self.state != State::Playing {
            self.rewind();
        }
    }

    /// Plays from the start of the schedule, and repeats the particles of its own seed.
    pub(crate) fn restart(&mut self) {
        self.rewind();
        self.seed_births = 0;
        self.path.travel = 0.0;
    }

    /// Plays from the start of the schedule.
    fn rewind(&mut self) {
        self.state = State::Playing;
        self.paused = false;
        self.path.teleport();
        self.clock = 0.0;
        self.birth_fraction = 0.0;
        self.pulse_fraction = 0.0;
    }

    pub(crate) fn deactivate(&mut self) {
        self.paused = false;
        if self.state == State::Playing {
            self.state = State::Draining;
        }
    }

    /// Sets the pose to move to. `pose` is its own new pose, if it has one, and `parent` is that of the system.
    pub(super) fn set_target(&mut self, pose: Option<Pose>, parent: Option<Pose>, how: Move, now: f64) {
        self.emitter.pose = pose.unwrap_or(self.emitter.pose);
        let stopped = self.is_stopped() || how == Move::WhileStopped;
        self.path.set_target(WorldPose::new(self.emitter.pose, parent), stopped, now);
        if how == Move::Teleport {
            self.path.teleport();
        }
    }

    /// Whether it remembers any jump.
    #[cfg(feature = "render")]
    pub(crate) fn has_jumps(&self) -> bool {
        !self.gaps.is_empty()
    }

    /// How many of its latest jumps came before the birth of the particle with this `Id`.
    #[cfg(feature = "render")]
    pub(crate) fn jumps_before(&self, id: u32) -> usize {
        self.gaps.partition_point(|&first_id| id.wrapping_sub(first_id).cast_signed() >= 0)
    }

    pub(super) fn shift_origin(&mut self, origin: Vec3) {
        self.path.shift_origin(origin);
        self.attached.position -= origin;
        self.forget_run();
    }

    /// Does the part of a move that takes no time. Returns the change of pose for its local particles, if there is one.
    ///
    /// If time is `stopped`, every move is a jump. `next_id` is the `Id` of the next birth, if it can have a ribbon.
    pub(super) fn move_at_once(&mut self, stopped: bool, now: f64, next_id: Option<u32>) -> Option<PoseDelta> {
        self.forget_run();
        if self.path.begin_frame(stopped || self.is_stopped()) {
            let has_moved = self.path.jump(now);
            if self.local {
                self.local_jumps = self.local_jumps.wrapping_add(has_moved.into());
            // An emitter that starts again may have moved while it was not playing.
            } else if has_moved || self.clock == 0.0 {
                next_id.into_iter().for_each(|next_id| self.add_gap(next_id));
            }
        }
        let target = self.path.target;
        (self.local && self.attached != target)
            .then(|| PoseDelta::between(&std::mem::replace(&mut self.attached, target), &target))
    }

    /// Moves to where it is at the end of a step. Returns the pose that it had before.
    pub(super) fn advance(&mut self, step: &StepTime, frame_end: f64) -> WorldPose {
        self.forget_run();
        self.path.advance(step, frame_end)
    }

    fn add_gap(&mut self, next_id: u32) {
        if self.last_played != 0 && self.gaps.back() != Some(&next_id) {
            self.gaps.drain(..self.gaps.len().saturating_sub(MAX_GAPS - 1));
            self.gaps.push_back(next_id);
        }
    }
}
