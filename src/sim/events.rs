//! Collecting the events of a frame, for the game, for links and for trails.

use super::event::Event;
use super::waypoints::Waypoints;
use crate::affect::EventKind;
use crate::{Error, check};

const MAX_EVENTS: usize = 1 << 24;

/// The events of one frame.
pub(crate) struct Events<P> {
    pub list: Vec<Event<P>>,
    /// One bit for each kind that is reported.
    pub reported_kinds: u32,
    pub lost: u64,
    pub waypoints: Waypoints<P>,
    /// The length up to which the list takes any kind. Its memory is reserved.
    limit: usize,
    /// How many of each kind it takes for links, even past `limit`. These two are indexed by the kind's bit.
    link_limits: [u32; EventKind::COUNT],
    counts: [u32; EventKind::COUNT],
}

impl<P> Events<P> {
    /// `may_have_trails` says whether the layout allows trails. `capacity` is that of the system.
    pub fn new(may_have_trails: bool, capacity: usize) -> Self {
        Self {
            list: Vec::new(),
            reported_kinds: 0,
            lost: 0,
            waypoints: Waypoints::new(may_have_trails, capacity),
            limit: 0,
            link_limits: [0; EventKind::COUNT],
            counts: [0; EventKind::COUNT],
        }
    }

    /// Takes the settings and the count of lost events from `other`.
    pub fn copy_settings(&mut self, other: &Self) -> Result<(), Error> {
        self.listen([], other.limit)?;
        self.reported_kinds = other.reported_kinds;
        self.lost = other.lost;
        self.waypoints.copy_settings(&other.waypoints);
        Ok(())
    }

    /// Listens for the kinds that `other` does, with `times` its limit.
    pub fn listen_like(&mut self, other: &Self, times: usize) -> Result<(), Error> {
        self.reported_kinds = other.reported_kinds;
        self.listen([], other.limit.saturating_mul(times).min(MAX_EVENTS))
    }

    /// One bit for each kind that has to be recorded.
    pub fn kinds(&self) -> u32 {
        self.reported_kinds | self.waypoints.kinds()
    }

    pub fn listen(&mut self, kinds: impl IntoIterator<Item = EventKind>, limit: usize) -> Result<(), Error> {
        check::at_most("the number of events in a frame", limit, MAX_EVENTS)?;
        let kinds = kinds.into_iter().try_fold(0, |bits, kind| {
            if let EventKind::User(number) = kind {
                check::at_most("the number of a user's event", number.into(), usize::from(EventKind::USER_KINDS) - 1)?;
            }
            Ok(bits | kind.bit())
        })?;
        let limit = self.limit.max(limit);
        let more = limit.saturating_sub(self.list.len());
        self.list.try_reserve_exact(more).map_err(|_| Error::OutOfMemory { capacity: limit })?;
        self.limit = limit;
        self.reported_kinds |= kinds;
        Ok(())
    }

    /// Takes at least `limit` events of a kind that has been checked. The list grows as they come.
    pub fn listen_for_link(&mut self, kind: EventKind, limit: usize) {
        self.reported_kinds |= kind.bit();
        let own = &mut self.link_limits[kind.bit().trailing_zeros() as usize];
        *own = (*own).max(limit as u32);
    }

    /// `capacity` is that of the system.
    pub fn begin_frame(&mut self, capacity: usize) {
        self.list.clear();
        self.counts = [0; EventKind::COUNT];
        self.waypoints.begin_frame(capacity);
    }

    /// Records an event for each bit of `raised` whose kind is needed.
    pub fn record(&mut self, raised: u32, event: impl Fn(EventKind) -> Event<P>) {
        let mut bits = raised & self.kinds();
        while bits != 0 {
            let index = bits.trailing_zeros();
            let event = || event(EventKind::from_bit_index(index));
            if self.reported_kinds >> index & 1 != 0 {
                self.report(index as usize, event);
            }
            if self.waypoints.kinds() >> index & 1 != 0 {
                self.waypoints.push(event);
            }
            bits &= bits - 1;
        }
    }

    fn report(&mut self, kind: usize, event: impl FnOnce() -> Event<P>) {
        let is_wanted = self.list.len() < self.limit || self.counts[kind] < self.link_limits[kind];
        if is_wanted && self.list.try_reserve(1).is_ok() {
            self.list.push(event());
            self.counts[kind] += 1;
        } else {
            self.lost += 1;
        }
    }
}
