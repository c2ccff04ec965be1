//! A height field, and how it is made and changed. `height_walk.rs` collides with it.

use super::heights::Heights;
use crate::grid::Grid;
use crate::piece::Piece;
use crate::{Error, check};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::ops::Range;

/// A [`Solid`](super::Solid) that fills everything below a surface, such as terrain with its roofs.
///
/// The surface is made of triangles between the centres of a grid's cells. Outside the grid, the heights of its edge go
/// on for ever. A path is tested against each triangle below it, for up to 1,024 cells in a step.
/// A particle with a radius touches it with its lowest point.
///
/// Its rounding margin grows with its largest height or depth, so make a hole only as deep as it needs to be.
///
/// ```
/// use motes::affect::HeightField;
/// use motes::prelude::*;
///
/// let slope = HeightField::from_fn([32, 32], Vec2::splat(-8.0)..Vec2::splat(8.0), |at| 0.5 * at.x)?;
/// let ground = Collide::new(slope).bounce(0.0).friction(1.0);
/// let mut hail = System::<Parts![Pos, Vel]>::builder(1).on_update((Advance, ground)).build()?;
/// hail.push(parts![Pos(vec3(4.0, 3.0, 0.0)), Vel(Vec3::Y * -30.0)])?;
/// hail.step(0.05)?;
/// assert!(hail.get(0).unwrap().get::<Pos>().abs_diff_eq(vec3(4.0, 2.0, 0.0), 1e-3));
/// # Ok::<(), motes::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Piece)]
#[must_use]
#[piece(not_affector, rust = "HeightField::new({grid})")]
pub struct HeightField {
    /// The heights, with one cell along y.
    #[param(name = "grid")]
    pub(super) heights: Heights,
    /// Where the origin of the grid is. Its y is added to the heights.
    #[param(position, default, method = "at")]
    pub position: Vec3,
    /// Multiplies the grid's box along x and z, and its heights along y.
    #[param(range(1e-6, 1e6), scale, default = Vec3::ONE, method = "scaled")]
    pub scale: Vec3,
}

impl HeightField {
    /// The surface with these heights. The grid must have one cell along y, and the y of its box is ignored.
    pub fn new(heights: Grid<f32>) -> Self {
        Self { heights: Heights::new(heights), position: Vec3::ZERO, scale: Vec3::ONE }
    }

    /// A field with `counts` cells along x and z, which cover `area`. `height_at` is called for the centre of each.
    ///
    /// # Errors
    /// As [`Grid::from_fn`].
    pub fn from_fn(counts: [u32; 2], area: Range<Vec2>, mut height_at: impl FnMut(Vec2) -> f32) -> Result<Self, Error> {
        let bounds = area.start.extend(0.0).xzy()..area.end.extend(1.0).xzy();
        Grid::from_fn([counts[0], 1, counts[1]], bounds, |center| height_at(center.xz())).map(Self::new)
    }

    /// The same field, with its [`position`](#structfield.position) moved.
    pub fn at(self, position: impl Into<Vec3>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// The same field with another [`scale`](#structfield.scale).
    pub fn scaled(self, scale: impl Into<Vec3>) -> Self {
        Self { scale: scale.into(), ..self }
    }

    /// Calls `height_at` for the cells whose centres are in `area`, and keeps the rest. All values are in the world.
    ///
    /// The heights are copied, so clones do not change. The GPU gets all of them again.
    ///
    /// # Errors
    /// If a height is not finite. The field is then unchanged.
    pub fn update(&mut self, area: Range<Vec2>, mut height_at: impl FnMut(Vec2) -> f32) -> Result<(), Error> {
        let is_in_area = |center: Vec2| center.cmpge(area.start).all() && center.cmple(area.end).all();
        self.rebuild(Vec2::ZERO, |center, is_known| (!is_known || is_in_area(center)).then(|| height_at(center)))
    }

    /// Moves its area by whole cells to lie around `center`, and calls `height_at` only for the cells that are new.
    ///
    /// Call it with the camera's x and z in each frame. It does nothing until that is a whole cell from its middle.
    ///
    /// # Errors
    /// As [`update`](Self::update), or if `center` is not finite.
    pub fn recenter(&mut self, center: impl Into<Vec2>, mut height_at: impl FnMut(Vec2) -> f32) -> Result<(), Error> {
        let center = center.into();
        check::finite("the centre of a height field", center)?;
        let Range { start, end } = self.heights.grid.bounds();
        let middle = (self.position + start.midpoint(end) * self.scale).xz();
        let cells = ((center - middle) / self.cell_size()).trunc();
        if cells == Vec2::ZERO {
            return Ok(());
        }
        self.rebuild(cells, |center, is_known| (!is_known).then(|| height_at(center)))
    }

    /// The sides of a cell in the world, along x and z.
    #[inline]
    pub(super) fn cell_size(&self) -> Vec2 {
        (self.heights.grid.cell_size() * self.scale).xz()
    }

    /// The centre of its first cell in the world.
    #[inline]
    pub(super) fn first_center(&self) -> Vec2 {
        (self.position + self.heights.grid.bounds().start * self.scale).xz() + self.cell_size() * 0.5
    }

    /// Moves it by `shift` cells. `new_height` gets each cell's centre, and whether that had a height before.
    fn rebuild(&mut self, shift: Vec2, mut new_height: impl FnMut(Vec2, bool) -> Option<f32>) -> Result<(), Error> {
        self.check_params()?;
        let grid = &self.heights.grid;
        let [columns, _, rows] = grid.counts();
        let (first, cell_size, counts) =
            (self.first_center(), self.cell_size(), Vec2::new(columns as f32, rows as f32));
        let mut values = Vec::with_capacity(grid.values().len());
        for row in 0..rows {
            values.extend((0..columns).map(|column| {
                let cell = Vec2::new(column as f32, row as f32) + shift;
                let is_known = cell.cmpge(Vec2::ZERO).all() && cell.cmplt(counts).all();
                match new_height(first + cell * cell_size, is_known) {
                    Some(height) => (height - self.position.y) / self.scale.y,
                    None => grid.values()[(cell.x + cell.y * counts.x) as usize],
                }
            }));
        }
        self.heights = Heights::new(Grid::new(grid.counts(), grid.bounds(), &values)?);
        self.position += (shift * cell_size).extend(0.0).xzy();
        Ok(())
    }
}
