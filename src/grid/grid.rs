//! The `Grid` type, and the checks of its size and its values.

use super::cells::{cell_of, to_floats};
use super::lower_bounds::LowerBounds;
use crate::layout::Value;
use crate::{Error, check};
use bytemuck::Pod;
use glam::Vec3;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// What a [`Grid`] can hold: `f32` or `Vec3`.
///
/// This trait is sealed.
pub trait GridValue: Value + Pod + crate::Sealed {}

impl GridValue for f32 {}
impl GridValue for Vec3 {}

/// A box that is cut into equal cells, with one value at the centre of each. Clones share their values.
///
/// An affector can sample it on either back end. As a parameter of a piece, an effect file gives it the name of a
/// `.fga` or `.vf` file.
///
/// ```
/// use motes::grid::{Grid, Outside};
/// use motes::prelude::*;
///
/// #[affector]
/// fn swell<P: Has<Pos> + Has<Size>, L: Lanes>(p: &mut Batch<P, L>, heat: &Grid<f32>) {
///     p.set::<Size>(heat.sample(p.get::<Pos>(), Outside::Zero));
/// }
///
/// let heat = Grid::from_fn([4, 4, 4], Vec3::ZERO..Vec3::splat(4.0), |point| 2.0 * point.y)?;
/// let mut smoke = System::<Parts![Pos, Size]>::builder(1).on_update(swell(heat)).build()?;
/// smoke.push(parts![Pos(vec3(1.0, 1.25, 3.0)), Size(0.0)])?;
/// smoke.step(0.1)?;
/// assert_eq!(smoke.column::<Size>(), [2.5]);
/// # Ok::<(), motes::Error>(())
/// ```
#[derive(Clone)]
pub struct Grid<T> {
    counts: [u32; 3],
    bounds: Range<Vec3>,
    pub(super) floats: Arc<[f32]>,
    /// These two are kept because a loop over particles would otherwise work them out for each batch.
    pub(super) float_counts: Vec3,
    pub(super) cells_per_unit: Vec3,
    /// Only fields need these. Clones share them too, since a file is read from its grids many times.
    lower_bounds: Arc<OnceLock<LowerBounds>>,
    value: PhantomData<T>,
}

impl<T: GridValue> Grid<T> {
    /// The most floats that a grid can hold: 256³ numbers, or about 177³ vectors.
    pub const MAX_FLOATS: usize = 1 << 24;

    /// A grid with `counts` cells along x, y and z. In `values`, x changes fastest and z slowest.
    ///
    /// # Errors
    /// If it has no cells or too many, its box has no volume, or a value is missing or not finite.
    pub fn new(counts: [u32; 3], bounds: Range<Vec3>, values: &[T]) -> Result<Self, Error> {
        let cells = Self::check_shape(counts, &bounds)?;
        check_length("the number of a grid's values", values.len(), cells)?;
        let floats: &[f32] = bytemuck::cast_slice(values);
        floats.iter().try_for_each(|&float| check_float(float))?;
        Ok(Self::from_checked(counts, bounds, floats.into()))
    }

    /// A grid with the value that `value_at` gives for the centre of each cell.
    ///
    /// # Errors
    /// As [`new`](Self::new). A size that is refused allocates nothing.
    pub fn from_fn(counts: [u32; 3], bounds: Range<Vec3>, mut value_at: impl FnMut(Vec3) -> T) -> Result<Self, Error> {
        let cells = Self::check_shape(counts, &bounds)?;
        let cell_size = (bounds.end - bounds.start) / to_floats(counts);
        let center = |index| bounds.start + (to_floats(cell_of(counts, index)) + 0.5) * cell_size;
        let values = Vec::from_iter((0..cells as u32).map(|index| value_at(center(index))));
        Self::new(counts, bounds, &values)
    }

    /// How many cells it has along x, y and z.
    #[inline]
    pub fn counts(&self) -> [u32; 3] {
        self.counts
    }

    /// Its lowest and highest corners.
    #[inline]
    pub fn bounds(&self) -> Range<Vec3> {
        self.bounds.clone()
    }

    /// The sides of one cell.
    #[inline]
    pub fn cell_size(&self) -> Vec3 {
        (self.bounds.end - self.bounds.start) / self.float_counts
    }

    /// The value of each cell, in the order that [`new`](Self::new) takes.
    pub fn values(&self) -> &[T] {
        bytemuck::cast_slice(&self.floats)
    }

    /// Returns the number of cells.
    pub(super) fn check_shape(counts: [u32; 3], bounds: &Range<Vec3>) -> Result<usize, Error> {
        let cells = counts.iter().fold(1u64, |cells, &count| cells.saturating_mul(count.into()));
        let limit = (Self::MAX_FLOATS / T::COLUMNS) as u64;
        if cells == 0 {
            return Err(Error::Empty { name: "the grid" });
        } else if cells > limit {
            return Err(Error::TooLarge { name: "the number of a grid's cells", value: cells, limit });
        }
        check::finite("a corner of a grid", bounds.start)?;
        check::finite("a corner of a grid", bounds.end)?;
        let shortest = (bounds.end - bounds.start).min_element();
        check::that(shortest >= 1e-9, "the shortest side of a grid's box", shortest, "above zero")?;
        Ok(cells as usize)
    }

    pub(super) fn from_checked(counts: [u32; 3], bounds: Range<Vec3>, floats: Arc<[f32]>) -> Self {
        let float_counts = to_floats(counts);
        let cells_per_unit = float_counts / (bounds.end - bounds.start);
        Self { counts, bounds, floats, float_counts, cells_per_unit, lower_bounds: Arc::default(), value: PhantomData }
    }
}

impl Grid<f32> {
    /// A table that quickly rules out low values near a point. Clones of the grid share it.
    ///
    /// The first call makes it, in time proportional to the cells.
    /// It takes 16 bytes for each block of two cells a side.
    #[inline(always)]
    pub fn lower_bounds(&self) -> &LowerBounds {
        self.lower_bounds
            .get_or_init(|| LowerBounds::new(self.counts, self.bounds.start, self.cells_per_unit, self.values()))
    }
}

/// One cell of zero, in a unit cube around the origin.
impl<T: GridValue> Default for Grid<T> {
    fn default() -> Self {
        Self::from_checked([1; 3], Vec3::splat(-0.5)..Vec3::splat(0.5), vec![0.0; T::COLUMNS].into())
    }
}

impl<T: PartialEq> PartialEq for Grid<T> {
    fn eq(&self, other: &Self) -> bool {
        self.counts == other.counts && self.bounds == other.bounds && self.floats == other.floats
    }
}

impl<T> fmt::Debug for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid").field("counts", &self.counts).field("bounds", &self.bounds).finish_non_exhaustive()
    }
}

pub(super) fn check_float(float: f32) -> Result<(), Error> {
    check::finite("a value of a grid", float)
}

pub(super) fn check_length(name: &'static str, value: usize, expected: usize) -> Result<(), Error> {
    if value == expected {
        return Ok(());
    }
    Err(Error::WrongLength { name, value: value as u64, expected: expected as u64 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clones_of_a_grid_share_its_bounds_and_equality_ignores_them() {
        let ramp = || Grid::from_fn([4; 3], Vec3::ZERO..Vec3::ONE, |at| at.x).unwrap();
        let (grid, other) = (ramp(), ramp());
        let clone = grid.clone();
        assert!(std::ptr::eq(grid.lower_bounds(), clone.lower_bounds()));
        assert_eq!(grid, other);
        assert_ne!(grid, Grid::from_fn([4; 3], Vec3::ZERO..Vec3::ONE, |at| at.y).unwrap());
    }
}
