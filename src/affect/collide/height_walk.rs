//! A height field as a solid: following a path from triangle to triangle.
//!
//! Places are counted in cells from the centre of the first. The triangles then end where x, z or `x - z` is whole.

use super::heights::BLOCK;
use super::{HeightField, Segment, Solid};
use crate::lanes::{Float, Float2, Float3, Mask, repeat};
use crate::piece::Piece;
use crate::{Error, Lanes, inline_lanes};
use glam::{Vec2, Vec3};

/// A path that crosses more edges of one direction than this is tested at this many points.
const MAX_EDGES: u32 = 2048;

#[inline_lanes]
impl HeightField {
    fn in_cells<L: Lanes>(&self, point: Float3<L>) -> Float2<L> {
        (Float2::new(point.x, point.z) - self.first_center()) * self.cell_size().recip()
    }

    fn last_cell(&self) -> Vec2 {
        let [columns, _, rows] = self.heights.grid.counts();
        Vec2::new(columns as f32, rows as f32) - 1.0
    }

    /// The height of the surface in the world, and how much it rises in one cell along x and z.
    fn surface<L: Lanes>(&self, place: Float2<L>) -> (Float<L>, Float2<L>) {
        let (zero, one, last) = (place.x.literal(0.0), place.x.literal(1.0), self.last_cell());
        let inside = place.max(Float2::splat(zero)).min(last);
        let cell = inside.floor();
        let next = (cell + one).min(last);
        let height = |x: Float<L>, z: Float<L>| self.heights.grid.lookup((x + z * (last.x + 1.0)).truncate());

        let within = inside - cell;
        let x_first = within.x.gt(within.y);
        let first: Float<L> = height(cell.x, cell.y);
        let second = height(x_first.select(next.x, cell.x), x_first.select(cell.y, next.y));
        let rises = Float2::new(second - first, height(next.x, next.y) - second) * self.scale.y;
        let rise: Float2<L> = x_first.select(rises, Float2::new(rises.y, rises.x));
        let rise = Float2::new(place.x.eq(inside.x).select(rise.x, zero), place.y.eq(inside.y).select(rise.y, zero));
        (first * self.scale.y + self.position.y + rise.dot(within), rise)
    }

    /// The paths that may come near the surface. It reads one float.
    fn is_near<L: Lanes>(&self, segment: &Segment<L>) -> Mask<L> {
        let Segment { start, stride, .. } = *segment;
        let zero = start.x.literal(0.0);
        let lowest = start + stride.min(Float3::splat(zero));
        let block = self.in_cells(lowest).max(Float2::splat(zero)).min(self.last_cell()) * (BLOCK as f32).recip();
        let Float2 { x, y: z } = block.floor();
        let top: Float<L> = self.heights.tops.lookup((x + z * self.heights.tops.counts()[0] as f32).truncate());
        let reach = self.cell_size() * BLOCK as f32;
        let margin = (segment.error.x + segment.error.y + segment.error.z) * zero.literal(2.0);
        (lowest.y - segment.radius - margin).lt(top * self.scale.y + self.position.y)
            | stride.x.abs().gt(reach.x)
            | stride.z.abs().gt(reach.y)
    }
}

/// For a number that goes from `start` by `change`: the fraction at which it is first whole, and that between two such.
#[inline_lanes]
fn crossings<L: Lanes>(start: Float<L>, change: Float<L>) -> (Float<L>, Float<L>) {
    let between = change.abs().clamp(start.literal(1e-9), start.literal(MAX_EDGES as f32)).recip();
    ((start.literal(1.0) - (start * change.signum()).fract_gl()) * between, between)
}

#[inline_lanes]
impl Solid for HeightField {
    fn contains<L: Lanes>(&self, point: Float3<L>) -> Mask<L> {
        point.y.le(self.surface(self.in_cells(point)).0)
    }

    fn may_obstruct<L: Lanes>(&self, segment: &mut Segment<L>) -> bool {
        self.is_near(segment).any()
    }

    fn obstruct<L: Lanes>(&self, segment: &mut Segment<L>) {
        let is_near = self.is_near(segment);
        if !is_near.any() {
            return;
        }
        let per_cell = self.cell_size().recip();
        let start = self.in_cells(segment.start);
        let change = Float2::new(segment.stride.x, segment.stride.z) * per_cell;
        let (zero, one) = (start.x.literal(0.0), start.x.literal(1.0));
        let (x, x_step) = crossings(start.x, change.x);
        let (z, z_step) = crossings(start.y, change.y);
        let (diagonal, diagonal_step) = crossings(start.x - start.y, change.x - change.y);

        // Each round tests one triangle. A hit leaves a normal, whose y is above zero.
        let state = [zero, x, z, diagonal, zero, zero, zero, zero];
        let [.., normal_x, normal_y, normal_z, height] = repeat(3 * MAX_EDGES + 4, is_near, state, |state| {
            let [entry, x, z, diagonal, ..] = state;
            let exit = x.min(z).min(diagonal).min(one);
            let middle = (entry + exit) * one.literal(0.5);
            let (ground, rise) = self.surface(start + change * middle);
            let slope = rise * per_cell;
            let upright = (slope.length_squared() + one).sqrt().recip();
            let normal = Float3::new(-slope.x * upright, upright, -slope.y * upright);
            let height = (segment.start.y - segment.radius - ground + rise.dot(change) * middle) * upright;

            let approach = -segment.stride.dot(normal);
            let margin = segment.flat(normal, height).margin;
            let is_last = !exit.lt(one);
            // A path that leaves a triangle's plane is in the solid only if it still is at its end.
            let is_entering = approach.gt(zero) | (is_last & (entry.eq(zero) | (height - approach).lt(zero)));
            let hits = is_entering & (height - approach * exit).lt(margin + margin);
            let next = |at: Float<L>, step| at.le(exit).select(at + step, at);
            let (x, z, diagonal) = (next(x, x_step), next(z, z_step), next(diagonal, diagonal_step));
            ([exit, x, z, diagonal, normal.x, hits.select(normal.y, zero), normal.z, height], !(hits | is_last))
        });
        segment.test(normal_y.gt(zero), segment.flat(Float3::new(normal_x, normal_y, normal_z), height));
    }

    fn half_extent(&self) -> Vec3 {
        let size = (self.last_cell() + 1.0) * self.cell_size();
        Vec3::new(size.x, self.heights.largest * self.scale.y, size.y)
    }

    fn validate(&self) -> Result<(), Error> {
        self.check_params()
    }

    fn translate(&mut self, by: Vec3) {
        self.position += by;
    }
}
