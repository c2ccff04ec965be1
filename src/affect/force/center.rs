//! The centre of a force: a world position, or an offset from each particle's `Anchor` if the layout has one.

use crate::lanes::Float3;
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
