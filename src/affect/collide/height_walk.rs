//! A height field as a solid: following a path from triangle to triangle.
//!
//! Places are counted in cells from the centre of the first. The triangles then end where x, z or `x - z` is whole.

use super::{HeightField, Resting, Segment, Solid};
use crate::lanes::{Float, Float2, Float3, Mask, repeat};
use crate::piece::Piece;
use crate::{Error, Lanes, inline_lanes};
use glam::{Vec2, Vec3};

/// A path that crosses more edges of one direction than this is tested at this many points.
const MAX_EDGES: u32 = 2048;

/// A little less than [`Segment::test`] takes for a contact, so that rounding cannot make that ignore a hit.
const CONTACT_MARGINS: f32 = 1.999;

/// That rounding also grows with the stride, by up to this fraction of its length.
const STRIDE_ROUNDING: f32 = 5e-7;

/// The quick test selects paths within this many margins of the surface. A resting particle is within four.
const NEAR_MARGINS: f32 = 5.0;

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
        let height = |x: Float<L>, z: Float<L>| self.heights.grid.lookup((x + z * (last.x + 1.0)).to_int_bits());

        let within = inside - cell;
        let x_first = within.x.gt(within.y);
        let first: Float<L> = height(cell.x, cell.y);
        let second = height(x_first.select(next.x, cell.x), x_first.select(cell.y, next.y));
        let rises = Float2::new(second - first, height(next.x, next.y) - second) * self.scale.y;
        let rise: Float2<L> = x_first.select(rises, Float2::new(rises.y, rises.x));
        let rise = Float2::new(place.x.eq(inside.x).select(rise.x, zero), place.y.eq(inside.y).select(rise.y, zero));
        (first * self.scale.y + self.position.y + rise.dot(within), rise)
    }

    /// The lowest point of each particle on its path, measured from the origin of the grid.
    fn lowest<L: Lanes>(&self, segment: &Segment<L>) -> Float<L> {
        let Segment { start, stride, error, radius, .. } = *segment;
        let margin = error.x + error.y + error.z;
        start.y + stride.y.min(margin.literal(0.0)) - self.position.y - radius - margin * margin.literal(NEAR_MARGINS)
    }

    /// The paths that go below its highest point.
    fn is_low<L: Lanes>(&self, segment: &Segment<L>) -> Mask<L> {
        self.lowest(segment).lt(self.heights.highest * self.scale.y)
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
    const HAS_QUICK_TEST: bool = true;

    fn contains<L: Lanes>(&self, point: Float3<L>) -> Mask<L> {
        point.y.le(self.surface(self.in_cells(point)).0)
    }

    /// Above a steep crest it can leave out a path that is only within the rounding margin of a side.
    fn may_obstruct<L: Lanes>(&self, segment: &mut Segment<L>) -> Mask<L> {
        let is_low = self.is_low(segment);
        if !is_low.any() {
            return is_low;
        }
        // A path that goes further than one cell along x or z has no bound, so it is selected.
        let Segment { start, stride, error, .. } = *segment;
        let half = stride * start.x.literal(0.5);
        let middle = (start + half - self.position) * self.scale.recip();
        let extent = (half.abs() + error * start.x.literal(NEAR_MARGINS)) * self.scale.recip();
        is_low & self.lowest(segment).lt(self.heights.depths.around(middle, extent) * -self.scale.y)
    }

    fn quick_test<L: Lanes>(&self, segment: &mut Segment<L>, resting: &mut Resting<L>) -> Mask<L> {
        let is_near = self.may_obstruct(segment);
        if !(is_near & resting.was_still()).any() {
            return is_near;
        }
        let (ground, rise) = self.surface(self.in_cells(segment.start));
        let height = segment.start.y - segment.radius - ground;
        let slope = rise * self.cell_size().recip();
        resting.test(is_near, segment.flat(Float3::new(-slope.x, height.literal(1.0), -slope.y), height))
    }

    fn obstruct<L: Lanes>(&self, segment: &mut Segment<L>) {
        let is_low = self.is_low(segment);
        if !is_low.any() {
            return;
        }
        let per_cell = self.cell_size().recip();
        let start = self.in_cells(segment.start);
        let change = Float2::new(segment.stride.x, segment.stride.z) * per_cell;
        let (zero, one) = (start.x.literal(0.0), start.x.literal(1.0));
        let (x, x_step) = crossings(start.x, change.x);
        let (z, z_step) = crossings(start.y, change.y);
        let (diagonal, diagonal_step) = crossings(start.x - start.y, change.x - change.y);
        let length = segment.stride.abs().max_element();
        let contact_gaps = segment.error * one.literal(CONTACT_MARGINS) - length * one.literal(STRIDE_ROUNDING);

        // Each round tests one triangle. It measures along y, which saves normalising each normal.
        let state = [zero, x, z, diagonal, zero, zero, zero, zero];
        let [.., hit, slope_x, slope_z, height] = repeat(3 * MAX_EDGES + 4, is_low, state, |state| {
            let [entry, x, z, diagonal, ..] = state;
            let exit = x.min(z).min(diagonal).min(one);
            let middle = (entry + exit) * one.literal(0.5);
            let (ground, rise) = self.surface(start + change * middle);
            let slope = rise * per_cell;
            let height = segment.start.y - segment.radius - ground + rise.dot(change) * middle;
            let approach = rise.dot(change) - segment.stride.y;
            let contact_gap = Float3::new(slope.x, one, slope.y).abs().dot(contact_gaps);

            let is_last = !exit.lt(one);
            // A path that leaves a triangle's plane is in the solid only if it still is at its end.
            let is_entering = approach.gt(zero) | (is_last & (entry.eq(zero) | (height - approach).lt(zero)));
            let hits = is_entering & (height - approach * exit).lt(contact_gap);
            let next = |at: Float<L>, step| at.le(exit).select(at + step, at);
            let (x, z, diagonal) = (next(x, x_step), next(z, z_step), next(diagonal, diagonal_step));
            ([exit, x, z, diagonal, hits.select(one, zero), slope.x, slope.y, height], !(hits | is_last))
        });
        if hit.gt(zero).any() {
            let normal = Float3::new(-slope_x, one, -slope_z);
            let per_length = normal.length().recip();
            segment.test(hit.gt(zero), segment.flat(normal * per_length, height * per_length));
        }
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
