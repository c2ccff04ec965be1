//! The births of one emitter in one step.

use super::birth_run::BirthRun;
use super::density::thinned;
use super::live_emitter::LiveEmitter;
use super::path::{MIN_SECONDS, StepTime};
use super::world_pose::WorldPose;
use super::{Span, State};
use crate::lanes::random::{mix, unit};

/// The most loops of one emitter that a step plays. A longer step skips the oldest loops.
const MAX_LOOPS: u32 = 128;

/// The most loops that one emitter plays in a frame. Its steps share them.
const MAX_FRAME_LOOPS: u32 = 1024;

/// The most births that one span counts. An `f64` still holds their fraction.
const MAX_FLOW: f64 = 1e15;

/// Allows for the rounding of `dt`, so that ten steps of 0.01 s at 100 births a second give ten births.
const EPSILON: f64 = 1e-6;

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
    /// Whether pulses are born.
    pub has_pulses: bool,
    pub runs: &'a mut Vec<BirthRun>,
    pub rebirth_runs: &'a mut [BirthRun],
    /// Scratch memory for the time and the count of each pulse in a span.
    pub pulses: &'a mut Vec<(f64, u32)>,
    pub dropped: &'a mut u64,
}

/// Births that are spread evenly over some seconds.
#[derive(Clone, Copy, Default)]
pub(super) struct Flow {
    births: f64,
    seconds: f64,
}

/// The times of a [`BirthRun`], and its count before that is limited.
struct Births {
    count: u64,
    lived: f64,
    interval: f64,
}

impl Emission<'_> {
    #[inline(always)]
    fn fill_last_run(&mut self, Births { count, lived, interval }: Births, owner: u32, seed_births: u32) {
        let kept = count.min(self.capacity.into());
        *self.dropped = self.dropped.saturating_add(count - kept);
        let Some(run) = self.runs.last_mut() else { return };
        (run.count, run.lived, run.interval) = (kept as u32, lived as f32, interval as f32);
        (run.owner, run.seed_births) = (owner, seed_births);
    }

    /// Each span of a step has its own salt.
    #[inline]
    pub fn skip_spans(&mut self, count: u32) {
        self.salt = self.salt.wrapping_add(count.wrapping_mul(0x9e37_79b9));
    }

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

impl LiveEmitter {
    /// Whether it stands still, and its time is that of its system.
    #[inline(always)]
    pub(super) fn is_at_rest(&self) -> bool {
        !self.path.is_active & !self.paused & (self.time_scale == 1.0)
    }

