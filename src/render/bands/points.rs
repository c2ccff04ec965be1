//! The points of all the trails of a system: those of one trail in the `store`, and shared samples in the `frames`.

use super::frame_samples::{FrameSamples, RowSamples};
use super::point_store::{PointKind, PointStore, Stamp};
use super::sample::{self, MAX_WORDS, Sample, copy_look};
use super::trail::{Spacing, Trail};

#[derive(Clone, Debug, Default)]
pub(super) struct Points {
    pub store: PointStore,
    pub frames: FrameSamples,
    pub spacing: Spacing,
    /// A point from this time or before has expired.
    pub cutoff: f64,
    /// How many that were needed had no room.
    pub dropped: u64,
}

impl Points {
    /// Adds a point to a trail that shares no samples.
    pub fn push(&mut self, trail: &mut Trail, time: f64, kind: PointKind, point: &Sample) {
        trail.drop_expired(&mut self.store, self.cutoff);
        self.dropped += u64::from(trail.push(&mut self.store, time, kind, point, self.spacing));
    }

    /// Adds `next_corner` with the look of `point`, if its time is not after `until`. It is dated `now` at the latest.
    pub fn pass_corner(&mut self, trail: &mut Trail, until: f64, now: f64, point: &Sample) {
        let Some((time, position)) = trail.next_corner.take_if(|(time, _)| *time <= until) else { return };
        let corner = &mut [0; MAX_WORDS][..point.len()];
        corner.copy_from_slice(point);
        sample::set_position(corner, position);
        self.push(trail, time.min(now), PointKind::Corner, corner);
    }

    /// Extends a trail to the particle in `row` of the current frame. Returns whether it now shares that row's samples.
    pub fn follow(&mut self, trail: &mut Trail, row: usize, now: f64, may_share: bool) -> bool {
        self.unshare(trail);
        let point = &mut [0; MAX_WORDS][..self.store.stride];
        sample::copy(point, self.frames.current(row));
        self.pass_corner(trail, now, now, point);
        // The first point, and the first after a gap, must never be replaced. A shared sample can be.
        let newest = trail.newest().filter(|_| may_share && !trail.has_jumped && trail.next_corner.is_none());
        let is_earlier = |stamp: Stamp| stamp.kind != PointKind::Sample || stamp.time < now;
        let Some(newest) = newest.filter(|&id| is_earlier(self.store.stamp(id))) else {
            self.push(trail, now, PointKind::Sample, point);
            return false;
        };
        if self.store.stamp(newest).kind == PointKind::Birth {
            copy_look(self.store.point_mut(newest), point);
            self.store.stamp_mut(newest).kind = PointKind::Corner;
        }
        trail.shared = Some(RowSamples { row: row as u32, since: self.frames.current_time(), until: f64::INFINITY });
        true
    }

    /// Ends a trail at the death of its particle.
    pub fn end(&mut self, trail: &mut Trail, time: f64, point: &Sample) {
        trail.head = None;
        let Some(shared) = &mut trail.shared else { return self.push(trail, time, PointKind::Corner, point) };
        // The current frame has another particle in that row.
        shared.until = time.min(self.frames.current_time());
        let id = self.store.allocate();
        self.store.set(id, Stamp { time, kind: PointKind::Corner, ..Stamp::default() }, point);
        trail.death = Some(id);
    }

    /// Copies the samples that a trail shares into its own points.
    pub fn unshare(&mut self, trail: &mut Trail) {
        let Some(shared) = trail.shared.take() else { return };
        let Self { store, frames, spacing, cutoff, dropped } = self;
        for (time, point) in frames.samples(shared.row, frames.frames_of(shared)) {
            trail.drop_expired(store, *cutoff);
            // Replacing a sample that has been drawn changes the trail's shape, so it must leave no long segment.
            let since_newest = trail.newest().map_or(0.0, |id| time - store.stamp(id).time);
            let interval = spacing.interval.min(1.5 * spacing.interval - since_newest);
            *dropped += u64::from(trail.push(store, time, PointKind::Sample, point, Spacing { interval, ..*spacing }));
        }
        if let Some(death) = trail.death.take() {
            let time = store.stamp(death).time;
            let point = &mut [0; MAX_WORDS][..store.stride];
            sample::copy(point, store.point(death));
            store.free(death);
            self.push(trail, time, PointKind::Corner, point);
        }
    }
}
