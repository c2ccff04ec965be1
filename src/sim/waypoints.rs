//! The points of a particle's path that lie between two frames, which its trail would otherwise miss.

use super::event::Event;
use crate::affect::EventKind;
use crate::affect::event::JUMP;
use crate::emit::plan::Plan;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Trails first read a system after its first step. Until then, this many waypoints are kept in case they are needed.
const BEFORE_FIRST_READ: usize = 64;

/// After that, there is room for a full system to be born and to die, within this range.
const LIMITS: RangeInclusive<usize> = 4096..=1 << 16;

/// A birth, a collision, a jump or a death.
pub(crate) struct Waypoint<P> {
    pub event: Event<P>,
    /// By the system's clock.
    pub time: f64,
    /// The serial of its step.
    pub serial: u64,
}

/// Only a system that has trails pays for these.
pub(crate) struct Waypoints<P> {
    list: Vec<Waypoint<P>>,
    /// How many of them have their time and serial.
    dated: usize,
    /// The most that are kept between two reads. It is 0 while nothing reads them.
    limit: usize,
    /// How many there was no room for.
    pub dropped: u64,
    was_read: AtomicBool,
    /// Whether a step has had particles.
    has_stepped: bool,
}

impl<P> Waypoints<P> {
    /// `may_have_trails` says whether the layout allows trails. `capacity` is that of the system.
    pub fn new(may_have_trails: bool, capacity: usize) -> Self {
        let limit = if may_have_trails { BEFORE_FIRST_READ } else { 0 };
        let was_read = AtomicBool::new(false);
        let list = Vec::with_capacity(limit.min(2 * capacity));
        Self { list, dated: 0, limit, dropped: 0, was_read, has_stepped: false }
    }

    /// Recording changes the order of the rows, so a replay has to record in the same frames as `other`.
    pub fn copy_settings(&mut self, other: &Self) {
        self.limit = other.limit;
        self.dropped = other.dropped;
        self.was_read = other.was_read.load(Relaxed).into();
        self.has_stepped = other.has_stepped;
    }

    /// One bit for each kind of event that it needs.
    pub fn kinds(&self) -> u32 {
        let kinds = EventKind::Birth.bit() | EventKind::Death.bit() | EventKind::Collision.bit() | JUMP;
        if self.limit > 0 { kinds } else { 0 }
    }

    /// The waypoints since some earlier read, in the order of their steps. From now on the system records them all.
    #[cfg(feature = "render")]
    pub fn read(&self) -> &[Waypoint<P>] {
        self.was_read.store(true, Relaxed);
        &self.list
    }

    /// `capacity` is that of the system.
    pub fn begin_frame(&mut self, capacity: usize) {
        if std::mem::take(self.was_read.get_mut()) {
            self.limit = (2 * capacity).clamp(*LIMITS.start(), *LIMITS.end());
            self.clear();
        } else if self.limit == BEFORE_FIRST_READ && self.has_stepped {
            self.limit = 0;
            self.clear();
        }
    }

    pub fn clear(&mut self) {
        self.list.clear();
        self.dated = 0;
    }

    pub fn push(&mut self, event: impl FnOnce() -> Event<P>) {
        if self.list.len() < self.limit && self.list.try_reserve(1).is_ok() {
            self.list.push(Waypoint { event: event(), time: 0.0, serial: 0 });
        } else {
            self.dropped += 1;
        }
    }

    /// Dates the waypoints of the step that has just run.
    pub fn end_step(&mut self, plan: &Plan) {
        for waypoint in &mut self.list[self.dated..] {
            waypoint.time = plan.time - f64::from(waypoint.event.elapsed - plan.rest_of_frame);
            waypoint.serial = plan.serial;
        }
        self.dated = self.list.len();
        self.has_stepped = true;
    }
}
