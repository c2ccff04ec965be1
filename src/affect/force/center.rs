//! The centre of a force: a world position, or an offset from each particle's `Anchor` if the layout has one.

use crate::lanes::Float3;
use crate::layout::particle::may_have;
use crate::parts::{Anchor, Pos};
use crate::{Batch, Has, Lanes, Particle, inline_lanes};
use glam::Vec3;

/// The vector from the centre to each particle.
#[inline_lanes]
pub(super) fn offset<P: Has<Pos>, L: Lanes>(p: &Batch<P, L>, center: Vec3) -> Float3<L> {
    match p.try_get::<Anchor>() {
        Some(anchor) => p.get::<Pos>() - anchor - center,
        None => p.get::<Pos>() - center,
    }
}

/// Shifts a centre that is a world position. An offset from an anchor stays the same, because the anchor is shifted.
pub(super) fn shift<P: Particle>(center: &mut Vec3, origin: Vec3) {
    // An effect file gives an `Anchor` to every force that has a centre.
    if !may_have::<P, Anchor>() {
        *center -= origin;
    }
}
