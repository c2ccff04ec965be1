//! The centre of a force: a world position, or an offset from each particle's `Anchor` if the layout has one.

use crate::lanes::{Float, Float3};
use crate::parts::{Anchor, Pos};
use crate::{Batch, Has, Lanes, inline_lanes};
use glam::Vec3;

/// The vector from the centre to each particle.
#[inline_lanes]
pub(super) fn offset<P: Has<Pos>, L: Lanes>(p: &Batch<P, L>, center: Vec3) -> Float3<L> {
    match p.try_get::<Anchor>() {
        Some(anchor) => p.get::<Pos>() - anchor - center,
        None => p.get::<Pos>() - center,
    }
}

/// Rotates each particle about the unit `axis` through the centre.
#[inline_lanes]
pub(super) fn turn<P: Has<Pos>, L: Lanes>(p: &mut Batch<P, L>, center: Vec3, axis: Vec3, half_angle: Float<L>) {
    // This adds only the chord, computed from the half angle, so that small rotations stay precise.
    let axis = p.splat(axis);
    let (sin, cos) = half_angle.sin_cos();
    let ahead = axis.cross(offset(p, center));
    p.set::<Pos>(p.get::<Pos>() + (ahead * cos + axis.cross(ahead) * sin) * (sin + sin));
}
