//! The memory for the points that belong to one trail each: births, corners, deaths and samples that are not shared.
//!
//! The points that one frame adds are neighbours here. A list for each trail would cost more cache misses.

use super::sample::{self, Sample};
use crate::layout::prefetch::prefetch_ends;

/// A page is used again when its last point is freed. A paused trail keeps its pages, so they are small.
const PAGE: u32 = 32;

/// The index of a point in its store.
pub(super) type PointId = u32;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stamp {
    pub time: f64,
    /// The next newer point of its trail, if there is one.
    pub next: PointId,
    pub kind: PointKind,
    /// Whether no segment leads to it from the point before.
    pub after_gap: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum PointKind {
    /// The update policy has not run yet, so only its position is used.
    Birth,
    /// A bounce, a death, or a birth that has its look.
    Corner,
    /// Where the particle was in a frame.
    #[default]
    Sample,
}

#[derive(Clone, Debug, Default)]
pub(super) struct PointStore {
    /// The words of one point.
    pub stride: usize,
    stamps: Vec<Stamp>,
    words: Vec<u32>,
    /// For each page, how many of its points are in use or have not been given out yet.
    held: Vec<u32>,
    free_pages: Vec<u32>,
    /// The next point to give out. At the start of a page, it means that a new page is needed.
    next: PointId,
}

impl PointStore {
    /// A point with any contents.
    #[inline]
    pub fn allocate(&mut self) -> PointId {
        if self.next.is_multiple_of(PAGE) {
            self.open_page();
        }
        self.next += 1;
        self.next - 1
    }

    fn open_page(&mut self) {
        let page = self.free_pages.pop().unwrap_or_else(|| {
            self.held.push(0);
            self.free_pages.reserve(self.held.len());
            self.stamps.resize(self.held.len() * PAGE as usize, Stamp::default());
            self.words.resize(self.stamps.len() * self.stride, 0);
            self.held.len() as u32 - 1
        });
        self.held[page as usize] = PAGE;
        self.next = page * PAGE;
    }

    #[inline]
    pub fn free(&mut self, id: PointId) {
        let held = &mut self.held[(id / PAGE) as usize];
        *held -= 1;
        if *held == 0 {
            self.free_pages.push(id / PAGE);
        }
    }

    /// Prefetches the stamp of a point, and a few after it.
    #[inline]
    pub fn prefetch_stamps(&self, id: PointId) {
        let from_id = &self.stamps[id as usize..];
        prefetch_ends(&from_id[..from_id.len().min(5)]);
    }

    #[inline]
    pub fn stamp(&self, id: PointId) -> Stamp {
        self.stamps[id as usize]
    }

    #[inline]
    pub fn stamp_mut(&mut self, id: PointId) -> &mut Stamp {
        &mut self.stamps[id as usize]
    }

    #[inline]
    pub fn point(&self, id: PointId) -> &Sample {
        &self.words[id as usize * self.stride..][..self.stride]
    }

    #[inline]
    pub fn point_mut(&mut self, id: PointId) -> &mut Sample {
        &mut self.words[id as usize * self.stride..][..self.stride]
    }

    #[inline]
    pub fn set(&mut self, id: PointId, stamp: Stamp, point: &Sample) {
        *self.stamp_mut(id) = stamp;
        sample::copy(self.point_mut(id), point);
    }
}
