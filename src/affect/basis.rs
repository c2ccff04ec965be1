//! Orthonormal axes around one direction.

use crate::lanes::{Float, Float2, Float3, Mask};
use crate::{Lanes, inline_lanes};
use glam::{BVec3, Mat3, Vec3};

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

    /// A vector in the plane at right angles to the axis.
    pub fn flat<L: Lanes>(self, across: Float2<L>) -> Float3<L> {
        across.x * self.across.0 + across.y * self.across.1
    }

    pub fn vector<L: Lanes>(self, across: Float2<L>, along: Float<L>) -> Float3<L> {
        self.flat(across) + along * self.axis
    }
}

/// `direction` normalised, or +y if it has no length. It has no branch, so the optimiser can move it out of the loop
/// over batches.
#[inline(always)]
pub(super) fn unit(direction: Vec3) -> Vec3 {
    let direction = Vec3::select(BVec3::splat(direction.length_squared() > 1e-30), direction, Vec3::Y);
    direction / direction.length()
}

/// `vector`, rotated by a matrix that all the particles share.
#[inline(always)]
pub(super) fn rotate<L: Lanes>(matrix: Mat3, vector: Float3<L>) -> Float3<L> {
    vector.x * matrix.x_axis + vector.y * matrix.y_axis + vector.z * matrix.z_axis
}

/// The unit vector along the axis of the largest component.
#[inline_lanes]
pub(super) fn largest_axis<L: Lanes>(vector: Float3<L>) -> Float3<L> {
    let x = vector.x.ge(vector.y.max(vector.z));
    let y = !x & vector.y.ge(vector.z);
    let unit = |on: Mask<L>| on.select(vector.x.literal(1.0), vector.x.literal(0.0));
    Float3::new(unit(x), unit(y), unit(!(x | y)))
}

/// `vector`, turned anticlockwise in the xy plane.
#[inline_lanes]
pub(super) fn turn_about_z<L: Lanes>(vector: Float3<L>, angle: Float<L>) -> Float3<L> {
    let (sin, cos) = angle.sin_cos();
    Float3::new(vector.x * cos - vector.y * sin, vector.x * sin + vector.y * cos, vector.z)
}
