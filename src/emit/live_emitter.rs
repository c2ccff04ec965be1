//! An emitter that has been added to a system: its clock, its path and its births.

use super::birth_run::BirthRun;
use super::{Emitter, Pose, Schedule, Span, State};
use glam::Vec4;
use std::sync::Arc;

/// The most loops of one emitter that a step plays. A longer step skips the oldest loops.
const MAX_LOOPS: f64 = 128.0;

/// The most births that one span counts. An `f64` still holds their fraction.
const MAX_FLOW: f64 = 1e15;

/// Allows for the rounding of `dt`, so that ten steps of 0.01 s at 100 births a second give ten births.
const EPSILON: f64 = 1e-6;

#[derive(Clone, Debug)]
#[repr(C)] // The fields that every step reads come first, so that thousands of emitters use few cache lines.
pub(crate) struct LiveEmitter {
    /// Never `Paused`, because resuming must return to the state before the pause.
    pub(super) state: State,
    pub(super) paused: bool,
    /// Whether `target` differs from `world`.
    pub(super) moved: bool,
    /// Whether it jumps to `target` in the next step, with no births along the way.
    jumps: bool,
    pub(super) local: bool,
    pub(crate) remove_when_finished: bool,
    pub(crate) throttle: f32,
    /// The seconds since it was activated.
    clock: f64,
    /// The fraction of a birth that is left over from earlier steps.
    birth_fraction: f64,
    /// The value of `clock` at the schedule's last birth.
    last_birth: f64,
    /// The serial of the last step in which it may have spawned.
    pub(super) last_played: u64,
    pub(super) emitter: Emitter,
    /// Its pose in the world at the end of the last step.
    pub(super) world: Pose,
    /// The pose in the world that the game has moved it to.
    pub(super) target: Pose,
    /// Zero once it is removed. Its index is not reused while particles still have it as their `Owner`.
    pub(super) serial: u64,
}

/// The settings of one step, and the lists that the emitters add their births to.
pub(super) struct Emission<'a> {
    pub dt: f32,
    pub salt: u32,
    pub capacity: u32,
    /// Whether the death policy applies `Rebirth`.
    pub revives: bool,
    pub runs: &'a mut Vec<BirthRun>,
    pub rebirth_runs: &'a mut [BirthRun],
    /// Scratch memory for the time and the count of each pulse in a span.
    pub pulses: &'a mut Vec<(f64, u32)>,
    pub dropped: &'a mut u64,
}

impl LiveEmitter {
    pub(super) fn new(emitter: Emitter, parent: Option<Pose>, local: bool, serial: u64) -> Self {
        let world = emitter.pose.within(parent);
        let mut live = Self {
            state: if emitter.idle { State::Idle } else { State::Playing },
            paused: false,
            moved: false,
            jumps: true,
            local,
            remove_when_finished: false,
            throttle: 1.0,
            clock: 0.0,
            birth_fraction: 0.0,
            last_birth: 0.0,
            last_played: 0,
            world,
            target: world,
            serial,
            emitter,
        };
        live.set_schedule(live.emitter.schedule.clone());
        live
    }

    pub(crate) fn state(&self) -> State {
        if self.paused && matches!(self.state, State::Playing | State::Draining) { State::Paused } else { self.state }
    }

    pub(crate) fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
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

