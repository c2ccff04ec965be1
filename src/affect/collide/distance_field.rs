//! A signed distance field as a solid.

use super::{Resting, Segment, Solid, Surface};
use crate::affect::basis::{largest_axis, rotate};
use crate::grid::Grid;
use crate::lanes::{Float, Float3, Mask, repeat};
use crate::piece::Piece;
use crate::{Error, Lanes, inline_lanes};
use glam::{Mat3, Quat, Vec3};

/// The most samples along one path.
const MAX_SAMPLES: u32 = 4096;

/// The shortest step between two samples, in cells. It must not reach the middle of a wall.
const MIN_STEP: f32 = 0.25;

/// The margin of the surface, in cells. A particle that slides round a bend has a contact each time that it crosses this.
const TOLERANCE: f32 = 1.0 / 1024.0;

/// The quick test selects paths within this many margins of the surface. A resting particle is within four.
const NEAR_MARGINS: f32 = 5.0;

/// Values down to this fraction of the true distances give the right depth of a contact.
const MIN_GRADIENT: f32 = 0.25;

/// A [`Solid`] of any shape, given by a grid of distances to its surface. They are negative inside it.
///
/// No path passes through a part that is at least two cells thick, for up to 1,024 cells in a step.
/// The values must not be larger than the true distances. Near the surface they should be at least a quarter of those,
/// or particles will not come to rest. A particle with a radius touches it where the value equals that radius.
/// Nothing is solid outside the grid's box, so leave room in that for the radius.
///
/// The first system that gets a grid makes its [lower bounds](Grid::lower_bounds), which add half to its memory.
///
/// ```
/// use motes::affect::DistanceField;
/// use motes::grid::Grid;
/// use motes::prelude::*;
///
/// let hollow = Grid::from_fn([40; 3], Vec3::splat(-2.0)..Vec3::splat(2.0), |at| (at.length() - 1.5).abs() - 0.1)?;
/// let shell = Collide::new(DistanceField::new(hollow)).bounce(1.0);
/// let mut bees = System::<Parts![Pos, Vel]>::builder(50)
///     .on_birth(Spray::new(Vec3::Y, 3.0, 30.0))
///     .on_update((Advance, shell))
///     .build()?;
/// bees.burst(Burst::new(50))?;
/// (0..20).try_for_each(|_| bees.step(0.05))?;
/// assert!(bees.iter().all(|bee| bee.get::<Pos>().length() < 1.45));
/// # Ok::<(), motes::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Piece)]
#[must_use]
#[non_exhaustive]
#[piece(not_affector, rust = "DistanceField::new({grid})")]
pub struct DistanceField {
    /// The distances, in the units of the grid's box.
    pub grid: Grid<f32>,
    /// Where the origin of the grid is.
    #[param(position, default, method = "at")]
    pub position: Vec3,
    /// Its rotation about that origin.
    #[param(default, method = "rotated")]
    pub rotation: Quat,
    /// Multiplies the grid's box and its distances.
    #[param(range(1e-6, 1e6), default = 1.0, method = "scaled")]
    pub scale: f32,
}

impl DistanceField {
    /// The solid with these distances, in the place of their grid.
    pub fn new(grid: Grid<f32>) -> Self {
        Self { grid, position: Vec3::ZERO, rotation: Quat::IDENTITY, scale: 1.0 }
    }

