//! Turning the trails of a system into bands for the renderer.

use super::history::History;
use super::join::join;
use super::point_store::PointId;
use crate::emit::group::DrawnTint;
use crate::render::frustum::Frustum;
use crate::render::instances::format::{Attribute, Format, to_attribute, to_floats};
use crate::render::instances::tint::{factor, tint_points};
use crate::render::material::style::Style;
use glam::Vec3;

impl History {
    /// Appends the visible trails to `points`, each from its head to its tail. Returns the number of segments.
    pub fn bands(&self, frustum: &Frustum, style: &Style, tints: &[DrawnTint], points: &mut Vec<Attribute>) -> usize {
        let mut ids = [0; Self::max_points(Self::MAX_SEGMENTS)];
        let mut segments = 0;
        for trail in self.trails.iter().filter(|trail| trail.len() > 1) {
            let ids = &mut ids[..trail.len()];
            ids.iter_mut().rev().zip(trail.ids(&self.store)).for_each(|(to, id)| *to = id);
            if self.is_in_view(ids, frustum, style) {
                let start = points.len();
                segments += self.append_band(ids, style, points);
                tint_points(&mut points[start..], factor(tints, trail.owner, style), style.format());
            }
        }
        segments
    }

    fn is_in_view(&self, ids: &[PointId], frustum: &Frustum, style: &Style) -> bool {
        let mut min = Vec3::INFINITY;
        let mut max = Vec3::NEG_INFINITY;
        for &id in ids {
            let position_and_size = to_floats(self.store.point(id)[Format::POSITION]);
            let radius = style.bounding_radius(position_and_size.w.abs(), 0.0);
            min = min.min(position_and_size.truncate() - radius);
            max = max.max(position_and_size.truncate() + radius);
        }
        frustum.intersects_box(min, max)
    }

    /// Appends the points of one trail, which are given newest first. Returns the number of segments.
    fn append_band(&self, ids: &[PointId], style: &Style, points: &mut Vec<Attribute>) -> usize {
        let start = points.len();
        let last = ids.len() - 1;
        ids.iter().for_each(|&id| points.extend(self.store.point(id)));
        let along = |point: usize| (self.now - self.store.stamp(ids[point]).time) as f32 / self.seconds;
        let has_gap_after = |point: usize| self.store.stamp(ids[point]).after_gap;
        // The oldest point may have expired. It is moved along its segment, so that the tail shortens smoothly.
        if along(last) > 1.0 {
            let [before, end] = [last - 1, last].map(|point| start + point * self.store.stride + Format::POSITION);
            let fraction = (1.0 - along(last - 1)) / (along(last) - along(last - 1));
            let (from, to) = (to_floats(points[before]), to_floats(points[end]));
            if from.truncate().distance(to.truncate()) <= style.max_segment_length {
                points[end] = to_attribute(from.lerp(to, fraction));
            }
        }
        join(&mut points[start..], style, |point| along(point).min(1.0), has_gap_after)
    }
}
