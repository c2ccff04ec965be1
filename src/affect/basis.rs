//! Axes built round one direction.

use crate::lanes::{Float, Float2, Float3};
use crate::{Lanes, inline_lanes};
use glam::Vec3;

/// A unit axis, and two more at right angles to it.
#[derive(Clone, Copy)]
pub(super) struct Basis {
    pub axis: Vec3,
    across: (Vec3, Vec3),
}

#[inline_lanes]
impl Basis {
    pub fn around(direction: Vec3) -> Self {
        let axis = unit(direction);
        Self { axis, across: axis.any_orthonormal_pair() }
    }

    /// A vector in the plane that faces along the axis.
    pub fn flat<L: Lanes>(self, across: Float2<L>) -> Float3<L> {
        across.x * self.across.0 + across.y * self.across.1
    }

    pub fn vector<L: Lanes>(self, across: Float2<L>, along: Float<L>) -> Float3<L> {
        self.flat(across) + along * self.axis
    }
}

/// `direction` at length 1. It has no branch, so that it is lifted out of the loop over batches.
#[inline(always)]
pub(super) fn unit(direction: Vec3) -> Vec3 {
    direction / direction.length().max(f32::MIN_POSITIVE)
}
