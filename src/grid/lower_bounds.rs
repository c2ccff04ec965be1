//! Lower bounds of a grid's values, for the quick test of a height field or a distance field.
//!
//! Each block of two cells a side has a linear function that is nowhere above the values in and around it.
//! Blending leaves a linear function as it is, so that also holds between the cells.
//! On a slope, this selects far fewer particles than the block's least value would: see `benches/level.rs`.

use super::cells::to_floats;
use crate::lanes::{Float, Float3};
use crate::{Lanes, inline_lanes};
use glam::{Vec3, Vec4};
use std::fmt;
use std::sync::Arc;

/// What rounding can add to a function, as a fraction of the size of its terms.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// How much a function rises in one cell along each axis, and then its value at the grid's lowest corner.
type Function = [f32; 4];

/// Lower bounds of the values of a grid, from [`Grid::lower_bounds`](super::Grid::lower_bounds).
///
/// They suit the [quick test](crate::affect::Solid::may_obstruct) of a solid.
///
/// ```
/// use motes::grid::Grid;
/// use motes::prelude::*;
///
/// #[affector]
/// fn fit_in<P: Has<Pos> + Has<Size>, L: Lanes>(p: &mut Batch<P, L>, room: &Grid<f32>) {
///     p.set::<Size>(room.lower_bounds().around(p.get::<Pos>(), Float3::splat(p.get::<Size>())));
/// }
///
/// let room = Grid::from_fn([8; 3], Vec3::ZERO..Vec3::splat(8.0), |point| point.y)?;
/// let mut smoke = System::<Parts![Pos, Size]>::builder(1).on_update(fit_in(room)).build()?;
/// smoke.push(parts![Pos(Vec3::splat(3.0)), Size(0.25)])?;
/// smoke.step(0.1)?;
/// assert!((2.749..=2.75).contains(&smoke.column::<Size>()[0]));
/// # Ok::<(), motes::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct LowerBounds {
    functions: Arc<[f32]>,
    /// The grid's lowest corner.
    start: Vec3,
    cells_per_unit: Vec3,
    /// In cells from that corner.
    last_center: Vec3,
    /// The floats from one block to the next along each axis.
    strides: Vec3,
}

impl LowerBounds {
    pub(super) fn new(counts: [u32; 3], start: Vec3, cells_per_unit: Vec3, values: &[f32]) -> Self {
        let [across, up, deep] = counts.map(|count| count.div_ceil(2));
        let mut functions = Vec::with_capacity((across * up * deep) as usize);
        for z in 0..deep {
            for y in 0..up {
                functions.extend((0..across).map(|x| fit([2 * x, 2 * y, 2 * z], counts, values)));
            }
        }
        Self {
            functions: functions.as_flattened().into(),
            start,
            // Nothing changes along an axis with one cell, so no extent along it is too large.
            cells_per_unit: Vec3::select(to_floats(counts).cmpgt(Vec3::ONE), cells_per_unit, Vec3::ZERO),
            last_center: to_floats(counts) - 0.5,
            strides: to_floats([1, across, across * up]) * 4.0,
        }
    }
}

#[inline_lanes]
impl LowerBounds {
    /// A number that no [sample](super::Grid::sample) within `extent` of `point` is below, apart from rounding.
    ///
    /// It is close to the least sample where the values rise evenly. Outside the box, they are those of its edge.
    /// It is `f32::MIN` if `extent` is more than half a cell along an axis that has several. No side may be negative.
    pub fn around<L: Lanes>(&self, point: Float3<L>, extent: Float3<L>) -> Float<L> {
        let (zero, half) = (point.x.literal(0.0), point.x.literal(0.5));
        // These are in cells: the place and the extent, and then what the place adds to the index.
        let along = |axis: usize, point: Float<L>, extent: Float<L>| {
            let place = ((point - self.start[axis]) * self.cells_per_unit[axis]).max(half).min(self.last_center[axis]);
            (place, extent * self.cells_per_unit[axis], (place * half).floor() * self.strides[axis])
        };
        let least_rise = |rise: Float<L>, place: Float<L>, extent: Float<L>| rise * place - rise.abs() * extent;

        let (x, x_extent, x_index) = along(0, point.x, extent.x);
        let (z, z_extent, z_index) = along(2, point.z, extent.z);
        // A height field has one layer, and skipping y makes its test quicker.
        let has_layers = !L::BRANCHES || self.cells_per_unit.y != 0.0;
        let (y, y_extent, y_index) = if has_layers { along(1, point.y, extent.y) } else { (zero, zero, zero) };
        let [x_rise, y_rise, z_rise, first] = (x_index + z_index + y_index).to_int_bits().lookup_run(&self.functions);
        let mut least = first + least_rise(x_rise, x, x_extent) + least_rise(z_rise, z, z_extent);
        let mut longest = x_extent.max(z_extent);
        if has_layers {
            least += least_rise(y_rise, y, y_extent);
            longest = longest.max(y_extent);
        }
        longest.gt(half).select(point.x.literal(f32::MIN), least)
    }
}

/// The function of the block that starts with the cell `first`.
fn fit(first: [u32; 3], counts: [u32; 3], values: &[f32]) -> Function {
    // The block's own cells, and one more on each side.
    let cells = |axis: usize| [0, 1, 2, 3].map(|offset| (first[axis] + offset).clamp(1, counts[axis]) - 1);
    let (xs, ys, zs) = (cells(0), cells(1), cells(2));
    let row = |y: u32, z: u32| Vec4::from(xs.map(|x| values[(x + (y + z * counts[1]) * counts[0]) as usize]));

    // The rise comes from the outer corners, so that it also follows a cliff beside the block.
    let [a, b, c, d] = [row(ys[0], zs[0]), row(ys[3], zs[0]), row(ys[0], zs[3]), row(ys[3], zs[3])];
    let (sum, along_y, along_z) = (a + b + c + d, (b - a) + (d - c), (c - a) + (d - b));
    let spans = to_floats([xs, ys, zs].map(|cells| (cells[3] - cells[0]).max(1)));
    let rise = Vec3::new(sum.w - sum.x, along_y.x + along_y.w, along_z.x + along_z.w) / (4.0 * spans);

    // These are the values at the block's middle of the highest flat function, and of the highest with that rise.
    let (mut flat, mut sloped) = (Vec4::MAX, Vec4::MAX);
    let middle = to_floats(first) + 1.0;
    let from_middle = |cell: u32, axis: usize| cell as f32 + 0.5 - middle[axis];
    let rises_x = Vec4::from(xs.map(|x| from_middle(x, 0))) * rise.x;
    for z in zs[0]..zs[3] + 1 {
        for y in ys[0]..ys[3] + 1 {
            let values = row(y, z);
            flat = flat.min(values);
            sloped = sloped.min(values - rises_x - (from_middle(y, 1) * rise.y + from_middle(z, 2) * rise.z));
        }
    }
    let (flat, sloped) = (flat.min_element(), sloped.min_element());
    if sloped <= flat {
        return [0.0, 0.0, 0.0, flat];
    }
    let rounding = (sloped.abs() + rise.abs().dot(middle + 2.0)) * ROUNDING;
    rise.extend(sloped - rise.dot(middle) - rounding).into()
}

impl fmt::Debug for LowerBounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LowerBounds").finish_non_exhaustive()
    }
}
