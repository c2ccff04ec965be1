//! One emitter at work: its clock, its path and its births.

use super::run::Run;
use super::{Emitter, Pose, Schedule, Span, State};
use glam::Vec4;
use std::sync::Arc;

/// The most loops of one emitter that a step plays. A longer step skips the oldest.
const MAX_LOOPS: f64 = 128.0;

/// The most births that one span counts. An `f64` still holds their fraction.
const MAX_FLOW: f64 = 1e15;

/// Forgives the rounding of `dt`, so that ten steps of 0.01 s at 100 a second give ten births.
const ALMOST: f64 = 1e-6;

#[derive(Clone, Debug)]
#[repr(C)] // What every step reads comes first, so that thousands of emitters cost few cache lines.
pub(crate) struct Slot {
    /// Never `Paused`: pausing must remember what it interrupted.
    pub(super) state: State,
    pub(super) paused: bool,
    /// Whether `target` differs from `world`.
    pub(super) moved: bool,
    /// Whether the next step's births skip the path to `target`.
    broken: bool,
    pub(super) local: bool,
    pub(crate) self_removing: bool,
    pub(crate) throttle: f32,
    clock: f64,
    owed: f64,
    /// The clock's reading at the schedule's last birth.
    last_birth: f64,
    /// The last step in which it may have given birth.
    pub(super) last_played: u64,
    pub(super) emitter: Emitter,
    /// Its world pose at the end of the last step.
    pub(super) world: Pose,
    pub(super) target: Pose,
    /// Zero once it is removed, though the slot is not reused while particles name it.
    pub(super) serial: u64,
}

/// What the emitters share in a step.
pub(super) struct Outlet<'a> {
    pub dt: f32,
    pub salt: u32,
    pub capacity: u32,
    pub revives: bool,
    pub runs: &'a mut Vec<Run>,
    pub homes: &'a mut [Run],
    pub pulses: &'a mut Vec<(f64, u32)>,
    pub dropped: &'a mut u64,
}