    /// Takes a step of an emitter at rest, if all of that lies in a steady rate. [`play`](Self::play) would do the same.
    ///
    /// The caller must then spawn any whole births.
    #[inline(always)]
    pub(super) fn try_flow_steadily(&mut self, dt: f64, throttle: f64) -> Option<Flow> {
        let (start, clock) = (self.clock - f64::from(self.delay), self.clock + dt);
        let seconds = (clock - f64::from(self.delay)) - start;
        if !((self.state == State::Playing) & (self.steady_rate >= 0.0) & (start > 0.0) & (seconds > 0.0)) {
            return None;
        }
        self.clock = clock;
        Some(Flow { births: self.add_flow(f64::from(self.steady_rate) * seconds, throttle), seconds })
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
            if out.revives && self.density.is_some() {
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
        } else if out.revives && self.density.is_some() {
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
        out.skip_spans(1);
        let salt = if self.emitter.seed == 0 { out.salt } else { self.own_salt(end) };
        let mut span = Span { time, distance, salt, flow: 0.0, pulses: out.pulses };
        self.emitter.schedule.births(&mut span);

        let births = self.add_flow(span.flow, out.throttle);
        if self.has_whole_birth() {
            let births = self.take_whole_births(Flow { births, seconds }, rest_of_step);
            self.add_run(births, owner, from, out);
        }
        if !out.pulses.is_empty() {
            for index in 0..out.pulses.len() {
                let (time, count) = out.pulses[index];
                let count = thinned(count, self.density.filter(|_| out.has_pulses), &mut self.pulse_fraction);
                self.add_run(Births { count: count.into(), lived: end - time, interval: 0.0 }, owner, from, out);
            }
            out.pulses.clear();
        }
    }

    /// Adds throttled `births` to its fraction of a birth, and returns how many that was.
    #[inline(always)]
    fn add_flow(&mut self, births: f64, throttle: f64) -> f64 {
        // No value is NaN here, and `f64::min` would take several instructions to allow for that.
        let limited = |births: f64| if births < MAX_FLOW { births } else { MAX_FLOW };
        let births = limited(limited(births) * f64::from(self.rate_factor) * throttle);
        self.birth_fraction += births;
        births
    }

    #[inline(always)]
    pub(super) fn has_whole_birth(&self) -> bool {
        self.birth_fraction + EPSILON >= 1.0
    }

    /// Removes its whole births, after a span that ended `rest_of_step` seconds before the step does.
    #[inline(always)]
    fn take_whole_births(&mut self, Flow { births, seconds }: Flow, rest_of_step: f64) -> Births {
        let count = (self.birth_fraction + EPSILON) as i64;
        self.birth_fraction -= count as f64;
        let interval = seconds / births.max(EPSILON);
        let lived = rest_of_step + (self.birth_fraction * interval).clamp(0.0, seconds);
        Births { count: count as u64, lived, interval: interval.min(seconds) }
    }

    /// Ends a step that [`try_flow_steadily`](Self::try_flow_steadily) began, and that has a whole birth.
    #[inline(always)]
    pub(super) fn spawn_steadily(&mut self, flow: Flow, owner: u32, out: &mut Emission<'_>) {
        if self.run_at_rest.count == 0 {
            self.run_at_rest = self.single_birth(owner, None, &out.step);
        }
        let births = self.take_whole_births(flow, 0.0);
        self.seed_births = self.seed_births.wrapping_add(births.count as u32);
        out.runs.extend_from_slice(std::slice::from_ref(&self.run_at_rest));
        out.fill_last_run(births, owner, self.seed_births);
    }

    /// A number that depends only on its own seed and its own time. `Span::random` hashes it.
    #[inline]
    fn own_salt(&self, time_in_loop: f64) -> u32 {
        let bits = |time: f64| (time as f32).to_bits();
        self.emitter.seed ^ bits(self.clock).wrapping_mul(0x9e37_79b9) ^ bits(time_in_loop).rotate_left(16)
    }

    #[inline(always)]
    fn add_run(&mut self, births: Births, owner: u32, from: Option<&WorldPose>, out: &mut Emission<'_>) {
        self.seed_births = self.seed_births.wrapping_add(births.count as u32);
        out.runs.push(self.single_birth(owner, from, &out.step));
        out.fill_last_run(births, owner, self.seed_births);
    }

    /// A run of one birth, on the path that the emitter took in `step`.
    #[inline]
    fn single_birth(&self, owner: u32, from: Option<&WorldPose>, step: &StepTime) -> BirthRun {
        let Self { ref path, ref emitter, template, seed_births, .. } = *self;
        let (seed, min_lifetime_or_travel) = (emitter.seed, -path.travel as f32);
        // Local particles move with the emitter, so they see no path.
        let Some(from) = from.filter(|_| !self.local) else {
            let pose = if self.local { &self.attached } else { &path.current };
            let still = BirthRun::at(pose, emitter.tint);
            return BirthRun { count: 1, owner, template, seed, seed_births, min_lifetime_or_travel, ..still };
        };
        let per_second = step.dt.max(MIN_SECONDS).recip();
        let acceleration = path.velocity.acceleration;
        BirthRun {
            count: 1,
            owner,
            template,
            seed,
            seed_births,
            min_lifetime_or_travel,
            backward_velocity: (from.position - path.current.position) * per_second - acceleration * (step.dt * 0.5),
            velocity: path.velocity.before_end(step.rest_of_frame()),
            acceleration,
            ..BirthRun::turning(from, &path.current, per_second, emitter.tint)
        }
    }
}
