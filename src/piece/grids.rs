//! Grids as arguments. A file names them, and they are loaded before its pieces are read.

use super::argument::Argument;
use super::data::Data;
use super::description::Kind;
use super::reading::Reading;
use crate::grid::{Grid, GridValue};

impl<T: GridValue + Argument> Argument for Grid<T> {
    fn kind() -> Kind {
        Kind::Grid(Box::new(T::kind()))
    }

    /// A document that is only checked has no grids, and gets the default.
    fn read(data: &Data, reading: &Reading<'_>) -> Self {
        let mut named = reading.grids.iter().filter(|(name, _)| data.as_text() == Some(name));
        named.find_map(|(_, grid)| grid.downcast_ref().cloned()).unwrap_or_default()
    }

    /// A grid never depends on a named parameter.
    fn assign(&mut self, _: &Data, _: &Reading<'_>) {}
}
