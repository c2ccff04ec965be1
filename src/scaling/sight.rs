//! Testing four spheres at a time against the views.

use super::{Scaling, Viewpoint};
use glam::{Vec3, Vec4};

/// A site wakes when it is outside a view by less than this share of its distance, so it is ready when it comes in.
const WAKE_MARGIN: f32 = 0.1;

/// It stays awake within this share. The gap between the two keeps it from flickering.
const STAY_MARGIN: f32 = 0.2;

/// It stays awake up to this multiple of its greatest distance.
const STAY_RANGE: f32 = 1.1;

/// Four spheres. One with a centre of NaN is never seen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spheres {
    x: Vec4,
    y: Vec4,
    z: Vec4,
    pub radius: Vec4,
}

/// Each mask has one bit for each sphere.
pub(super) struct Sight {
    pub wakes: u32,
    pub stays: u32,
    /// From each centre to the nearest view that is in range.
    pub distance: Vec4,
}

impl Spheres {
    pub const NONE: Self = Self { x: Vec4::NAN, y: Vec4::NAN, z: Vec4::NAN, radius: Vec4::ZERO };

    pub fn set(&mut self, lane: usize, center: Vec3, radius: f32) {
        self.x[lane] = center.x;
        self.y[lane] = center.y;
        self.z[lane] = center.z;
        self.radius[lane] = radius;
    }

    #[inline]
    pub fn seen_from(&self, views: &[Viewpoint], scaling: &Scaling) -> Sight {
        let Self { x, y, z, radius } = *self;
        let range = scaling.max_distance.unwrap_or(f32::INFINITY);
        let stay_range = radius + range * STAY_RANGE;
        let mut sight = Sight { wakes: 0, stays: 0, distance: Vec4::INFINITY };
        for Viewpoint { position, planes } in views {
            let (across, up, deep) = (x - position.x, y - position.y, z - position.z);
            let squared = across * across + up * up + deep * deep;
            let is_in_range = squared.cmple(stay_range * stay_range);
            if !is_in_range.any() {
                continue;
            }
            let distance = squared.sqrt();
            let planes = if scaling.plays_unseen { &[][..] } else { planes };
            let depth = |plane: &Vec4| x * plane.x + y * plane.y + z * plane.z + plane.w;
            let outside = -planes.iter().map(depth).fold(Vec4::INFINITY, Vec4::min) - radius;
            sight.wakes |= (distance.cmple(radius + range) & outside.cmple(distance * WAKE_MARGIN)).bitmask();
            sight.stays |= (is_in_range & outside.cmple(distance * STAY_MARGIN)).bitmask();
            sight.distance = Vec4::select(is_in_range, sight.distance.min(distance), sight.distance);
        }
        sight
    }
}
