//! The distances of a distance field, with the table that its quick test reads.

use super::lower_bounds::LowerBounds;
use crate::grid::Grid;
use crate::piece::{Argument, Data, Kind, Reading};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Distances {
    pub grid: Grid<f32>,
    pub bounds: LowerBounds,
}

impl Distances {
    pub fn new(grid: Grid<f32>) -> Self {
        let values = grid.values();
        Self { bounds: LowerBounds::new(grid.counts(), |cell| values[cell]), grid }
    }
}

impl Argument for Distances {
    fn kind() -> Kind {
        Grid::<f32>::kind()
    }

    fn read(data: &Data, reading: &Reading<'_>) -> Self {
        Self::new(Grid::read(data, reading))
    }

    fn assign(&mut self, _: &Data, _: &Reading<'_>) {}
}
