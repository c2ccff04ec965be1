//! Lower bounds of a grid's values, for the quick test of a height field or a distance field.
//!
//! Each block of two cells a side has a linear function that is nowhere above the values in and around it.
//! Blending leaves a linear function as it is, so that also holds between the cells.
//! On a slope, this selects far fewer particles than the block's least value would: see `benches/level.rs`.

use super::cells::to_floats;
use crate::lanes::Float;
use crate::{Lanes, inline_lanes};
use glam::{Vec3, Vec4};
use std::fmt;
use std::sync::Arc;

/// What rounding can add to a function, as a fraction of the size of its terms.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// How much a function rises in one cell along each axis, and then its value at the grid's lowest corner.
type Function = [f32; 4];

#[derive(Clone, PartialEq)]
pub(crate) struct LowerBounds {
    functions: Arc<[f32]>,
    last_center: Vec3,
    /// The floats from one block to the next along each axis.
    strides: Vec3,
}

impl LowerBounds {
    /// A function holds for this many cells around its block.
    pub const MAX_EXTENT: f32 = 0.5;

    /// `value` gives the value of a cell from its index, in which the first axis changes fastest.
    pub fn new(counts: [u32; 3], value: impl Fn(usize) -> f32) -> Self {
        let [across, up, deep] = counts.map(|count| count.div_ceil(2));
        let mut functions = Vec::with_capacity((across * up * deep) as usize);
        for z in 0..deep {
            for y in 0..up {
                functions.extend((0..across).map(|x| fit([2 * x, 2 * y, 2 * z], counts, &value)));
            }
        }
        Self {
            functions: functions.as_flattened().into(),
            last_center: to_floats(counts) - 0.5,
            strides: to_floats([1, across, across * up]) * 4.0,
        }
    }
}

#[inline_lanes]
impl LowerBounds {
    /// A number that no value within `extent` of `place` is below.
    ///
    /// No side of `extent` may be more than `MAX_EXTENT`.
    /// Both are in cells, and `place` is counted from the grid's lowest corner.
    /// Outside the grid, the values are those of its edge.
    #[allow(clippy::needless_range_loop, reason = "a dev build unrolls only a loop over indices")]
    pub fn around<L: Lanes, const AXES: usize>(
        &self,
        mut place: [Float<L>; AXES],
        extent: [Float<L>; AXES],
    ) -> Float<L> {
        let (mut index, half) = (place[0].literal(0.0), place[0].literal(0.5));
        for axis in 0..AXES {
            place[axis] = place[axis].max(half).min(self.last_center[axis]);
            index += (place[axis] * half).floor() * self.strides[axis];
        }
        let [rises @ .., mut least] = index.to_int_bits().lookup_run::<4>(&self.functions);
        for axis in 0..AXES {
            least += rises[axis] * place[axis] - rises[axis].abs() * extent[axis];
        }
        least
    }
}

/// The function of the block that starts with the cell `first`.
fn fit(first: [u32; 3], counts: [u32; 3], value: &impl Fn(usize) -> f32) -> Function {
    // The block's own cells, and one more on each side.
    let cells = |axis: usize| [0, 1, 2, 3].map(|offset| (first[axis] + offset).clamp(1, counts[axis]) - 1);
    let (xs, ys, zs) = (cells(0), cells(1), cells(2));
    let row = |y: u32, z: u32| Vec4::from(xs.map(|x| value((x + (y + z * counts[1]) * counts[0]) as usize)));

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
