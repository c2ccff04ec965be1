//! The recorded points of one trail.

use super::join::join;
use crate::render::frustum::Frustum;
use crate::render::instances::format::{Attribute, Format, to_attribute, to_floats};
use crate::render::material::style::Style;
use glam::Vec3;

#[derive(Clone, Debug, Default)]
pub(super) struct Trail {
    /// The id and age of the particle that the trail follows, or `None` after that particle dies.
    pub head: Option<(u32, f32)>,
    pub owner: u32,
    /// How often that emitter had jumped with its particles, when the trail last looked.
    pub local_jumps: u32,
    /// Whether the particle has jumped since the newest point.
    pub has_jumped: bool,
    /// The time and place of a bounce that a fixed step has simulated, but that is not drawn yet.
    pub next_corner: Option<(f64, Vec3)>,
    /// One for each point, oldest first.
    stamps: Vec<Stamp>,
    pub points: Vec<Attribute>,
}

#[derive(Clone, Copy, Debug)]
struct Stamp {
    time: f64,
    kind: PointKind,
    /// Whether no segment leads to it from the point before.
    after_gap: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PointKind {
    /// The update policy has not run yet, so only its position is used.
    Birth,
    /// A bounce or a death.
    Corner,
    /// Where the particle was in a frame.
    Sample,
}

/// How closely the points of a trail follow one another.
#[derive(Clone, Copy)]
pub(super) struct Spacing {
    /// The seconds between two samples.
    pub interval: f64,
    pub max_points: usize,
}

impl Trail {
    pub fn len(&self) -> usize {
        self.stamps.len()
    }

    pub fn reset(&mut self, owner: u32, local_jumps: u32) {
        self.stamps.clear();
        self.points.clear();
        self.owner = owner;
        self.local_jumps = local_jumps;
        self.has_jumped = false;
        self.next_corner = None;
    }

    /// Makes every point younger, which is how the trail follows the pauses and the time scale of its emitter.
    pub fn delay(&mut self, seconds: f64) {
        self.stamps.iter_mut().for_each(|stamp| stamp.time += seconds);
        self.next_corner.iter_mut().for_each(|(time, _)| *time += seconds);
    }

    /// Adds `next_corner` with the look of `point`, if its time is not after `until`. It is dated `now` at the latest.
    ///
    /// Returns whether a point that was needed had to be dropped.
    pub fn pass_corner(&mut self, until: f64, now: f64, point: &[Attribute], spacing: Spacing) -> bool {
        let Some((time, position)) = self.next_corner.take_if(|(time, _)| *time <= until) else { return false };
        let corner = &mut [[0; 4]; Format::MAX_ATTRIBUTES][..point.len()];
        corner.copy_from_slice(point);
        corner[Format::POSITION] = to_attribute(position.extend(to_floats(point[Format::POSITION]).w));
        self.push(time.min(now), PointKind::Corner, corner, spacing)
    }

    /// Adds a point. It replaces the newest one, if that is a sample too soon after the one before it.
    ///
    /// Returns whether a point that was needed had to be dropped.
    pub fn push(&mut self, time: f64, kind: PointKind, point: &[Attribute], spacing: Spacing) -> bool {
        let stride = point.len();
        let mut after_gap = std::mem::take(&mut self.has_jumped);
        let time = self.stamps.last().map_or(time, |newest| newest.time.max(time));
        let mut is_dropped = self.stamps.len() >= spacing.max_points;
        match self.stamps[..] {
            [Stamp { kind: PointKind::Birth, .. }] => self.copy_look(point),
            [.., before, newest] if !after_gap && !newest.after_gap => {
                let is_early = newest.kind == PointKind::Sample && newest.time - before.time < spacing.interval;
                // A full trail drops a corner, and not its oldest point, so that it keeps its length.
                let is_extra = is_dropped && newest.time - before.time < spacing.interval;
                if is_early || is_extra || (newest.kind == PointKind::Sample && newest.time == time) {
                    is_dropped &= !is_early;
                    self.pop(stride);
                }
            }
            [.., newest] if newest.kind == PointKind::Sample && newest.time == time && !after_gap => {
                after_gap = newest.after_gap;
                is_dropped = false;
                self.pop(stride);
            }
            _ => {}
        }
        self.drop_oldest((self.stamps.len() + 1).saturating_sub(spacing.max_points), stride);
        self.stamps.push(Stamp { time, kind, after_gap });
        self.points.extend(point);
        is_dropped
    }

    /// Gives the only point everything of `point` except its position.
    fn copy_look(&mut self, point: &[Attribute]) {
        let position = self.points[Format::POSITION];
        self.points.copy_from_slice(point);
        self.points[Format::POSITION][..3].copy_from_slice(&position[..3]);
    }

    fn pop(&mut self, stride: usize) {
        self.stamps.pop();
        self.points.truncate(self.points.len() - stride);
    }

    fn drop_oldest(&mut self, count: usize, stride: usize) {
        self.stamps.drain(..count);
        self.points.drain(..count * stride);
    }

    /// Drops the points that no segment newer than `cutoff` needs.
    pub fn drop_expired(&mut self, cutoff: f64, stride: usize) {
        let expired = self.stamps.partition_point(|stamp| stamp.time <= cutoff);
        self.drop_oldest(if expired == self.stamps.len() { expired } else { expired.saturating_sub(1) }, stride);
    }

    pub fn shift_origin(&mut self, origin: Vec3, stride: usize) {
        self.next_corner.iter_mut().for_each(|(_, position)| *position -= origin);
        for point in self.points.chunks_exact_mut(stride) {
            point[Format::POSITION] = to_attribute(to_floats(point[Format::POSITION]) - origin.extend(0.0));
        }
    }

    pub fn is_in_view(&self, frustum: &Frustum, style: &Style) -> bool {
        let mut min = Vec3::INFINITY;
        let mut max = Vec3::NEG_INFINITY;
        for point in self.points.chunks_exact(style.format().attribute_count()) {
            let position_and_size = to_floats(point[Format::POSITION]);
            let radius = style.bounding_radius(position_and_size.w.abs(), 0.0);
            min = min.min(position_and_size.truncate() - radius);
            max = max.max(position_and_size.truncate() + radius);
        }
        frustum.intersects_box(min, max)
    }

    /// Appends its points from the head to the tail, which is `seconds` before `now`. Returns the number of segments.
    pub fn append_band(&self, now: f64, seconds: f32, style: &Style, points: &mut Vec<Attribute>) -> usize {
        let stride = style.format().attribute_count();
        let start = points.len();
        let last = self.stamps.len() - 1;
        points.extend(self.points.chunks_exact(stride).rev().flatten());
        let along = |point: usize| (now - self.stamps[last - point].time) as f32 / seconds;
        let has_gap_after = |point: usize| self.stamps[last - point].after_gap;
        // The oldest point may have expired. It is moved along its segment, so that the tail shortens smoothly.
        if along(last) > 1.0 {
            let [before, end] = [last - 1, last].map(|point| start + point * stride + Format::POSITION);
            let fraction = (1.0 - along(last - 1)) / (along(last) - along(last - 1));
            let (from, to) = (to_floats(points[before]), to_floats(points[end]));
            if from.truncate().distance(to.truncate()) <= style.max_segment_length {
                points[end] = to_attribute(from.lerp(to, fraction));
            }
        }
        join(&mut points[start..], style, |point| along(point).min(1.0), has_gap_after)
    }
}