impl Slot {
    pub(super) fn new(emitter: Emitter, parent: Option<Pose>, local: bool, serial: u64) -> Self {
        let world = emitter.pose.within(parent);
        let mut slot = Self {
            state: if emitter.idle { State::Idle } else { State::Playing },
            paused: false,
            moved: false,
            broken: true,
            local,
            self_removing: false,
            throttle: 1.0,
            clock: 0.0,
            owed: 0.0,
            last_birth: 0.0,
            last_played: 0,
            world,
            target: world,
            serial,
            emitter,
        };
        slot.set_schedule(slot.emitter.schedule.clone());
        slot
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

    pub(crate) fn rewind(&mut self) {
        (self.state, self.paused, self.broken, self.clock, self.owed) = (State::Playing, false, true, 0.0, 0.0);
    }

    pub(crate) fn deactivate(&mut self) {
        self.paused = false;
        if self.state == State::Playing {
            self.state = State::Draining;
        }
    }

    pub(crate) fn aim(&mut self, pose: Option<Pose>, parent: Option<Pose>, teleport: bool) {
        self.emitter.pose = pose.unwrap_or(self.emitter.pose);
        self.target = self.emitter.pose.within(parent);
        self.moved = self.target != self.world;
        self.broken |= teleport;
    }

    pub(crate) fn skip_path(&mut self) {
        self.broken |= self.moved;
    }

    /// Moves along `share` of the way that is left to the target, and returns where it was.
    pub(super) fn travel(&mut self, share: f32) -> Pose {
        self.moved = share < 1.0 && !self.broken;
        let reached = if self.moved { self.world.lerp(self.target, share) } else { self.target };
        std::mem::replace(&mut self.world, reached)
    }

    /// Plays one step, in which it came from `from` if it moved.
    #[inline]
    pub(super) fn play(&mut self, owner: u32, from: Option<&Pose>, outlet: &mut Outlet<'_>) {
        let from = from.filter(|_| !self.broken);
        self.broken = false;
        if self.state != State::Playing {
            return;
        }
        if self.paused {
            // Its particles may die all the same, and it is still where they go.
            if outlet.revives {
                outlet.homes[owner as usize] = self.home(owner, None, outlet.dt);
            }
            return;
        }
        let delay = f64::from(self.emitter.delay);
        let start = self.clock - delay;
        self.clock += f64::from(outlet.dt);
        let end = self.clock - delay;

        let mut over = !outlet.revives && self.clock > self.last_birth;
        if let Some(period) = self.emitter.duration.map(f64::from) {
            over |= end >= period * self.emitter.loops;
            // One loop more on either side, in case the division rounds the other way than the product below.
            let last = ((end / period).floor() + 1.0).min(self.emitter.loops - 1.0);
            let first = ((start / period).floor() - 1.0).max(last - MAX_LOOPS).max(0.0);
            for index in 0..(last - first + 1.0).min(MAX_LOOPS + 1.0) as u32 {
                let offset = (first + f64::from(index)) * period;
                self.play_span(start - offset, end - offset, period, owner, from, outlet);
            }
        } else {
            self.play_span(start, end, f64::INFINITY, owner, from, outlet);
        }
        if over {
            self.state = State::Draining;
        } else if outlet.revives {
            outlet.homes[owner as usize] = self.home(owner, from, outlet.dt);
        }
    }

    /// Plays what lies in `0..period` of a step that lasts from `start` to `end`, in one loop's time.
    #[inline(always)]
    fn play_span(&mut self, start: f64, end: f64, period: f64, owner: u32, from: Option<&Pose>, out: &mut Outlet<'_>) {
        let time = start.max(0.0)..end.min(period);
        if time.is_empty() {
            return;
        }
        let (seconds, after) = (time.end - time.start, end - time.end);
        let pace = |from: &Pose| f64::from(from.position.distance(self.world.position)) / f64::from(out.dt);
        let distance = from.map_or(0.0, |from| pace(from) * seconds);
        out.salt = out.salt.wrapping_add(0x9e37_79b9);
        let mut span = Span { time, distance, salt: out.salt, flow: 0.0, pulses: out.pulses };
        self.emitter.schedule.births(&mut span);

        let flow = (span.flow.min(MAX_FLOW) * f64::from(self.throttle)).min(MAX_FLOW);
        self.owed += flow;
        if self.owed + ALMOST >= 1.0 {
            let count = (self.owed + ALMOST) as i64;
            self.owed -= count as f64;
            let interval = seconds / flow.max(ALMOST);
            let lived = after + (self.owed * interval).clamp(0.0, seconds);
            self.bear(count as u64, lived, interval.min(seconds), owner, from, out);
        }
        if !out.pulses.is_empty() {
            for index in 0..out.pulses.len() {
                let (time, count) = out.pulses[index];
                self.bear(count.into(), end - time, 0.0, owner, from, out);
            }
            out.pulses.clear();
        }
    }

    #[inline(always)]
    fn bear(&self, count: u64, lived: f64, interval: f64, owner: u32, from: Option<&Pose>, out: &mut Outlet<'_>) {
        let kept = count.min(out.capacity.into());
        *out.dropped = out.dropped.saturating_add(count - kept);
        let home = self.home(owner, from, out.dt);
        out.runs.push(Run { count: kept as u32, lived: lived as f32, interval: interval as f32, ..home });
    }

    /// One birth, on the path that it took in a step of `dt` seconds.
    #[inline]
    fn home(&self, owner: u32, from: Option<&Pose>, dt: f32) -> Run {
        let mut run = Run { count: 1, owner, ..Run::at(self.world, self.emitter.tint) };
        // In local space the path is no part of the particles' world.
        if let Some(from) = from.filter(|_| !self.local) {
            let (now, then, pace) = (Vec4::from(self.world.rotation), Vec4::from(from.rotation), dt.max(1e-9).recip());
            run.velocity = (self.world.position - from.position) * pace;
            (run.sweep, run.turn) = (-run.velocity, ((then * now.dot(then).signum() - now) * pace).to_array());
        }
        run
    }
}
