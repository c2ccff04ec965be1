//! Reading a grid on lanes.

use super::grid::{Grid, GridValue};
use crate::lanes::{Float, Float3, Operand, Uint, Wide};
use crate::{Lanes, inline_lanes};
use glam::Vec3;

/// What a [`Grid`] holds outside its box. Changing it builds no new shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outside {
    /// Zero.
    Zero,
    /// The value at the nearest point of the box.
    Edge,
    /// Copies of the box, which fill all space.
    Repeat,
}

/// The eight cells around a point.
struct Neighbours<L: Lanes> {
    /// For each axis, what the cell on either side adds to the index of a float.
    offsets: [[Uint<L>; 2]; 3],
    /// How far the point is from the first side to the second.
    weight: Float3<L>,
}

#[inline_lanes]
impl<T: GridValue> Grid<T> {
    /// The value at each particle's `point`, blended linearly from the eight nearest cells.
    pub fn sample<L: Lanes>(&self, point: Float3<L>, outside: Outside) -> T::Wide<L> {
        let neighbours = self.neighbours(point, outside == Outside::Repeat);
        let Float3 { x, y, z } = neighbours.weight;
        let beyond = (self.bounds().start - point).max(point - self.bounds().end).max_element();
        let is_zero = beyond.gt(x.literal(0.0)) & (outside == Outside::Zero).widen(x.0);
        let [[left, right], ys, zs] = neighbours.offsets;
        let blend = |mut first: [Float<L>; 4], second: [Float<L>; 4], weight: Float<L>| {
            for component in 0..T::COLUMNS {
                first[component] = first[component].lerp(second[component], weight);
            }
            first
        };
        let along_x = |row: Uint<L>| blend(self.components(row + left), self.components(row + right), x);
        let along_y = |layer: Uint<L>| blend(along_x(layer + ys[0]), along_x(layer + ys[1]), y);
        let value = blend(along_y(zs[0]), along_y(zs[1]), z);
        let mut words = x.to_words();
        for component in 0..T::COLUMNS {
            words[component] = is_zero.select(x.literal(0.0), value[component]).to_bits();
        }
        Wide::from_words(words)
    }

    /// The value of the cell that each `point` is in or nearest to. It is about eight times as quick as a blend.
    pub fn nearest<L: Lanes>(&self, point: Float3<L>) -> T::Wide<L> {
        let zero = Float3::splat(point.x.literal(0.0));
        let cell = self.in_cells(point).max(zero).min(self.float_counts - 1.0).floor();
        self.lookup((cell.x + (cell.y + cell.z * self.float_counts.y) * self.float_counts.x).to_int_bits())
    }

    /// The entry of [`values`](Self::values) at each particle's `index`, or zero past the end.
    pub fn lookup<L: Lanes>(&self, index: Uint<L>) -> T::Wide<L> {
        let first = index * index.literal(T::COLUMNS as u32);
        let mut words = first.to_words();
        for (component, word) in (0..).zip(&mut words[..T::COLUMNS]) {
            *word = (first + first.literal(component)).lookup_shared(&self.floats).to_bits();
        }
        Wide::from_words(words)
    }

    /// How many cells `point` is from the lowest corner.
    fn in_cells<L: Lanes>(&self, point: Float3<L>) -> Float3<L> {
        (point - self.bounds().start) * self.cells_per_unit
    }

    fn neighbours<L: Lanes>(&self, point: Float3<L>, repeats: bool) -> Neighbours<L> {
        let counts = self.float_counts;
        let last = counts - 1.0;
        let mut at = self.in_cells(point) - point.x.literal(0.5);
        let (period, after_last) = if repeats { (counts, Vec3::ZERO) } else { (Vec3::ZERO, last) };
        if repeats || !L::BRANCHES {
            at -= (at * counts.recip()).floor() * period;
        }
        let at = at.max(Float3::splat(at.x.literal(0.0))).min(counts);
        let cell = at.floor().min(last);

        // A grid has so few floats that every index is exact as a float.
        let strides = Vec3::new(1.0, counts.x, counts.x * counts.y) * T::COLUMNS as f32;
        let sides = |cell: Float<L>, axis: usize| {
            let next: Float<L> = cell.lt(last[axis]).select(cell + cell.literal(1.0), after_last[axis]);
            [(cell * strides[axis]).to_int_bits(), (next * strides[axis]).to_int_bits()]
        };
        Neighbours { offsets: [sides(cell.x, 0), sides(cell.y, 1), sides(cell.z, 2)], weight: at - cell }
    }

    /// The components of the value that starts at the float `first`. The entries after those are unused.
    fn components<L: Lanes>(&self, first: Uint<L>) -> [Float<L>; 4] {
        if const { T::COLUMNS == 1 } { [first.lookup_shared(&self.floats); 4] } else { first.lookup_run(&self.floats) }
    }
}

#[inline_lanes]
impl Grid<f32> {
    /// The [sample](Self::sample) with [`Outside::Edge`], and how fast it rises along x, y and z.
    pub fn sample_with_gradient<L: Lanes>(&self, point: Float3<L>) -> (Float<L>, Float3<L>) {
        let neighbours = self.neighbours(point, false);
        let Float3 { x, y, z } = neighbours.weight;
        let [[left, right], ys, zs] = neighbours.offsets;
        // The last cell of a row is its own neighbour.
        let pair = |row: Uint<L>| {
            let [first, second] = (row + left).lookup_run(&self.floats);
            [first, left.eq(right).select(first, second)]
        };
        let (a, b) = (pair(ys[0] + zs[0]), pair(ys[1] + zs[0]));
        let (c, d) = (pair(ys[0] + zs[1]), pair(ys[1] + zs[1]));
        let rise = |[first, second]: [Float<L>; 2]| second - first;
        let rise_x = rise(a).lerp(rise(b), y).lerp(rise(c).lerp(rise(d), y), z);
        let along_x = |[first, second]: [Float<L>; 2]| first.lerp(second, x);
        let (a, b, c, d) = (along_x(a), along_x(b), along_x(c), along_x(d));
        let (near, far) = (a.lerp(b, y), c.lerp(d, y));
        let rises = Float3::new(rise_x, (b - a).lerp(d - c, z), far - near) * self.cells_per_unit;

        // Before the first centre the sample does not change. After the last, the two neighbours are already equal.
        let cells = self.in_cells(point);
        let along = |cells: Float<L>, rise: Float<L>| cells.lt(x.literal(0.5)).select(x.literal(0.0), rise);
        (near.lerp(far, z), Float3::new(along(cells.x, rises.x), along(cells.y, rises.y), along(cells.z, rises.z)))
    }
}
