//! Collecting the events of a frame, for the game, for links and for trails.

use super::event::Event;
use super::waypoints::Waypoints;
use crate::affect::EventKind;
use crate::{Error, check};

const MAX_EVENTS: usize = 1 << 24;

/// Which events a frame reports, and how many.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    /// One bit for each kind that is reported.
    pub(crate) kinds: u32,
    /// The length up to which the list takes any kind.
    pub(crate) limit: usize,
    /// How many of each kind it takes for links, even past `limit`. It is indexed by the kind's bit.
    link_limits: [u32; EventKind::COUNT],
}

impl Limits {
    pub(crate) fn new(kinds: impl IntoIterator<Item = EventKind>, limit: usize) -> Result<Self, Error> {
        check::at_most("the number of events in a frame", limit, MAX_EVENTS)?;
        let kinds = kinds.into_iter().try_fold(0, |bits, kind| {
            if let EventKind::User(number) = kind {
                check::at_most("the number of a user's event", number.into(), usize::from(EventKind::USER_KINDS) - 1)?;
            }
            Ok(bits | kind.bit())
        })?;
        Ok(Self { kinds, limit, ..Self::default() })
    }

    /// The same kinds with `times` the limit, and nothing for links.
    pub(crate) fn times(self, times: usize) -> Self {
        Self { kinds: self.kinds, limit: self.limit.saturating_mul(times).min(MAX_EVENTS), ..Self::default() }
    }

    pub(crate) fn include(&mut self, other: Self) {
        self.kinds |= other.kinds;
        self.limit = self.limit.max(other.limit);
    }

    /// Takes at least `limit` events of a kind that has been checked.
    pub(crate) fn include_link(&mut self, kind: EventKind, limit: usize) {
        self.kinds |= kind.bit();
        let own = &mut self.link_limits[kind.bit().trailing_zeros() as usize];
        *own = (*own).max(limit as u32);
    }

    #[cfg(feature = "gpu")]
    pub(crate) fn bits(&self) -> impl Iterator<Item = u32> {
        (0..EventKind::COUNT).map(|index| 1 << index).filter(|bit| self.kinds & bit != 0)
    }

    #[cfg(feature = "gpu")]
    pub(crate) fn feeds_link(&self, bit: u32) -> bool {
        self.link_limits[bit.trailing_zeros() as usize] > 0
    }

    /// How many events with this bit a frame takes, after `earlier` ones of other kinds.
    #[cfg(feature = "gpu")]
    pub(crate) fn room(&self, bit: u32, earlier: usize) -> usize {
        self.limit.saturating_sub(earlier).max(self.link_limits[bit.trailing_zeros() as usize] as usize)
    }
}

/// The events of one frame.
pub(crate) struct Events<P> {
    /// Its memory is reserved up to the limit for any kind. For links it grows as they come.
    pub list: Vec<Event<P>>,
    pub limits: Limits,
    pub lost: u64,
    pub waypoints: Waypoints<P>,
    /// Indexed by the kind's bit.
    counts: [u32; EventKind::COUNT],
}

impl<P> Events<P> {
    /// `may_have_trails` says whether the layout allows trails. `capacity` is that of the system.
    pub fn new(may_have_trails: bool, capacity: usize) -> Self {
        let waypoints = Waypoints::new(may_have_trails, capacity);
        Self { list: Vec::new(), limits: Limits::default(), lost: 0, waypoints, counts: [0; EventKind::COUNT] }
    }

    /// Takes the settings and the count of lost events from `other`.
    pub fn copy_settings(&mut self, other: &Self) -> Result<(), Error> {
        self.listen(other.limits.times(1))?;
        self.lost = other.lost;
        self.waypoints.copy_settings(&other.waypoints);
        Ok(())
    }

    /// One bit for each kind that has to be recorded.
    pub fn kinds(&self) -> u32 {
        self.limits.kinds | self.waypoints.kinds()
    }

    pub fn listen(&mut self, limits: Limits) -> Result<(), Error> {
        let more = limits.limit.saturating_sub(self.list.len());
        self.list.try_reserve_exact(more).map_err(|_| Error::OutOfMemory { capacity: limits.limit })?;
        self.limits.include(limits);
        Ok(())
    }

    /// `capacity` is that of the system.
    pub fn begin_frame(&mut self, capacity: usize) {
        self.list.clear();
        self.counts = [0; EventKind::COUNT];
        self.waypoints.begin_frame(capacity);
    }

    /// Records an event for each bit of `raised` whose kind is needed.
    pub fn record(&mut self, mut bits: u32, event: impl Fn(EventKind) -> Event<P>) {
        while bits != 0 {
            let index = bits.trailing_zeros();
            let event = || event(EventKind::from_bit_index(index));
            if self.limits.kinds >> index & 1 != 0 {
                self.report(index as usize, event);
            }
            if self.waypoints.kinds() >> index & 1 != 0 {
                self.waypoints.push(event);
            }
            bits &= bits - 1;
        }
    }

    fn report(&mut self, kind: usize, event: impl FnOnce() -> Event<P>) {
        let is_wanted = self.list.len() < self.limits.limit || self.counts[kind] < self.limits.link_limits[kind];
        if is_wanted && self.list.try_reserve(1).is_ok() {
            self.list.push(event());
            self.counts[kind] += 1;
        } else {
            self.lost += 1;
        }
    }
}
