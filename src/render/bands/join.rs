//! Joining instances into the segments of a ribbon or a trail.

use crate::render::instances::format::{Block, Format, block, floats};
use crate::render::material::style::Style;
use glam::Vec3;

/// The word of the paint block that says whether a segment leads on to the next point. Quads keep rotation there.
const JOINED: usize = 2;

/// Makes one strip of `points`, and counts its segments. `along(i)` is where point `i` lies, from 0 at the head to 1.
pub(crate) fn join(points: &mut [Block], style: &Style, along: impl Fn(usize) -> f32) -> usize {
    let blocks = style.format().blocks();
    let position = |points: &[Block], at: usize| points.get(at * blocks).map(|&place| floats(place).truncate());
    let (mut segments, mut start, mut arriving) = (0, 0, Vec3::ZERO);
    for at in 0..points.len() / blocks {
        let step = position(points, at + 1).zip(position(points, at)).map(|(next, here)| next - here);
        let step = step.filter(|step| step.is_finite() && step.length() <= style.longest_segment);
        // A point that has not moved keeps the direction of the one before, or else takes the first that there is.
        let leaving = step.map_or(Vec3::ZERO, |step| step.normalize_or(arriving));
        let first = if arriving == Vec3::ZERO && leaving != Vec3::ZERO { start } else { at };
        for point in first..=at {
            points[point * blocks + Format::MOTION] = block((arriving + leaving).extend(along(point)));
        }
        points[at * blocks + Format::PAINT][JOINED] = f32::from(step.is_some()).to_bits();
        segments += usize::from(step.is_some());
        arriving = leaving;
        if step.is_none() {
            start = at + 1;
        }
    }
    segments
}
