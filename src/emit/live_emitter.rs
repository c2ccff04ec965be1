//! An emitter that has been added to a system: its clock, its path and its births.

use super::birth_run::{BirthRun, Tint};
use super::path::{MIN_SECONDS, Path, StepTime};
use super::pose_delta::PoseDelta;
use super::world_pose::WorldPose;
use super::{Emitter, Pose, Schedule, Span, State};
use crate::lanes::random::{mix, unit};
use crate::{Error, check};
use glam::Vec3;
use std::collections::VecDeque;
use std::sync::Arc;

/// The most loops of one emitter that a step plays. A longer step skips the oldest loops.
const MAX_LOOPS: u32 = 128;

/// The most loops that one emitter plays in a frame. Its steps share them.
const MAX_FRAME_LOOPS: u32 = 1024;

/// How many of an emitter's latest jumps break its ribbon.
const MAX_GAPS: usize = 256;

/// The most births that one span counts. An `f64` still holds their fraction.
const MAX_FLOW: f64 = 1e15;

/// Allows for the rounding of `dt`, so that ten steps of 0.01 s at 100 births a second give ten births.
const EPSILON: f64 = 1e-6;

/// A smaller time scale counts as 0, because rates are divided by its square.
const MIN_TIME_SCALE: f32 = 1e-6;

#[derive(Clone, Debug)]
#[repr(C)] // The fields that every step reads come first, so that thousands of emitters use few cache lines.
pub(crate) struct LiveEmitter {
    /// Never `Paused`, because resuming must return to the state before the pause.
    pub(super) state: State,
    pub(crate) paused: bool,
    pub(super) local: bool,
    pub(crate) remove_when_finished: bool,
    pub(crate) throttle: f32,
    pub(super) time_scale: f32,
    /// How many births it has had since its seed was set.
    pub(super) seed_births: u32,
    /// The `template` of its runs.
    pub(super) template: u32,
    /// The seconds since it was activated.
    clock: f64,
    /// The fraction of a birth that is left over from earlier steps.
    birth_fraction: f64,
    /// The value of `clock` at the schedule's last birth.
    last_birth: f64,
    /// The serial of the last step in which it may have spawned.
    pub(super) last_played: u64,
    pub(super) emitter: Emitter,
    pub(super) path: Path,
    /// For a local emitter, the pose that its particles are at.
    attached: WorldPose,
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

/// The settings of one step, and the lists that the emitters add their births to.
pub(super) struct Emission<'a> {
    pub step: StepTime,
    pub salt: u32,
    pub capacity: u32,
    /// About the most runs that the loops of one emitter add. The oldest loops are skipped to keep to it.
    pub run_budget: u32,
    /// Multiplies the throttle of each emitter.
    pub throttle: f64,
    /// Whether the layout has the `Owner` part.
    pub has_owner: bool,
    /// Whether the death policy applies `Rebirth`.
    pub revives: bool,
    pub runs: &'a mut Vec<BirthRun>,
    pub rebirth_runs: &'a mut [BirthRun],
    /// Scratch memory for the time and the count of each pulse in a span.
    pub pulses: &'a mut Vec<(f64, u32)>,
    pub dropped: &'a mut u64,
}

