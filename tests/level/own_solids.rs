//! Solids of a game's own, which show what a collider does.

use motes::affect::{Segment, Solid};
use motes::prelude::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// A game's own solid that holds another. It has no quick test, so its particles are always swept.
#[derive(Clone)]
pub struct Wrapped<S>(pub S);

#[inline_lanes]
impl<S: Solid> Solid for Wrapped<S> {
    fn contains<L: Lanes>(&self, point: Float3<L>) -> Mask<L> {
        self.0.contains(point)
    }

    fn obstruct<L: Lanes>(&self, segment: &mut Segment<L>) {
        self.0.obstruct(segment);
    }

    fn half_extent(&self) -> Vec3 {
        self.0.half_extent()
    }

    fn translate(&mut self, by: Vec3) {
        self.0.translate(by);
    }
}

/// A solid that is nowhere, and counts how often a sweep asks for it.
#[derive(Clone, Default)]
pub struct SweepCounter(pub Arc<AtomicUsize>);

#[inline_lanes]
impl Solid for SweepCounter {
    fn contains<L: Lanes>(&self, point: Float3<L>) -> Mask<L> {
        point.x.lt(point.x)
    }

    fn may_obstruct<L: Lanes>(&self, segment: &mut Segment<L>) -> Mask<L> {
        self.contains(segment.start)
    }

    fn obstruct<L: Lanes>(&self, _: &mut Segment<L>) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }

    fn half_extent(&self) -> Vec3 {
        Vec3::ZERO
    }

    fn translate(&mut self, _: Vec3) {}
}
