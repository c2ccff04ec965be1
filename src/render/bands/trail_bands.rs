//! Building the band of each trail that is in view.

use super::history::History;
use super::join::{along, join, mark, position};
use super::sample::write_point;
use super::visible_trails::{Point, VisibleTrails};
use super::writer::Bands;
use crate::emit::group::DrawnTint;
use crate::inline_lanes;
use crate::layout::prefetch::{prefetch, prefetch_ends};
use crate::render::instances::format::{Attribute, Format, to_attribute, to_floats};
use crate::render::instances::tint::{factor, tint_points};
use crate::render::material::style::Style;

/// The points of a trail are scattered in memory, so they are prefetched this early: see `benches/frame.rs`.
const TRAILS_AHEAD: usize = 2;

pub(crate) struct TrailBands<'a> {
    pub history: &'a History,
    pub visible: &'a VisibleTrails,
    pub tints: &'a [DrawnTint],
}

impl Bands for TrailBands<'_> {
    fn starts(&self) -> &[usize] {
        &self.visible.starts
    }

    fn is_parallel(&self) -> bool {
        self.history.is_parallel
    }

    #[inline_lanes]
    fn build(&self, band: usize, style: &Style, points: &mut [Attribute]) -> usize {
        self.visible.get(band + 2 * TRAILS_AHEAD).into_iter().for_each(prefetch);
        if let Some(later) = self.visible.get(band + TRAILS_AHEAD) {
            self.visible.each_point(later, self.history, |point| prefetch_ends(point.sample));
        }
        let trail = self.visible.get(band).expect("each start has its trail");
        let mut each = points.chunks_exact_mut(style.format().attribute_count());
        self.visible.each_point(trail, self.history, |Point { sample, along, has_gap_after }| {
            let point = each.next().expect("the points were counted");
            write_point(sample, point);
            mark(point, along, has_gap_after);
        });
        shorten_tail(points, style);
        let segments = join(points, style);
        tint_points(points, factor(self.tints, trail.owner, style), style);
        segments
    }
}

/// The oldest point may have expired. It is moved along its segment, so that the tail shortens smoothly.
fn shorten_tail(band: &mut [Attribute], style: &Style) {
    let stride = style.format().attribute_count();
    let (earlier, end) = band.split_at_mut(band.len() - stride);
    let before = &earlier[earlier.len() - stride..];
    if along(end) > 1.0 && position(before).distance(position(end)) <= style.max_segment_length {
        let fraction = (1.0 - along(before)) / (along(end) - along(before));
        for attribute in [Format::POSITION].into_iter().chain(style.own_part_attributes()) {
            end[attribute] = to_attribute(to_floats(before[attribute]).lerp(to_floats(end[attribute]), fraction));
        }
    }
}
