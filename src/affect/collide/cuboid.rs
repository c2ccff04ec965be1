//! A box as a solid.

use super::Solid;
use super::path::{Path, Surface};
use crate::affect::Cuboid;
use crate::affect::basis::rotate;
use crate::lanes::{Float3, Mask};
use crate::{Error, Lanes, Sealed, check, inline_lanes};
use glam::{Mat3, Vec3};

impl Sealed for Cuboid {}

#[inline_lanes]
impl Solid for Cuboid {
    fn contains<L: Lanes>(&self, point: Float3<L>) -> Mask<L> {
        let local = rotate(Mat3::from_quat(self.rotation).transpose(), point - self.center);
        (local.abs() - self.size * 0.5).max_element().le(local.x.literal(0.0))
    }

    fn obstruct<L: Lanes>(&self, path: &mut Path<L>) {
        let rotation = Mat3::from_quat(self.rotation.normalize());
        let start = rotate(rotation.transpose(), path.start - self.center);
        let stride = rotate(rotation.transpose(), path.stride());
        let slack = path.slack(self.size.max_element());
        let zero = slack.literal(0.0);
        // A wall gets a minimum thickness, so that rounding cannot put a particle on its other side.
        let half = Float3::splat(slack * slack.literal(4.0)).max(self.size * 0.5);
        let gaps = start.abs() - half;
        let touching = gaps.max_element().le(slack);

        // Finds when the path enters and leaves the slab between each pair of faces. A path that only grazes a face
        // misses.
        let ahead = start * stride.map(|along| along.signum());
        let inverse_stride = stride.map(|along| along.abs().max(along.literal(1e-18)).recip());
        let enters = (slack - half - ahead) * inverse_stride;
        let leaves = (half - slack - ahead) * inverse_stride;
        let crosses = enters.max_element().max(zero).le(leaves.min_element());

        // If the path starts on or in the box, this is the nearest face. Otherwise it is the face of the last slab
        // entered.
        let face = largest_axis(touching.select(gaps, enters));
        let normal = rotate(rotation, face * start.map(|along| along.signum()));
        path.meet(touching | crosses, Surface { normal, level: normal.dot(self.center) + face.dot(half) }, slack);
    }

    fn validate(&self) -> Result<(), Error> {
        check::finite("the cuboid's centre", self.center)?;
        check::finite("the cuboid's size", self.size)?;
        check::non_negative("the cuboid's size", self.size.min_element())?;
        check::rotation("the cuboid's rotation", self.rotation)
    }

    fn translate(&mut self, by: Vec3) {
        self.center += by;
    }
}

/// The unit vector along the axis of the largest component.
#[inline_lanes]
fn largest_axis<L: Lanes>(vector: Float3<L>) -> Float3<L> {
    let x = vector.x.ge(vector.y.max(vector.z));
    let y = !x & vector.y.ge(vector.z);
    let unit = |on: Mask<L>| on.select(vector.x.literal(1.0), vector.x.literal(0.0));
    Float3::new(unit(x), unit(y), unit(!(x | y)))
}
