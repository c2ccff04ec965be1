//! Joining instances into the segments of a ribbon or a trail.

use crate::render::instances::format::{Attribute, Format, to_attribute, to_floats};
use crate::render::material::options::Tiling;
use crate::render::material::style::Style;
use glam::{Vec3A, Vec4};

/// The word of the appearance attribute that says whether a segment joins this point to the next one.
/// A quad keeps its rotation in this word. It is above 0 if so, and in a measured band its magnitude is 1 + a distance.
const JOINED: usize = 2;

/// Gives a point what [`join`] needs to know. `along` is 0 at the head of its band, and 1 at the tail.
#[inline(always)]
pub(super) fn mark(point: &mut [Attribute], along: f32, has_gap_after: bool) {
    point[Format::MOTION] = [0, 0, 0, along.to_bits()];
    point[Format::APPEARANCE][JOINED] = f32::from(!has_gap_after).to_bits();
}

/// How far along its band a marked point is.
#[inline(always)]
pub(super) fn along(point: &[Attribute]) -> f32 {
    f32::from_bits(point[Format::MOTION][3])
}

#[inline(always)]
pub(super) fn position(point: &[Attribute]) -> Vec3A {
    Vec3A::from_vec4(to_floats(point[Format::POSITION]))
}

/// Joins marked points into one band, and returns the number of segments.
pub(super) fn join(mut points: &mut [Attribute], style: &Style) -> usize {
    let stride = style.format().attribute_count();
    let mut segments = 0;
    while !points.is_empty() {
        let count = join_until_gap(points, stride, style.max_segment_length.min(f32::MAX));
        let joined;
        (joined, points) = points.split_at_mut(count * stride);
        if style.is_measured() {
            measure(joined, style);
        }
        segments += count - 1;
    }
    segments
}

/// Gives a tangent to each point before the first gap or long segment, and returns how many those are.
fn join_until_gap(points: &mut [Attribute], stride: usize, longest: f32) -> usize {
    let (mut point, later) = points.split_at_mut(stride);
    let mut incoming = Vec3A::ZERO;
    let mut count = 1;
    let mut without_direction = 0;
    for next in later.chunks_exact_mut(stride) {
        let segment = position(next) - position(point);
        let length = segment.length();
        let is_joined = length <= longest && point[Format::APPEARANCE][JOINED] != 0;
        if !is_joined {
            break;
        }
        // A point that has not moved keeps the direction of the previous point.
        let outgoing = if length > 0.0 {
            segment * length.recip()
        } else {
            without_direction += usize::from(incoming == Vec3A::ZERO);
            incoming
        };
        set_tangent(point, incoming + outgoing);
        (point, incoming) = (next, outgoing);
        count += 1;
    }
    set_tangent(point, incoming);
    point[Format::APPEARANCE][JOINED] = 0;
    // If no earlier point has a direction, it gets the first direction that is found later.
    for at in 0..without_direction {
        let first_direction = Vec3A::from_vec4(to_floats(points[without_direction * stride + Format::MOTION]));
        set_tangent(&mut points[at * stride..], first_direction);
    }
    count
}

#[inline(always)]
fn set_tangent(point: &mut [Attribute], tangent: Vec3A) {
    point[Format::MOTION] = to_attribute(Vec4::from((tangent, along(point).min(1.0))));
}

/// Gives each point of a band with no gap its distance from the head, or the fraction of the length that that is.
fn measure(points: &mut [Attribute], style: &Style) {
    let stride = style.format().attribute_count();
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
