//! Joining instances into the segments of a ribbon or a trail.

use crate::render::instances::format::{Attribute, Format, to_attribute, to_floats};
use crate::render::material::style::Style;
use glam::Vec3;

/// The word of the appearance attribute that says whether a segment joins this point to the next one.
/// A quad keeps its rotation in this word.
const JOINED: usize = 2;

/// Joins `points` into one band, and returns the number of segments.
///
/// `along(i)` is how far along the band point `i` is, from 0 at the head to 1 at the tail.
/// `has_gap_after(i)` says that point `i` is not joined to the next one.
pub(crate) fn join(
    points: &mut [Attribute],
    style: &Style,
    along: impl Fn(usize) -> f32,
    has_gap_after: impl Fn(usize) -> bool,
) -> usize {
    let stride = style.format().attribute_count();
    let position = |points: &[Attribute], at: usize| points.get(at * stride).map(|&words| to_floats(words).truncate());
    let mut segments = 0;
    let mut start = 0;
    let mut incoming = Vec3::ZERO;
    for at in 0..points.len() / stride {
        let segment = position(points, at + 1).zip(position(points, at)).map(|(next, here)| next - here);
        let segment = segment.filter(|segment| {
            segment.is_finite() && segment.length() <= style.max_segment_length && !has_gap_after(at)
        });
        // A point that has not moved keeps the direction of the previous point.
        // If no earlier point has a direction, it gets the first direction that is found later.
        let outgoing = segment.map_or(Vec3::ZERO, |segment| segment.normalize_or(incoming));
        let first = if incoming == Vec3::ZERO && outgoing != Vec3::ZERO { start } else { at };
        for point in first..=at {
            points[point * stride + Format::MOTION] = to_attribute((incoming + outgoing).extend(along(point)));
        }
        points[at * stride + Format::APPEARANCE][JOINED] = f32::from(segment.is_some()).to_bits();
        segments += usize::from(segment.is_some());
        incoming = outgoing;
        if segment.is_none() {
            start = at + 1;
        }
    }
    segments
}
