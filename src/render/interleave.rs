//! Drawing several systems in one order of depth.
//!
//! Each is sorted by itself, and cut into slices. The slices of a group are then sorted together.

use super::frustum::Frustum;
use super::instances::sort_key::{SortKeys, depth_of_key};
use super::instances::source::CpuSource;
use super::material::style::Style;
use crate::Bounds;
use crate::lanes::ops::WIDTH;
use glam::Vec2;
use std::ops::Range;

/// A CPU system with up to this many particles has a slice for each.
const MAX_CPU_SLICES: usize = 512;

/// The vertex shader passes over all the particles of a GPU system for each run of its slices.
const GPU_SLICES: usize = 32;

/// The depths of a draw that is not cut by depth.
pub(super) const ALL_DEPTHS: Vec2 = Vec2::new(f32::MIN, f32::MAX);
pub(super) const ALL_INSTANCES: Range<u32> = 0..u32::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Slices {
    /// The middle of each, from the farthest.
    depths: Vec<f32>,
    /// How many instances each has. Only the device knows where the particles of a GPU system are, so that has `None`.
    instances: Option<u32>,
}

/// Consecutive slices of one draw, which take one draw call.
#[derive(Clone, Debug)]
pub(super) struct Layer {
    /// Its index in the list of members.
    pub member: usize,
    pub instances: Range<u32>,
    pub depths: Vec2,
}

impl Slices {
    /// `keys` is scratch memory.
    pub fn of_particles(particles: &dyn CpuSource, style: &Style, frustum: &Frustum, keys: &mut Vec<u64>) -> Self {
        keys.resize(particles.len().next_multiple_of(WIDTH), 0);
        particles.sort_keys(SortKeys::for_order(style.order, &style.columns, frustum.depth), 0, keys);
        keys.truncate(particles.len());
        keys.sort_unstable();
        let instances = keys.len().div_ceil(MAX_CPU_SLICES).max(1);
        let depths = keys.chunks(instances).map(|slice| depth_of_key((slice[slice.len() / 2] >> 32) as u32));
        Self { depths: depths.collect(), instances: Some(instances as u32) }
    }

    /// Equal slices of a box. Until that is known, there is one.
    pub fn of_bounds(Bounds { min, max }: Bounds, frustum: &Frustum) -> Self {
        let middle = frustum.depth.dot(min.midpoint(max).extend(1.0));
        let thickness = frustum.depth.truncate().abs().dot(max - min);
        let depth = |slice: usize| middle + thickness * (0.5 - (slice as f32 + 0.5) / GPU_SLICES as f32);
        let depths =
            if middle.is_finite() && thickness >= 0.0 { (0..GPU_SLICES).map(depth).collect() } else { vec![0.0] };
        Self { depths, instances: None }
    }

    fn layer(&self, member: usize, Range { start, end }: Range<usize>) -> Layer {
        if let Some(instances) = self.instances {
            return Layer { member, instances: start as u32 * instances..end as u32 * instances, depths: ALL_DEPTHS };
        }
        // The first and the last have no end, because the box is a few frames old.
        let edge_before = |slice: usize| Some(self.depths[slice.checked_sub(1)?].midpoint(*self.depths.get(slice)?));
        let depths = Vec2::new(edge_before(end).unwrap_or(f32::MIN), edge_before(start).unwrap_or(f32::MAX));
        Layer { member, instances: ALL_INSTANCES, depths }
    }
}

/// The layers of a group, from the farthest. Slices at the same depth keep the order of their members.
pub(super) fn interleave(members: &[&Slices]) -> Vec<Layer> {
    let of_member = |(member, slices): (usize, &&Slices)| {
        Vec::from_iter(slices.depths.iter().enumerate().map(|(slice, &depth)| (depth, member, slice)))
    };
    let mut all = Vec::from_iter(members.iter().enumerate().flat_map(of_member));
    all.sort_by(|a, b| b.0.total_cmp(&a.0));
    let layer = |run: &[(f32, usize, usize)]| {
        let (_, member, first) = run[0];
        members[member].layer(member, first..first + run.len())
    };
    all.chunk_by(|a, b| a.1 == b.1).map(layer).collect()
}
