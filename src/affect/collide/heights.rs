//! The heights of a height field, with the table that its quick test reads.

use crate::grid::Grid;
use crate::piece::{Argument, Data, Kind, Limit, Reading};
use crate::{Error, check};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Heights {
    pub grid: Grid<f32>,
    /// For each cell, the greatest height of the three by three cells that start with it.
    pub tops: Grid<f32>,
    pub highest: f32,
    /// The greatest magnitude of a height.
    pub largest: f32,
}

impl Heights {
    pub fn new(grid: Grid<f32>) -> Self {
        let [columns, _, rows] = grid.counts().map(|count| count as usize);
        let reach = |first: usize, count: usize| first..count.min(first + 3);
        let mut tops = Vec::with_capacity(columns * rows);
        let mut column_tops = vec![0.0; columns];
        for first_row in 0..rows {
            column_tops.fill(f32::MIN);
            for row in reach(first_row, rows) {
                let heights = &grid.values()[row * columns..][..columns];
                column_tops.iter_mut().zip(heights).for_each(|(top, height)| *top = height.max(*top));
            }
            let top = |first| column_tops[reach(first, columns)].iter().copied().fold(f32::MIN, f32::max);
            tops.extend((0..columns).map(top));
        }
        Self {
            tops: Grid::new([columns as u32, 1, rows as u32], grid.bounds(), &tops)
                .expect("its box and its values are those of a grid"),
            highest: tops.iter().copied().fold(f32::MIN, f32::max),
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
