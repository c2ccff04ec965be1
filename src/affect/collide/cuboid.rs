//! A box as a solid.

use super::{Segment, Solid};
use crate::affect::Cuboid;
use crate::affect::basis::{largest_axis, rotate};
use crate::lanes::{Float, Float3, Mask};
use crate::piece::Piece;
use crate::{Error, Lanes, inline_lanes};
use glam::{Mat3, Vec3};

#[inline_lanes]
impl Solid for Cuboid {
    fn is_convex(&self) -> bool {
        true
    }

    fn contains<L: Lanes>(&self, point: Float3<L>) -> Mask<L> {
        let local = rotate(Mat3::from_quat(self.rotation).transpose(), point - self.center);
        (local.abs() - self.size * 0.5).max_element().le(local.x.literal(0.0))
    }

    fn obstruct<L: Lanes>(&self, segment: &mut Segment<L>) {
        // glam's `normalize` rounds differently on each platform.
        let squares = self.rotation.to_array().map(|part| part * part);
        let rotation = Mat3::from_quat(self.rotation / ((squares[0] + squares[2]) + (squares[1] + squares[3])).sqrt());
        let to_local = rotation.transpose();
        let start = rotate(to_local, segment.start - self.center);
        let stride = rotate(to_local, segment.stride);
        let margins = rotate(to_local.abs(), segment.error);
        let number = |value| start.x.literal(value);
        // A wall gets a minimum thickness, so that rounding cannot put a particle on its other side.
        let half = (margins * number(4.0)).max(self.size * 0.5) + segment.radius;
        let sides = start.map(|along| along.signum());
        let heights = start.abs() - half;
        let inside = (heights - margins).max_element().le(number(0.0));

        // Finds when the path enters and leaves the slab between each pair of faces.
        let ahead = start * stride.map(|along| along.signum());
        let inverse_stride = stride.map(|along| along.abs().max(number(1e-18)).recip());
        let enters = (-(half + margins) - ahead) * inverse_stride;
        let leaves = (half + margins - ahead) * inverse_stride;
        let aimed = inside | enters.max_element().max(number(0.0)).le(leaves.min_element());
        if !aimed.any() {
            return;
        }

        // A particle inside leaves by the nearest face, unless a flush solid has just pushed it in by that face.
        let mut exits = heights - margins;
        if !segment.alone {
            let deep = heights.max_element().lt(number(0.0));
            let mut skip_faces_against = |normal: Float3<L>| {
                let facing = rotate(to_local, normal) * sides;
                let skip = |facing: Float<L>, exit| (deep & facing.lt(number(-0.999_999))).select(number(-1e30), exit);
                exits = Float3::new(skip(facing.x, exits.x), skip(facing.y, exits.y), skip(facing.z, exits.z));
            };
            skip_faces_against(segment.touched[0]);
            skip_faces_against(segment.touched[1]);
        }
        let face = largest_axis(inside.select(exits, enters));
        let mut surface = segment.flat(rotate(rotation, face * sides), face.dot(heights));
        surface.margin = face.dot(margins);
        segment.test(aimed, surface);
    }

    fn half_extent(&self) -> Vec3 {
        Mat3::from_quat(self.rotation).abs() * (self.size * 0.5)
    }

    fn validate(&self) -> Result<(), Error> {
        self.check_params()
    }

    fn translate(&mut self, by: Vec3) {
        self.center += by;
    }
}
