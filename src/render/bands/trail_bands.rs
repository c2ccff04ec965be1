//! Turning the trails of a system into bands for the renderer.

use super::history::History;
use super::join::join;
use super::point_store::{PointId, Stamp};
use super::trail::Trail;
use crate::emit::group::DrawnTint;
use crate::render::frustum::Frustum;
use crate::render::instances::format::{Attribute, Format, to_attribute, to_floats};
use crate::render::instances::tint::{factor, is_hidden, tint_points};
use crate::render::material::style::Style;
use glam::Vec4;

/// A trail can have that many points of its own, a shared sample for each segment and a few more.
const MAX_POINTS: usize = 2 * History::max_points(History::MAX_SEGMENTS);

/// The points of a trail are scattered in memory, so they are prefetched this early: see `benches/frame.rs`.
const TRAILS_AHEAD: usize = 2;

/// What is known about each point of one band, from its head to its tail.
struct Marks {
    len: usize,
    /// How far along the band it is. The last can be more than 1.
    along: [f32; MAX_POINTS],
    has_gap_after: [bool; MAX_POINTS],
    /// Working memory for the trail's own points, which are listed from the oldest.
    ids: [PointId; MAX_POINTS],
}

impl History {
    /// Appends the visible trails to `points`, each from its head to its tail. Returns the number of segments.
    pub fn bands(&self, frustum: &Frustum, style: &Style, tints: &[DrawnTint], points: &mut Vec<Attribute>) -> usize {
        let mut marks = Marks { len: 0, along: [0.0; _], has_gap_after: [false; _], ids: [0; _] };
        let mut segments = 0;
        let drawn = self.trails.iter().filter(|trail| !trail.has_faded() && !is_hidden(tints, trail.owner));
        let mut later = drawn.clone().skip(TRAILS_AHEAD);
        for trail in drawn {
            later.next().inspect(|trail| self.points.prefetch(trail));
            let start = points.len();
            self.append_points(trail, &mut marks, points);
            let band = &mut points[start..];
            if marks.len < 2 || !is_in_view(band, frustum, style) {
                points.truncate(start);
                continue;
            }
            shorten_tail(band, &marks.along[..marks.len], style);
            segments += join(band, style, |point| marks.along[point].min(1.0), |point| marks.has_gap_after[point]);
            tint_points(band, factor(tints, trail.owner, style), style.format());
        }
        segments
    }

    /// Appends the points of a trail, newest first, up to the first that has expired.
    fn append_points(&self, trail: &Trail, marks: &mut Marks, points: &mut Vec<Attribute>) {
        let store = &self.points.store;
        let Marks { len, along, has_gap_after, ids } = marks;
        *len = 0;
        // It returns whether the point has expired.
        let mut mark = |Stamp { time, after_gap, .. }| {
            along[*len] = (self.now - time) as f32 / self.seconds;
            has_gap_after[*len] = after_gap;
            *len += 1;
            time <= self.now - f64::from(self.seconds)
        };
        if let Some(id) = trail.death {
            points.extend(store.point(id));
            mark(store.stamp(id));
        }
        if let Some(shared) = trail.shared {
            let (samples, start) = (self.points.frames.of(shared).rev(), points.len());
            points.resize(start + samples.len() * store.stride, [0; 4]);
            for ((time, sample), point) in samples.zip(points[start..].chunks_exact_mut(store.stride)) {
                sample.write_to(point);
                // Only the oldest frame can have expired, so no point has been appended after it.
                if mark(Stamp { time, ..Stamp::default() }) {
                    return;
                }
            }
        }
        ids.iter_mut().zip(trail.ids(store)).for_each(|(to, id)| *to = id);
        for &id in ids[..trail.own_len()].iter().rev() {
            points.extend(store.point(id));
            if mark(store.stamp(id)) {
                return;
            }
        }
    }
}

fn is_in_view(band: &[Attribute], frustum: &Frustum, style: &Style) -> bool {
    if frustum.intersects_sphere(to_floats(band[Format::POSITION]).truncate(), 0.0) {
        return true;
    }
    let (mut min, mut max) = (Vec4::INFINITY, Vec4::NEG_INFINITY);
    for point in band.chunks_exact(style.format().attribute_count()) {
        // Unlike `min` and `max`, these ignore a NaN on every target.
        let position_and_size = to_floats(point[Format::POSITION]);
        min = Vec4::select(position_and_size.cmplt(min), position_and_size, min);
        max = Vec4::select(position_and_size.cmpgt(max), position_and_size, max);
    }
    let radius = style.bounding_radius(max.w.max(-min.w), 0.0);
    frustum.intersects_box(min.truncate() - radius, max.truncate() + radius)
}

/// The oldest point may have expired. It is moved along its segment, so that the tail shortens smoothly.
fn shorten_tail(band: &mut [Attribute], along: &[f32], style: &Style) {
    let last = along.len() - 1;
    if along[last] > 1.0 {
        let format = style.format();
        let [before, end] = [last - 1, last].map(|point| point * format.attribute_count());
        let fraction = (1.0 - along[last - 1]) / (along[last] - along[last - 1]);
        let position = |point: usize| to_floats(band[point + Format::POSITION]).truncate();
        if position(before).distance(position(end)) <= style.max_segment_length {
            for attribute in [Format::POSITION].into_iter().chain(style.own_part_attributes()) {
                let [from, to] = [before, end].map(|point| to_floats(band[point + attribute]));
                band[end + attribute] = to_attribute(from.lerp(to, fraction));
            }
        }
    }
}