    /// The same field, with its [`position`](#structfield.position) moved.
    pub fn at(self, position: impl Into<Vec3>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// The same field with another [`rotation`](#structfield.rotation).
    pub fn rotated(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// The same field with another [`scale`](#structfield.scale).
    pub fn scaled(self, scale: f32) -> Self {
        Self { scale, ..self }
    }
}

/// A ball around each path, in the axes and the units of the grid.
#[derive(Clone, Copy)]
struct Reach<L: Lanes> {
    middle: Float3<L>,
    half_length: Float<L>,
    /// The particle's radius, and the margins.
    clearance: Float<L>,
}

#[inline_lanes]
impl DistanceField {
    /// A vector of the world, in the axes and the units of the grid.
    fn in_grid<L: Lanes>(&self, vector: Float3<L>) -> Float3<L> {
        rotate(Mat3::from_quat(self.rotation).transpose() * self.scale.recip(), vector)
    }

    /// How far a point of the grid is from the middle of its box, and how far outside each pair of its faces.
    fn against_box<L: Lanes>(&self, point: Float3<L>) -> (Float3<L>, Float3<L>) {
        let bounds = self.grid.bounds();
        let offset = point - bounds.start.midpoint(bounds.end);
        (offset, offset.abs() - (bounds.end - bounds.start) * 0.5)
    }

    /// The distance in the world from a point of the grid to the solid, and the way out in the axes of the grid.
    fn distance<L: Lanes>(&self, point: Float3<L>) -> (Float<L>, Float3<L>) {
        let (distance, gradient) = self.grid.sample_with_gradient(point);
        let (offset, beyond) = self.against_box(point);
        let is_cut = beyond.max_element().gt(distance);
        let mut outward = gradient;
        if is_cut.any() {
            outward = is_cut.select(largest_axis(beyond) * offset.map(|along| along.signum()), gradient);
        }
        (distance.max(beyond.max_element()) * self.scale, outward)
    }

    fn margin<L: Lanes>(&self, segment: &Segment<L>) -> Float<L> {
        segment.error.x + segment.error.y + segment.error.z + self.shortest_side() * TOLERANCE
    }

    /// That of a cell, in the world.
    fn shortest_side(&self) -> f32 {
        self.grid.cell_size().min_element() * self.scale
    }

    fn reach<L: Lanes>(&self, segment: &Segment<L>) -> Reach<L> {
        let half = segment.stride * segment.radius.literal(0.5);
        let clearance = segment.radius + self.margin(segment) * segment.radius.literal(NEAR_MARGINS);
        Reach {
            middle: self.in_grid(segment.start + half - self.position),
            half_length: half.length() * self.scale.recip(),
            clearance: clearance * self.scale.recip(),
        }
    }

    fn is_near_box<L: Lanes>(&self, reach: &Reach<L>) -> Mask<L> {
        self.against_box(reach.middle).1.max_element().lt(reach.half_length + reach.clearance)
    }

    /// The surface that a sample has found, at `fraction` of the stride.
    fn surface<L: Lanes>(
        &self,
        segment: &Segment<L>,
        fraction: Float<L>,
        gap: Float<L>,
        outward: Float3<L>,
    ) -> Surface<L> {
        let (zero, margin) = (gap.literal(0.0), self.margin(segment));
        let normal = rotate(Mat3::from_quat(self.rotation), outward).normalize_or(Vec3::Y);
        // A path that grazes an edge ends with a normal that points ahead. Its start is not behind that surface.
        let approach = -segment.stride.dot(normal).min(zero) * fraction;
        // Where the values are too small, their gradient tells how much deeper the sample really is.
        let depth = (margin + margin - gap).max(zero);
        let gradient = outward.length().clamp(gap.literal(MIN_GRADIENT), gap.literal(1.0));
        let hidden_depth = (depth / gradient - depth).min(approach * gap.literal(MIN_GRADIENT.recip()));
        let mut surface = segment.flat(normal, gap - hidden_depth + approach);
        surface.margin = margin;
        // The bend is not known, so this is for a round edge with a radius of a few cells.
        surface.lift = segment.stride.cross(normal).length_squared() * (4.0 * self.shortest_side()).recip();
        surface
    }
}

#[inline_lanes]
impl Solid for DistanceField {
    const HAS_QUICK_TEST: bool = true;

    fn contains<L: Lanes>(&self, point: Float3<L>) -> Mask<L> {
        self.distance(self.in_grid(point - self.position)).0.le(point.x.literal(0.0))
    }

    fn may_obstruct<L: Lanes>(&self, segment: &mut Segment<L>) -> Mask<L> {
        let reach = self.reach(segment);
        let is_near_box = self.is_near_box(&reach);
        if !is_near_box.any() {
            return is_near_box;
        }
        let Reach { middle, half_length, clearance } = reach;
        // A distance changes no faster than the place, so a path is free if a value near its middle is this large.
        let enough = half_length + clearance + self.grid.cell_size().length();
        if !L::BRANCHES {
            // The GPU is not sent the lower bounds.
            let nearest: Float<L> = self.grid.nearest(middle);
            return is_near_box & nearest.lt(enough);
        }
        // The lower bounds cover the whole of a short path, but only the middle of a long one.
        let is_long = half_length.ge(self.grid.cell_size().min_element() * 0.5);
        let extent = Float3::splat(is_long.select(enough.literal(0.0), half_length));
        let least = self.grid.lower_bounds().around(middle, extent);
        is_near_box & least.lt(is_long.select(enough, clearance))
    }

    fn quick_test<L: Lanes>(&self, segment: &mut Segment<L>, resting: &mut Resting<L>) -> Mask<L> {
        let is_near = self.may_obstruct(segment);
        if !(is_near & resting.was_still()).any() {
            return is_near;
        }
        // `obstruct` samples a short path at its end. Another place would give a slightly different height.
        let (distance, outward) = self.distance(self.in_grid(segment.start + segment.stride - self.position));
        resting.test(is_near, self.surface(segment, distance.literal(1.0), distance - segment.radius, outward))
    }

    fn obstruct<L: Lanes>(&self, segment: &mut Segment<L>) {
        // On the CPU, a collider makes the quick test once, before all the contacts of a step.
        let is_near = if L::BRANCHES { self.is_near_box(&self.reach(segment)) } else { self.may_obstruct(segment) };
        if !is_near.any() {
            return;
        }
        let (start, stride) = (self.in_grid(segment.start - self.position), self.in_grid(segment.stride));
        let margin = self.margin(segment);
        let (zero, one) = (margin.literal(0.0), margin.literal(1.0));
        let per_length = segment.stride.length().max(one.literal(1e-12)).recip();
        let min_step = (per_length * (self.shortest_side() * MIN_STEP)).max(one.literal(1.0 / MAX_SAMPLES as f32));

        // Each round goes as far along the path as the last distance is known to be free.
        let state = [min_step.min(one), zero, zero, zero, zero, zero];
        let [fraction, hit, x, y, z, gap] = repeat(MAX_SAMPLES + 2, is_near, state, |[fraction, ..]| {
            let (distance, outward) = self.distance(start + stride * fraction);
            let gap = distance - segment.radius;
            let is_last = !fraction.lt(one);
            let hits = gap.lt(margin + margin) & (stride.dot(outward).lt(zero) | is_last);
            let is_free = (fraction + (gap - margin - margin) * per_length).gt(one);
            let next = hits.select(fraction, (fraction + (gap * per_length).max(min_step)).min(one));
            ([next, hits.select(one, zero), outward.x, outward.y, outward.z, gap], !(hits | is_last | is_free))
        });
        if hit.gt(zero).any() {
            segment.test(hit.gt(zero), self.surface(segment, fraction, gap, Float3::new(x, y, z)));
        }
    }

    fn half_extent(&self) -> Vec3 {
        let bounds = self.grid.bounds();
        Vec3::splat(bounds.start.abs().max(bounds.end.abs()).max_element() * self.scale)
    }

    fn validate(&self) -> Result<(), Error> {
        // They are made now, so that no step waits for them.
        self.grid.lower_bounds();
        self.check_params()
    }

    fn translate(&mut self, by: Vec3) {
        self.position += by;
    }
}
