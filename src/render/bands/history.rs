//! The trails of one system. `recording.rs` extends them, and `trail_bands.rs` draws them.

use super::matching::Matching;
use super::point_store::PointStore;
use super::trail::Trail;
use crate::sim::space::OwnSpace;
use crate::{Error, check};
use glam::Vec3;

#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    pub seconds: f32,
    pub segments: usize,
    pub limit: Option<usize>,
    /// The space that the points are in.
    pub space: Option<OwnSpace>,
    pub(super) dropped_points: u64,
    pub(super) dropped_waypoints: u64,
    pub(super) now: f64,
    /// The serial of the last step that was recorded.
    pub(super) serial: u64,
    /// In order of creation, which is the order of drawing.
    pub(super) trails: Vec<Trail>,
    pub(super) store: PointStore,
    pub(super) matching: Matching,
}

impl History {
    pub const MAX_SEGMENTS: usize = 1024;

    pub fn new(seconds: f32) -> Self {
        Self { seconds, segments: 16, ..Self::default() }
    }

    /// Samples need about `segments` points, and corners can have as many again.
    pub(super) const fn max_points(segments: usize) -> usize {
        2 * segments + 4
    }

    pub fn check(&self) -> Result<(), Error> {
        check::positive("a trail's seconds", self.seconds)?;
        check::positive("a trail's segments", self.segments as f32)?;
        check::at_most("a trail's segments", self.segments, Self::MAX_SEGMENTS)
    }

    pub fn len(&self) -> usize {
        self.trails.len()
    }

    pub fn dropped_points(&self) -> u64 {
        self.dropped_points + self.dropped_waypoints
    }

    pub fn clear(&mut self) {
        self.remove(|_| true);
    }

    /// Removes some trails, and returns how many points they had.
    pub(super) fn remove(&mut self, mut is_removed: impl FnMut(&Trail) -> bool) -> usize {
        let removed = self.trails.extract_if(.., |trail| is_removed(trail));
        removed.inspect(|trail| trail.free(&mut self.store)).map(|trail| trail.len()).sum()
    }

    pub fn shift_origin(&mut self, origin: Vec3) {
        match &mut self.space {
            Some(OwnSpace(pose)) => pose.position -= origin,
            None => self.trails.iter_mut().for_each(|trail| trail.shift_origin(&mut self.store, origin)),
        }
    }

    /// Removes the oldest trails of dead particles first, and then the newest trails of living ones.
    pub(super) fn keep_at_most(&mut self, limit: usize) {
        let mut excess = self.trails.len().saturating_sub(limit);
        if excess == 0 {
            return;
        }
        let of_dead = self.remove(|trail| {
            let is_removed = excess > 0 && trail.head.is_none();
            excess -= usize::from(is_removed);
            is_removed
        });
        let mut indices = 0..;
        let of_living = self.remove(|_| indices.next() >= Some(limit));
        self.dropped_points += (of_dead + of_living) as u64;
    }
}
