//! The trails of one system. `recording.rs` extends them, and `visible_trails.rs` starts to draw them.

use super::matching::KnownRows;
use super::points::Points;
use super::trail::Trail;
use crate::render::instances::source::MaybeGpuTrails;
use crate::sim::space::OwnSpace;
use crate::{Error, check};
use glam::Vec3;
use rustc_hash::FxHashMap;

/// Unless a limit is set, there can be this many trails, or as many as the system's capacity.
const DEFAULT_LIMIT: usize = 1 << 18;

#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    pub seconds: f32,
    pub segments: usize,
    pub limit: Option<usize>,
    /// The space that the points are in.
    pub space: Option<OwnSpace>,
    /// If it has these, the fields below are not used.
    pub on_gpu: MaybeGpuTrails,
    /// Whether their system may use threads.
    pub(super) is_parallel: bool,
    pub(super) dropped_waypoints: u64,
    pub(in crate::render) now: f64,
    /// The serial of the last step that was recorded.
    pub(super) serial: u64,
    /// In order of creation, which is the order of drawing. One that has faded stays for a while, with no points.
    pub(super) trails: Vec<Trail>,
    pub(super) faded: usize,
    pub(super) points: Points,
    /// How often each emitter had jumped with its particles.
    pub(super) local_jumps: Vec<u32>,

    // Each trail that has points is in one of the next three, by its index. So a frame need not read them all.
    /// The trails that share the samples of a living particle.
    pub(super) known_rows: KnownRows,
    /// The other trails of living particles. They are matched by their ids.
    pub(super) unmatched: Vec<usize>,
    /// The trails of dead particles, with the time of their newest point.
    pub(super) ended: Vec<(f64, usize)>,

    // Working memory, kept from frame to frame.
    /// The index of the trail of each particle that has not been followed yet, by id.
    pub(super) unfollowed: FxHashMap<u32, usize>,
    pub(super) changed_rows: Vec<usize>,
    newly_faded: Vec<usize>,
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

    /// The most trails that are kept for a system with this capacity.
    pub fn limit_for(&self, capacity: usize) -> usize {
        self.limit.unwrap_or(DEFAULT_LIMIT.max(capacity))
    }

    pub fn check(&self) -> Result<(), Error> {
        check::positive("a trail's seconds", self.seconds)?;
        check::positive("a trail's segments", self.segments as f32)?;
        check::at_most("a trail's segments", self.segments, Self::MAX_SEGMENTS)
    }

    pub fn len(&self) -> usize {
        self.on_gpu.0.as_ref().map_or(self.trails.len() - self.faded, |trails| trails.len())
    }

    /// How far along its trail a point from `time` is: 0 at the head, and more than 1 once it has expired.
    #[inline]
    pub(super) fn along(&self, time: f64) -> f32 {
        (self.now - time) as f32 / self.seconds
    }

    #[inline]
    pub(super) fn has_expired(&self, time: f64) -> bool {
        time <= self.now - f64::from(self.seconds)
    }

    pub fn points_dropped(&self) -> u64 {
        self.on_gpu.0.as_ref().map_or(self.points.dropped + self.dropped_waypoints, |trails| trails.points_dropped())
    }

    pub fn clear(&mut self) {
        self.on_gpu.0.iter_mut().for_each(|trails| trails.clear(None));
        self.remove(|_, _| true);
        self.points.frames.clear();
    }

    /// Removes some trails, and those that have faded.
    pub(super) fn remove(&mut self, mut is_removed: impl FnMut(&mut Trail, &mut Points) -> bool) {
        self.trails.retain_mut(|trail| {
            if !trail.has_faded() && is_removed(trail, &mut self.points) {
                trail.free(&mut self.points.store);
            }
            !trail.has_faded()
        });
        self.faded = 0;
        self.index_trails();
    }

    /// Call this after changing the order of the trails, their times or what they share.
    pub(super) fn index_trails(&mut self) {
        self.known_rows.forget_trails();
        self.unmatched.clear();
        self.ended.clear();
        for (index, trail) in self.trails.iter().enumerate().filter(|(_, trail)| !trail.has_faded()) {
            match (trail.head, trail.shared) {
                (Some(_), Some(shared)) => self.known_rows.set_trail(shared.row as usize, index),
                (Some(_), None) => self.unmatched.push(index),
                (None, _) => self.ended.push((trail.end_time(&self.points.store), index)),
            }
        }
    }

    /// Brings the age of each head up to date, before trails stop sharing their samples.
    pub(super) fn note_ages(&mut self) {
        for trail in &mut self.trails {
            if let (Some(head), Some(shared)) = (&mut trail.head, trail.shared) {
                head.age = self.known_rows.age(shared.row as usize);
            }
        }
    }

    /// Frees the trails whose newest point has expired.
    pub(super) fn drop_faded(&mut self) {
        let faded = &mut self.newly_faded;
        faded.clear();
        faded.extend(self.ended.extract_if(.., |&mut (time, _)| time <= self.points.cutoff).map(|(_, index)| index));
        // In a loop of their own, the cache misses overlap.
        faded.iter().for_each(|&index| self.trails[index].free(&mut self.points.store));
        self.faded += faded.len();
        if 4 * self.faded > self.trails.len() {
            self.remove(|_, _| false);
        }
    }

    pub fn shift_origin(&mut self, origin: Vec3) {
        if let Some(OwnSpace(pose)) = &mut self.space {
            pose.position -= origin;
            return;
        }
        self.on_gpu.0.iter_mut().for_each(|trails| trails.shift_origin(origin));
        self.trails.iter_mut().for_each(|trail| trail.shift_origin(&mut self.points.store, origin));
        self.points.frames.shift_origin(origin);
    }

    /// Removes the oldest trails of dead particles first, and then the newest trails of living ones.
    pub(super) fn keep_at_most(&mut self, limit: usize) {
        let excess = self.len().saturating_sub(limit);
        if excess == 0 {
            return;
        }
        let mut dead_to_remove = excess.min(self.ended.len());
        let mut living_to_keep = limit;
        self.remove(|trail, points| {
            let is_removed = match trail.head {
                None => count_down(&mut dead_to_remove),
                Some(_) => !count_down(&mut living_to_keep),
            };
            if is_removed {
                let shared = trail.shared.map_or(0, |shared| points.frames.frames_of(shared).len());
                points.dropped += (trail.own_len() + shared + usize::from(trail.death.is_some())) as u64;
            }
            is_removed
        });
    }
}

/// Takes one from `count`, and returns whether it had one.
fn count_down(count: &mut usize) -> bool {
    std::mem::replace(count, count.saturating_sub(1)) > 0
}