impl Emission<'_> {
    /// The runs from `first` on have their ages in the emitter's time, and their rates in the system's.
    /// This puts both in the time of the particles, which is the emitter's only if they have an `Owner`.
    #[cold]
    fn match_times(&mut self, first: usize, owner: u32, pace: f32) {
        for run in self.runs[first..].iter_mut().chain(self.rebirth_runs.get_mut(owner as usize)) {
            if self.has_owner {
                run.scale_rates(pace);
            } else {
                run.lived /= pace;
                run.interval /= pace;
            }
        }
    }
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
            state: if emitter.idle { State::Idle } else { State::Playing },
            paused: false,
            local,
            remove_when_finished: false,
            throttle: 1.0,
            time_scale: 1.0,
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
    pub(super) fn anew(&self, parent: Option<Pose>, serial: u64) -> Self {
        let Self { throttle, time_scale, template, .. } = *self;
        Self { throttle, time_scale, template, ..Self::new(self.emitter.clone(), parent, None, self.local, serial) }
    }

    /// Becomes a new copy of `pattern`, and keeps its own memory.
    pub(super) fn renew(&mut self, pattern: &Self, parent: Pose) {
        self.gaps.clear();
        *self = Self { gaps: std::mem::take(&mut self.gaps), ..pattern.anew(Some(parent), pattern.serial) };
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
        let Self { local, template, last_birth, .. } = *self;
        *self = Self { local, template, last_birth, emitter: self.emitter.clone(), ..old.clone() };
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

    pub(crate) fn set_tint(&mut self, tint: Tint) {
        self.emitter.tint = tint;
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
        self.seed_births = 0;
    }

    pub(crate) fn set_schedule(&mut self, schedule: Arc<dyn Schedule>) {
        let Emitter { delay, duration, loops, .. } = self.emitter;
        let last_loop = f64::from(delay) + duration.map_or(0.0, |duration| (loops - 1.0) * f64::from(duration));
        self.last_birth = schedule.end().map_or(f64::INFINITY, |end| last_loop + end);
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
    }

    /// Plays from the start of the schedule.
    fn rewind(&mut self) {
        self.state = State::Playing;
        self.paused = false;
        self.path.teleport();
        self.clock = 0.0;
        self.birth_fraction = 0.0;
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

    /// How many of its latest jumps came before the birth of the particle with this `Id`.
    #[cfg(feature = "render")]
    pub(crate) fn jumps_before(&self, id: u32) -> usize {
        self.gaps.partition_point(|&first_id| id.wrapping_sub(first_id).cast_signed() >= 0)
    }

    pub(super) fn shift_origin(&mut self, origin: Vec3) {
        self.path.shift_origin(origin);
        self.attached.position -= origin;
    }

    /// Does the part of a move that takes no time. Returns the change of pose for its local particles, if there is one.
    ///
    /// If time is `stopped`, every move is a jump. `next_id` is the `Id` of the next birth, if it can have a ribbon.
    pub(super) fn move_at_once(&mut self, stopped: bool, now: f64, next_id: Option<u32>) -> Option<PoseDelta> {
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

    fn add_gap(&mut self, next_id: u32) {
        if self.last_played != 0 && self.gaps.back() != Some(&next_id) {
            self.gaps.drain(..self.gaps.len().saturating_sub(MAX_GAPS - 1));
            self.gaps.push_back(next_id);
        }
    }

    /// Adds the births of one step to `out`. If it moved in this step, `from` is where it started.
    #[inline]
    pub(super) fn play(&mut self, owner: u32, from: Option<&WorldPose>, out: &mut Emission<'_>) {
        if self.state != State::Playing {
            return;
        }
        let pace = self.pace(out.step.dt);
        if pace == 0.0 {
            // Its particles can still be killed, and they are then born again here.
            if out.revives {
                out.rebirth_runs[owner as usize] = self.single_birth(owner, None, &out.step);
            }
            return;
        }
        if self.emitter.random_phase && self.clock == 0.0 {
            let own = (self.emitter.seed != 0).then(|| mix(self.emitter.seed, !self.seed_births));
            self.birth_fraction = unit(own.unwrap_or(mix(out.salt, owner))).into();
        }
        let first_run = out.runs.len();
        let delay = f64::from(self.emitter.delay);
        let start = self.clock - delay;
        self.clock += f64::from(out.step.dt) * f64::from(pace);
        let end = self.clock - delay;

        let mut has_ended = !out.revives && self.clock > self.last_birth;
        if let Some(period) = self.emitter.duration.map(f64::from) {
            has_ended |= end >= period * self.emitter.loops;
            self.play_loops(start, end, period, owner, from, out);
        } else {
            self.play_span(start, end, f64::INFINITY, owner, from, out);
        }
        if has_ended {
            self.state = State::Draining;
        } else if out.revives {
            out.rebirth_runs[owner as usize] = self.single_birth(owner, from, &out.step);
        }
        if pace != 1.0 {
            out.match_times(first_run, owner, pace);
        }
    }

    /// Plays the loops that lie in a step. If there are too many, it skips to the latest.
    fn play_loops(
        &mut self,
        start: f64,
        end: f64,
        period: f64,
        owner: u32,
        from: Option<&WorldPose>,
        out: &mut Emission<'_>,
    ) {
        let max_loops = (MAX_FRAME_LOOPS / out.step.count).min(MAX_LOOPS);
        // One more loop on each side, in case the division and the product below round differently.
        let last = ((end / period).floor() + 1.0).min(self.emitter.loops - 1.0);
        let first = ((start / period).floor() - 1.0).max(last - f64::from(max_loops)).max(0.0);
        let count = ((last - first + 1.0) as u32).min(max_loops + 1);
        let mut index = 0;
        while index < count {
            let offset = (first + f64::from(index)) * period;
            let runs_before = out.runs.len();
            self.play_span(start - offset, end - offset, period, owner, from, out);
            let affordable_loops = (out.run_budget / ((out.runs.len() - runs_before) as u32).max(1)).max(1);
            index = (index + 1).max(count.saturating_sub(affordable_loops + 1));
        }
    }

    /// Plays the part of a step that lies in one loop, which lasts from 0 to `period`.
    ///
    /// `start` and `end` are the ends of the step, measured from the start of that loop.
    #[inline(always)]
    fn play_span(
        &mut self,
        start: f64,
        end: f64,
        period: f64,
        owner: u32,
        from: Option<&WorldPose>,
        out: &mut Emission<'_>,
    ) {
        let time = start.max(0.0)..end.min(period);
        if time.is_empty() {
            return;
        }
        let seconds = time.end - time.start;
        let rest_of_step = end - time.end;
        let speed = |from: &WorldPose| {
            let dt = f64::from(out.step.dt) * f64::from(self.pace(out.step.dt));
            f64::from(from.position.distance(self.path.current.position)) / dt
        };
        let distance = from.map_or(0.0, |from| speed(from) * seconds);
        out.salt = out.salt.wrapping_add(0x9e37_79b9);
        let salt = if self.emitter.seed == 0 { out.salt } else { self.own_salt(end) };
        let mut span = Span { time, distance, salt, flow: 0.0, pulses: out.pulses };
        self.emitter.schedule.births(&mut span);

        let flow = (span.flow.min(MAX_FLOW) * f64::from(self.throttle) * out.throttle).min(MAX_FLOW);
        self.birth_fraction += flow;
        if self.birth_fraction + EPSILON >= 1.0 {
            let count = (self.birth_fraction + EPSILON) as i64;
            self.birth_fraction -= count as f64;
            let interval = seconds / flow.max(EPSILON);
            let lived = rest_of_step + (self.birth_fraction * interval).clamp(0.0, seconds);
            self.add_run(count as u64, lived, interval.min(seconds), owner, from, out);
        }
        if !out.pulses.is_empty() {
            for index in 0..out.pulses.len() {
                let (time, count) = out.pulses[index];
                self.add_run(count.into(), end - time, 0.0, owner, from, out);
            }
            out.pulses.clear();
        }
    }

    /// A number that depends only on its own seed and its own time. `Span::random` hashes it.
    #[inline]
    fn own_salt(&self, time_in_loop: f64) -> u32 {
        let bits = |time: f64| (time as f32).to_bits();
        self.emitter.seed ^ bits(self.clock).wrapping_mul(0x9e37_79b9) ^ bits(time_in_loop).rotate_left(16)
    }

    #[inline(always)]
    fn add_run(
        &mut self,
        count: u64,
        lived: f64,
        interval: f64,
        owner: u32,
        from: Option<&WorldPose>,
        out: &mut Emission<'_>,
    ) {
        let kept = count.min(out.capacity.into());
        *out.dropped = out.dropped.saturating_add(count - kept);
        self.seed_births = self.seed_births.wrapping_add(count as u32);
        let birth = self.single_birth(owner, from, &out.step);
        out.runs.push(BirthRun { count: kept as u32, lived: lived as f32, interval: interval as f32, ..birth });
    }

    /// A run of one birth, on the path that the emitter took in `step`.
    #[inline]
    fn single_birth(&self, owner: u32, from: Option<&WorldPose>, step: &StepTime) -> BirthRun {
        let Self { ref path, ref emitter, template, seed_births, .. } = *self;
        let seed = emitter.seed;
        // Local particles move with the emitter, so they see no path.
        let Some(from) = from.filter(|_| !self.local) else {
            let pose = if self.local { &self.attached } else { &path.current };
            return BirthRun { count: 1, owner, template, seed, seed_births, ..BirthRun::at(pose, emitter.tint) };
        };
        let per_second = step.dt.max(MIN_SECONDS).recip();
        let acceleration = path.velocity.acceleration;
        BirthRun {
            count: 1,
            owner,
            template,
            seed,
            seed_births,
            backward_velocity: (from.position - path.current.position) * per_second - acceleration * (step.dt * 0.5),
            velocity: path.velocity.before_end(step.rest_of_frame()),
            acceleration,
            ..BirthRun::turning(from, &path.current, per_second, emitter.tint)
        }
    }
}
