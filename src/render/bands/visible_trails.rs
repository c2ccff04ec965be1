//! Listing the trails that are in view, and the points of each that have not expired.

use super::history::History;
use super::point_store::{PointId, Stamp};
use super::points::Points;
use super::sample::{Sample, position, position_and_size};
use super::trail::Trail;
use crate::emit::group::DrawnTint;
use crate::layout::prefetch::{prefetch, prefetch_ends};
use crate::render::frustum::Frustum;
use crate::render::instances::sort::{Sorter, grow_to};
use crate::render::instances::tint::is_hidden;
use crate::render::material::style::Style;
use glam::Vec4;
use std::ops::Range;

/// So many trails go through each stage together, so that their cache misses overlap: see `benches/frame.rs`.
const GROUP: usize = 64;

/// The trails of one draw. Its memory is kept from frame to frame.
#[derive(Debug, Default)]
pub(crate) struct VisibleTrails {
    trails: Vec<VisibleTrail>,
    /// The index of the first point of each trail, and then the number of points.
    pub(super) starts: Vec<usize>,
    /// The first `used_points` are the trails' own.
    points: Vec<StoredPoint>,
    used_points: usize,
    walks: Vec<Walk>,
    keys: Vec<u64>,
    /// It holds the order in which `trails` are drawn.
    sorter: Sorter,
}

/// From its head to its tail, it has its death, its shared samples and its own points. Only the last can have expired.
#[derive(Clone, Debug)]
pub(super) struct VisibleTrail {
    pub owner: u32,
    death: Option<StoredPoint>,
    row: u32,
    frames: Range<usize>,
    /// Indices in `VisibleTrails::points`.
    own: Range<usize>,
}

pub(super) struct Point<'a> {
    pub sample: &'a Sample,
    pub along: f32,
    pub has_gap_after: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct StoredPoint {
    id: PointId,
    along: f32,
    has_gap_after: bool,
}

/// The rest of a trail's own list.
#[derive(Debug)]
struct Walk {
    /// An index in `VisibleTrails::trails`.
    trail: usize,
    next: PointId,
    left: usize,
}

impl VisibleTrail {
    fn len(&self) -> usize {
        usize::from(self.death.is_some()) + self.frames.len() + self.own.len()
    }
}

impl StoredPoint {
    fn new(id: PointId, stamp: Stamp, history: &History) -> Self {
        Self { id, along: history.along(stamp.time), has_gap_after: stamp.after_gap }
    }
}

impl VisibleTrails {
    pub fn find(&mut self, history: &History, frustum: &Frustum, style: &Style, tints: &[DrawnTint]) {
        self.trails.clear();
        self.used_points = 0;
        let is_drawn = |trail: &&Trail| !trail.has_faded() && !is_hidden(tints, trail.owner);
        let mut later = history.trails.iter().skip(GROUP);
        for group in history.trails.chunks(GROUP) {
            for trail in group {
                later.next().into_iter().for_each(prefetch);
                trail.death.into_iter().for_each(|id| history.points.store.prefetch_stamps(id));
            }
            let first = self.trails.len();
            group.iter().filter(is_drawn).for_each(|trail| self.add(trail, history));
            self.walk_own_lists(history);
            self.cull(first, history, frustum, style);
        }
        self.choose_order(style);
    }

    /// The trail that is drawn at this place, if there are so many.
    pub(super) fn get(&self, place: usize) -> Option<&VisibleTrail> {
        self.sorter.sorted().get(place).map(|entry| &self.trails[entry.index()])
    }

    fn add(&mut self, trail: &Trail, history: &History) {
        let (store, samples) = (&history.points.store, &history.points.frames);
        let death = trail.death.map(|id| StoredPoint::new(id, store.stamp(id), history));
        let (row, frames) = trail.shared.map_or((0, 0..0), |shared| (shared.row, samples.frames_of(shared)));
        let own = self.used_points..self.used_points;
        // Only the oldest frame can have expired.
        if frames.is_empty() || !history.has_expired(samples.time(frames.start)) {
            store.prefetch_stamps(trail.oldest());
            self.walks.push(Walk { trail: self.trails.len(), next: trail.oldest(), left: trail.own_len() });
            self.used_points += trail.own_len();
        }
        self.trails.push(VisibleTrail { owner: trail.owner, death, row, frames, own });
    }

