//! Joining instances into the segments of a ribbon or a trail.

use crate::render::instances::format::{Attribute, Format, to_attribute, to_floats};
use crate::render::material::options::Tiling;
use crate::render::material::style::Style;
use glam::Vec3A;

/// The word of the appearance attribute that says whether a segment joins this point to the next one.
/// A quad keeps its rotation in this word. It is above 0 if so, and in a measured band its magnitude is 1 + a distance.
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
    let position =
        |points: &[Attribute], at: usize| points.get(at * stride).map(|&words| Vec3A::from_vec4(to_floats(words)));
    let longest = style.max_segment_length.min(f32::MAX);
    let mut segments = 0;
    let mut start = 0;
    let mut incoming = Vec3A::ZERO;
    for at in 0..points.len() / stride {
        let segment = position(points, at + 1).zip(position(points, at)).map(|(next, here)| next - here);
        let segment = segment.filter(|segment| segment.length() <= longest && !has_gap_after(at));
        // A point that has not moved keeps the direction of the previous point.
        // If no earlier point has a direction, it gets the first direction that is found later.
        let outgoing = segment.map_or(Vec3A::ZERO, |segment| segment.normalize_or(incoming));
        let first = if incoming == Vec3A::ZERO && outgoing != Vec3A::ZERO { start } else { at };
        for point in first..at + 1 {
            points[point * stride + Format::MOTION] = to_attribute((incoming + outgoing).extend(along(point)));
        }
        points[at * stride + Format::APPEARANCE][JOINED] = f32::from(segment.is_some()).to_bits();
        segments += usize::from(segment.is_some());
        incoming = outgoing;
        if segment.is_none() {
            if style.is_measured() {
                measure(&mut points[start * stride..(at + 1) * stride], style);
            }
            start = at + 1;
        }
    }
    segments
}

/// Gives each point of a band with no gap its distance from the head, or the fraction of the length that that is.
fn measure(points: &mut [Attribute], style: &Style) {
    let stride = style.format().attribute_count();
    let position = |point: &[Attribute]| to_floats(point[Format::POSITION]).truncate();
    let positions = || points.chunks(stride).map(position);
    let length = || positions().zip(positions().skip(1)).map(|(here, next)| here.distance(next)).sum::<f32>();
    let scale = if style.tiling() == Some(Tiling::FitLength) { length().max(1e-20).recip() } else { 1.0 };
    let (mut distance, mut previous) = (0.0, position(points));
    for point in points.chunks_mut(stride) {
        distance += std::mem::replace(&mut previous, position(point)).distance(previous);
        let joined = &mut point[Format::APPEARANCE][JOINED];
        *joined = ((1.0 + distance * scale) * if *joined == 0 { -1.0 } else { 1.0 }).to_bits();
    }
}
