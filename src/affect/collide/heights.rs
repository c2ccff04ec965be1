//! The heights of a height field, with the table that its quick test reads.

use crate::grid::{Grid, LowerBounds};
use crate::piece::{Argument, Data, Kind, Limit, Reading};
use crate::{Error, check};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Heights {
    pub grid: Grid<f32>,
    /// The lower bounds of the negated heights.
    pub depths: LowerBounds,
    pub highest: f32,
    /// The greatest magnitude of a height.
    pub largest: f32,
}

impl Heights {
    pub fn new(grid: Grid<f32>) -> Self {
        let heights = grid.values();
        let depths = Vec::from_iter(heights.iter().map(|height| -height));
        let depths = Grid::new(grid.counts(), grid.bounds(), &depths).expect("its shape and its values are a grid's");
        Self {
            depths: depths.lower_bounds().clone(),
            highest: heights.iter().copied().fold(f32::MIN, f32::max),
            largest: heights.iter().fold(0.0, |largest, height| height.abs().max(largest)),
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
