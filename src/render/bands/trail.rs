//! The recorded points of one trail. They are a list in a `PointStore`, from the oldest to the newest.

use super::point_store::{PointId, PointKind, PointStore, Stamp};
use crate::render::instances::format::{Attribute, Format, to_attribute, to_floats};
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
    pub age: f32,
    pub row: u32,
}

/// How closely the points of a trail follow one another.
#[derive(Clone, Copy)]
pub(super) struct Spacing {
    /// The seconds between two samples.
    pub interval: f64,
    pub max_points: usize,
}

impl Trail {
    pub fn new(owner: u32, local_jumps: u32) -> Self {
        Self { owner, local_jumps, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.len as usize
    }

    /// Its points, oldest first.
    pub fn ids<'a>(&self, store: &'a PointStore) -> impl Iterator<Item = PointId> + use<'a> {
        let mut next = self.oldest;
        (0..self.len).map(move |_| {
            let id = next;
            next = store.stamp(id).next;
            id
        })
    }

    /// Calls `change` for each point, oldest first.
    pub fn change_each(&self, store: &mut PointStore, mut change: impl FnMut(&mut PointStore, PointId)) {
        let mut id = self.oldest;
        for _ in 0..self.len {
            change(store, id);
            id = store.stamp(id).next;
        }
    }

    /// Makes every point younger, which is how the trail follows the pauses and the time scale of its emitter.
    pub fn delay(&mut self, store: &mut PointStore, seconds: f64) {
        self.change_each(store, |store, id| store.stamp_mut(id).time += seconds);
        self.time_before_newest += seconds;
        self.next_corner.iter_mut().for_each(|(time, _)| *time += seconds);
    }

    /// Adds `next_corner` with the look of `point`, if its time is not after `until`. It is dated `now` at the latest.
    ///
    /// Returns whether a point that was needed had to be dropped.
    pub fn pass_corner(
        &mut self,
        store: &mut PointStore,
        until: f64,
        now: f64,
        point: &[Attribute],
        spacing: Spacing,
    ) -> bool {
        let Some((time, position)) = self.next_corner.take_if(|(time, _)| *time <= until) else { return false };
        let corner = &mut [[0; 4]; Format::MAX_ATTRIBUTES][..point.len()];
        corner.copy_from_slice(point);
        corner[Format::POSITION] = to_attribute(position.extend(to_floats(point[Format::POSITION]).w));
        self.push(store, time.min(now), PointKind::Corner, corner, spacing)
    }

    /// Adds a point. It replaces the newest one, if that is a sample too soon after the one before it.
    ///
    /// Returns whether a point that was needed had to be dropped.
    #[inline(always)]
    pub fn push(
        &mut self,
        store: &mut PointStore,
        time: f64,
        kind: PointKind,
        point: &[Attribute],
        spacing: Spacing,
    ) -> bool {
        let mut stamp = Stamp { time, next: 0, kind, after_gap: std::mem::take(&mut self.has_jumped) };
        let mut is_dropped = self.len() >= spacing.max_points;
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
        while self.len() > spacing.max_points {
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

    /// Drops the points that no segment newer than `cutoff` needs.
    #[inline]
    pub fn drop_expired(&mut self, store: &mut PointStore, cutoff: f64) {
        while self.len > 0 {
            let segment_end = if self.len > 1 { store.stamp(self.oldest).next } else { self.oldest };
            if store.stamp(segment_end).time > cutoff {
                break;
            }
            self.drop_oldest(store);
        }
    }

    /// Gives its points back. Call this for every trail that is removed.
    pub fn free(&self, store: &mut PointStore) {
        self.change_each(store, PointStore::free);
    }

    /// The same trail in another store. Its points in `from` are freed.
    pub fn moved(self, from: &mut PointStore, to: &mut PointStore) -> Self {
        let mut moved = Self { len: 0, ..self };
        for id in self.ids(from) {
            moved.add_newest(to);
            to.set(moved.newest, from.stamp(id), from.point(id));
        }
        self.free(from);
        moved
    }

    pub fn shift_origin(&mut self, store: &mut PointStore, origin: Vec3) {
        self.next_corner.iter_mut().for_each(|(_, position)| *position -= origin);
        self.change_each(store, |store, id| {
            let position = &mut store.point_mut(id)[Format::POSITION];
            *position = to_attribute(to_floats(*position) - origin.extend(0.0));
        });
    }
}

/// Gives `to` everything of `point` except its position.
fn copy_look(to: &mut [Attribute], point: &[Attribute]) {
    let position = to[Format::POSITION];
    to.copy_from_slice(point);
    to[Format::POSITION][..3].copy_from_slice(&position[..3]);
}
