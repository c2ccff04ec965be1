//! The recorded points of one trail.
//!
//! From the oldest to the newest, they are a list of its own in a `PointStore`, some shared samples, and its death.

use super::frame_samples::RowSamples;
use super::point_store::{PointId, PointKind, PointStore, Stamp};
use super::sample::{self, Sample, copy_look};
use glam::Vec3;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Trail {
    /// The particle that the trail follows, or `None` after that particle dies.
    pub head: Option<Head>,
    pub owner: u32,
    /// How often that emitter had jumped with its particles, when the trail last looked.
    pub local_jumps: u32,
    /// Whether the particle has jumped since the newest point.
    pub has_jumped: bool,
    /// The time and place of a bounce that a fixed step has simulated, but that is not drawn yet.
    pub next_corner: Option<(f64, Vec3)>,
    /// The samples that follow its own points.
    pub shared: Option<RowSamples>,
    /// The point that follows those samples.
    pub death: Option<PointId>,
    len: u32,
    oldest: PointId,
    newest: PointId,
    /// The time of the point before the newest, if there is one.
    time_before_newest: f64,
}

/// A particle as it was in the last frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Head {
    pub id: u32,
    /// While the trail shares samples, `KnownRows` has the age instead.
    pub age: f32,
}

/// How closely the points of a trail follow one another.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spacing {
    /// The seconds between two samples.
    pub interval: f64,
    pub max_points: usize,
}

impl Trail {
    pub fn new(owner: u32, local_jumps: u32) -> Self {
        Self { owner, local_jumps, ..Self::default() }
    }

    /// How many points of its own it has.
    pub fn own_len(&self) -> usize {
        self.len as usize
    }

    pub fn has_faded(&self) -> bool {
        self.len == 0
    }

    /// The newest of its own points.
    pub fn newest(&self) -> Option<PointId> {
        (self.len > 0).then_some(self.newest)
    }

    /// The oldest of its own points. It must not have faded.
    pub fn oldest(&self) -> PointId {
        self.oldest
    }

    /// The time of the newest point of a dead particle's trail.
    pub fn end_time(&self, store: &PointStore) -> f64 {
        store.stamp(self.death.unwrap_or(self.newest)).time
    }

    /// Its own points, oldest first.
    fn ids<'a>(&self, store: &'a PointStore) -> impl Iterator<Item = PointId> + use<'a> {
        let mut next = self.oldest;
        (0..self.len).map(move |_| {
            let id = next;
            next = store.stamp(id).next;
            id
        })
    }

    /// Calls `change` for each point that is not shared, oldest first.
    pub fn change_each(&self, store: &mut PointStore, mut change: impl FnMut(&mut PointStore, PointId)) {
        let mut id = self.oldest;
        for index in 0..self.len {
            // The newest point is not read, since freeing it would then miss the cache.
            if index > 0 {
                id = store.stamp(id).next;
            }
            change(store, id);
        }
        self.death.into_iter().for_each(|id| change(store, id));
    }

    /// Makes every point younger, which is how the trail follows the pauses and the time scale of its emitter.
    ///
    /// It must share no samples.
    pub fn delay(&mut self, store: &mut PointStore, seconds: f64) {
        self.change_each(store, |store, id| store.stamp_mut(id).time += seconds);
        self.time_before_newest += seconds;
        self.next_corner.iter_mut().for_each(|(time, _)| *time += seconds);
    }

    /// Adds a point. It replaces the newest one, if that is a sample too soon after the one before it.
    ///
    /// Returns whether a point that was needed had to be dropped.
    pub fn push(
        &mut self,
        store: &mut PointStore,
        time: f64,
        kind: PointKind,
        point: &Sample,
        spacing: Spacing,
    ) -> bool {
        let mut stamp = Stamp { time, next: 0, kind, after_gap: std::mem::take(&mut self.has_jumped) };
        let mut is_dropped = self.own_len() >= spacing.max_points;
        let mut replaces = false;
        if self.len > 0 {
            let newest = store.stamp(self.newest);
            stamp.time = newest.time.max(time);
            let is_repeat = newest.kind == PointKind::Sample && newest.time == stamp.time;
            if self.len == 1 && newest.kind == PointKind::Birth {
                copy_look(store.point_mut(self.newest), point);
            } else if self.len > 1 && !stamp.after_gap && !newest.after_gap {
                let is_close = newest.time - self.time_before_newest < spacing.interval;
                let is_early = is_close && newest.kind == PointKind::Sample;
                // A full trail drops a corner, and not its oldest point, so that it keeps its length.
                replaces = is_early || is_repeat || (is_close && is_dropped);
                is_dropped &= !is_early;
            } else if is_repeat && !stamp.after_gap {
                stamp.after_gap = newest.after_gap;
                is_dropped = false;
                replaces = true;
            }
        }
        if !replaces {
            self.add_newest(store);
        }
        store.set(self.newest, stamp, point);
        while self.own_len() > spacing.max_points {
            self.drop_oldest(store);
        }
        is_dropped
    }

    /// The caller sets the new point.
    #[inline]
    fn add_newest(&mut self, store: &mut PointStore) {
        let id = store.allocate();
        if self.len == 0 {
            self.oldest = id;
        } else {
            store.stamp_mut(self.newest).next = id;
            self.time_before_newest = store.stamp(self.newest).time;
        }
        self.newest = id;
        self.len += 1;
    }

    #[inline]
    fn drop_oldest(&mut self, store: &mut PointStore) {
        store.free(self.oldest);
        self.oldest = store.stamp(self.oldest).next;
        self.len -= 1;
    }

    /// Drops those of its own points that no segment newer than `cutoff` needs, except the newest.
    pub fn drop_expired(&mut self, store: &mut PointStore, cutoff: f64) {
        while self.len > 1 && store.stamp(store.stamp(self.oldest).next).time <= cutoff {
            self.drop_oldest(store);
        }
    }

    /// Gives its points back. Call this for every trail that is removed.
    pub fn free(&mut self, store: &mut PointStore) {
        self.change_each(store, PointStore::free);
        *self = Self::default();
    }

    /// The same trail in another store. It must share no samples.
    pub fn copied(&self, from: &PointStore, to: &mut PointStore) -> Self {
        let mut copy = Self { len: 0, ..*self };
        for id in self.ids(from) {
            copy.add_newest(to);
            to.set(copy.newest, from.stamp(id), from.point(id));
        }
        copy
    }

    pub fn shift_origin(&mut self, store: &mut PointStore, origin: Vec3) {
        self.next_corner.iter_mut().for_each(|(_, position)| *position -= origin);
        self.change_each(store, |store, id| sample::shift_origin(store.point_mut(id), origin));
    }
}