    /// Plays from the start of the schedule.
    pub(crate) fn rewind(&mut self) {
        self.state = State::Playing;
        self.paused = false;
        self.jumps = true;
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
    pub(crate) fn set_target(&mut self, pose: Option<Pose>, parent: Option<Pose>, teleport: bool) {
        self.emitter.pose = pose.unwrap_or(self.emitter.pose);
        self.target = self.emitter.pose.within(parent);
        self.moved = self.target != self.world;
        self.jumps |= teleport;
    }

    /// Turns a move that is waiting into a teleport.
    pub(crate) fn skip_path(&mut self) {
        self.jumps |= self.moved;
    }

    /// Moves by `share` of the remaining way to the target. Returns the pose that it had before.
    pub(super) fn move_towards_target(&mut self, share: f32) -> Pose {
        self.moved = share < 1.0 && !self.jumps;
        let reached = if self.moved { self.world.lerp(self.target, share) } else { self.target };
        std::mem::replace(&mut self.world, reached)
    }

    /// Adds the births of one step to `out`. If it moved in this step, `from` is where it started.
    #[inline]
    pub(super) fn play(&mut self, owner: u32, from: Option<&Pose>, out: &mut Emission<'_>) {
        let from = from.filter(|_| !self.jumps);
        self.jumps = false;
        if self.state != State::Playing {
            return;
        }
        if self.paused {
            // Its particles can still be killed, and they are then born again here.
            if out.revives {
                out.rebirth_runs[owner as usize] = self.single_birth(owner, None, out.dt);
            }
            return;
        }
        let delay = f64::from(self.emitter.delay);
        let start = self.clock - delay;
        self.clock += f64::from(out.dt);
        let end = self.clock - delay;

        let mut has_ended = !out.revives && self.clock > self.last_birth;
        if let Some(period) = self.emitter.duration.map(f64::from) {
            has_ended |= end >= period * self.emitter.loops;
            // One more loop on each side, in case the division and the product below round differently.
            let last = ((end / period).floor() + 1.0).min(self.emitter.loops - 1.0);
            let first = ((start / period).floor() - 1.0).max(last - MAX_LOOPS).max(0.0);
            for index in 0..(last - first + 1.0).min(MAX_LOOPS + 1.0) as u32 {
                let offset = (first + f64::from(index)) * period;
                self.play_span(start - offset, end - offset, period, owner, from, out);
            }
        } else {
            self.play_span(start, end, f64::INFINITY, owner, from, out);
        }
        if has_ended {
            self.state = State::Draining;
        } else if out.revives {
            out.rebirth_runs[owner as usize] = self.single_birth(owner, from, out.dt);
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
        from: Option<&Pose>,
        out: &mut Emission<'_>,
    ) {
        let time = start.max(0.0)..end.min(period);
        if time.is_empty() {
            return;
        }
        let seconds = time.end - time.start;
        let rest_of_step = end - time.end;
        let speed = |from: &Pose| f64::from(from.position.distance(self.world.position)) / f64::from(out.dt);
        let distance = from.map_or(0.0, |from| speed(from) * seconds);
        out.salt = out.salt.wrapping_add(0x9e37_79b9);
        let mut span = Span { time, distance, salt: out.salt, flow: 0.0, pulses: out.pulses };
        self.emitter.schedule.births(&mut span);

        let flow = (span.flow.min(MAX_FLOW) * f64::from(self.throttle)).min(MAX_FLOW);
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

    #[inline(always)]
    fn add_run(&self, count: u64, lived: f64, interval: f64, owner: u32, from: Option<&Pose>, out: &mut Emission<'_>) {
        let kept = count.min(out.capacity.into());
        *out.dropped = out.dropped.saturating_add(count - kept);
        let birth = self.single_birth(owner, from, out.dt);
        out.runs.push(BirthRun { count: kept as u32, lived: lived as f32, interval: interval as f32, ..birth });
    }

    /// A run of one birth, on the path that the emitter took in a step of `dt` seconds.
    #[inline]
    fn single_birth(&self, owner: u32, from: Option<&Pose>, dt: f32) -> BirthRun {
        let mut run = BirthRun { count: 1, owner, ..BirthRun::at(self.world, self.emitter.tint) };
        // Local particles move with the emitter, so they see no path.
        if let Some(from) = from.filter(|_| !self.local) {
            let per_second = dt.max(1e-9).recip();
            run.velocity = (self.world.position - from.position) * per_second;
            run.backward_velocity = -run.velocity;
            let (now, before) = (Vec4::from(self.world.rotation), Vec4::from(from.rotation));
            run.backward_turn = ((before * now.dot(before).signum() - now) * per_second).to_array();
        }
        run
    }
}