    /// The lists take one step each in turn, because each step has to wait for the one before it.
    fn walk_own_lists(&mut self, history: &History) {
        let (store, points) = (&history.points.store, grow_to(&mut self.points, self.used_points));
        while !self.walks.is_empty() {
            self.walks.retain_mut(|Walk { trail, next, left }| {
                let own = &mut self.trails[*trail].own;
                loop {
                    let (id, stamp) = (*next, store.stamp(*next));
                    if history.has_expired(stamp.time) {
                        own.end = own.start;
                    }
                    points[own.end] = StoredPoint::new(id, stamp, history);
                    own.end += 1;
                    (*next, *left) = (stamp.next, *left - 1);
                    // Points that were added together are neighbours, so they need no wait.
                    if *left == 0 || *next != id + 1 {
                        store.prefetch_stamps(*next);
                        return *left > 0;
                    }
                }
            });
        }
    }

    /// Removes the trails from `first` on that draw nothing.
    fn cull(&mut self, first: usize, history: &History, frustum: &Frustum, style: &Style) {
        self.trails[first..].iter().for_each(|trail| prefetch_ends(self.head(trail, history)));
        let mut kept = first;
        for index in first..self.trails.len() {
            let trail = &self.trails[index];
            if trail.len() > 1 && self.is_in_view(trail, history, frustum, style) {
                self.trails[kept] = trail.clone();
                kept += 1;
            }
        }
        self.trails.truncate(kept);
    }

    fn is_in_view(&self, trail: &VisibleTrail, history: &History, frustum: &Frustum, style: &Style) -> bool {
        if frustum.intersects_sphere(position(self.head(trail, history)), 0.0) {
            return true;
        }
        let (mut min, mut max) = (Vec4::INFINITY, Vec4::NEG_INFINITY);
        self.each_point(trail, history, |point| {
            // Unlike `min` and `max`, these ignore a NaN on every target.
            let position_and_size = position_and_size(point.sample);
            min = Vec4::select(position_and_size.cmplt(min), position_and_size, min);
            max = Vec4::select(position_and_size.cmpgt(max), position_and_size, max);
        });
        let radius = style.bounding_radius(max.w.max(-min.w), 0.0);
        frustum.intersects_box(min.truncate() - radius, max.truncate() + radius)
    }

    /// Trails are drawn from the oldest to the newest, unless the order cannot be seen.
    ///
    /// Neighbouring rows share their cache lines, so the order of the rows reads far less memory.
    fn choose_order(&mut self, style: &Style) {
        let is_free = style.blend.is_commutative();
        self.keys.clear();
        self.keys.extend(self.trails.iter().map(|trail| if is_free { u64::from(trail.row) } else { 0 }));
        let mut total = 0;
        let ends = self.sorter.sort(&self.keys, false).iter().map(|entry| {
            total += self.trails[entry.index()].len();
            total
        });
        self.starts.clear();
        self.starts.push(0);
        self.starts.extend(ends);
    }

    #[inline(always)]
    fn head<'a>(&self, trail: &VisibleTrail, history: &'a History) -> &'a Sample {
        let Points { store, frames, .. } = &history.points;
        match (trail.death, frames.samples(trail.row, trail.frames.clone()).next_back()) {
            (Some(death), _) => store.point(death.id),
            (None, Some((_, newest))) => newest,
            (None, None) => store.point(self.points[trail.own.end - 1].id),
        }
    }

    /// Visits the points of a trail from its head to its tail.
    #[inline(always)]
    pub(super) fn each_point(&self, trail: &VisibleTrail, history: &History, mut visit: impl FnMut(Point<'_>)) {
        let Points { store, frames, .. } = &history.points;
        let stored = |StoredPoint { id, along, has_gap_after }| Point { sample: store.point(id), along, has_gap_after };
        if let Some(death) = trail.death {
            visit(stored(death));
        }
        for (time, sample) in frames.samples(trail.row, trail.frames.clone()).rev() {
            visit(Point { sample, along: history.along(time), has_gap_after: false });
        }
        for &own in self.points[trail.own.clone()].iter().rev() {
            visit(stored(own));
        }
    }
}
