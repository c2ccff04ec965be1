//! The heights of a height field, with the table that its quick test reads.

use crate::grid::Grid;
use crate::piece::{Argument, Data, Kind, Limit, Reading};
use crate::{Error, check};

/// The side of a block in cells. The quick test covers a path that is no longer than this along x and z.
pub(super) const BLOCK: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Heights {
    pub grid: Grid<f32>,
    /// For each block, the greatest height from its first cell to the first cell of the second block after it.
    pub tops: Grid<f32>,
    /// The greatest magnitude of a height.
    pub largest: f32,
}

impl Heights {
    pub fn new(grid: Grid<f32>) -> Self {
        let [columns, _, rows] = grid.counts().map(|count| count as usize);
        let reach = |first: usize, count: usize| first..count.min(first + 2 * BLOCK + 1);
        let mut tops = Vec::with_capacity(columns.div_ceil(BLOCK) * rows.div_ceil(BLOCK));
        let mut column_tops = vec![0.0; columns];
        for first_row in (0..rows).step_by(BLOCK) {
            column_tops.fill(f32::MIN);
            for row in reach(first_row, rows) {
                let heights = &grid.values()[row * columns..][..columns];
                column_tops.iter_mut().zip(heights).for_each(|(top, height)| *top = height.max(*top));
            }
            let top = |first| column_tops[reach(first, columns)].iter().copied().fold(f32::MIN, f32::max);
            tops.extend((0..columns).step_by(BLOCK).map(top));
        }
        let counts = [columns.div_ceil(BLOCK) as u32, 1, rows.div_ceil(BLOCK) as u32];
        Self {
            tops: Grid::new(counts, grid.bounds(), &tops).expect("its box and its values are those of a grid"),
            largest: grid.values().iter().fold(0.0, |largest, height| height.abs().max(largest)),
            grid,
        }
    }
}

impl Argument for Heights {
    fn kind() -> Kind {
        Grid::<f32>::kind()
    }

    fn read(data: &Data, reading: &Reading<'_>) -> Self {
        Self::new(Grid::read(data, reading))
    }

    fn assign(&mut self, _: &Data, _: &Reading<'_>) {}

    fn check(&self, _: &'static str, _: Limit) -> Result<(), Error> {
        let layers = self.grid.counts()[1];
        check::that(layers == 1, "the number of a height field's cells along y", layers as f32, "1")
    }
}
