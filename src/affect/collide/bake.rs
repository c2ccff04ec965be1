//! Height fields and distance fields from a triangle mesh.

use super::{DistanceField, HeightField};
use crate::grid::Grid;
use crate::{Error, check};
use glam::{Vec2, Vec3, Vec3Swizzles};
use parry3d::query::{PointQuery, Ray, RayCast};
use parry3d::shape::{TriMesh, TriMeshFlags};
use std::fmt;
use std::ops::Range;

/// The empty cells on each side of a mesh, besides its padding.
const SPARE_CELLS: f32 = 3.0;

/// A triangle mesh that fields can be baked from. It needs the feature `bake`.
///
/// ```
/// use motes::affect::MeshBaker;
/// use motes::prelude::*;
///
/// let ramp = MeshBaker::new(&[Vec3::ZERO, vec3(0.0, 0.0, 4.0), vec3(4.0, 2.0, 0.0)], &[[0, 1, 2]])?;
/// assert!((ramp.height_at(vec2(1.0, 1.0)) - 0.5).abs() < 1e-4);
/// let ground = Collide::new(ramp.height_field(0.25)?);
/// # Ok::<(), motes::Error>(())
/// ```
#[derive(Clone)]
pub struct MeshBaker {
    mesh: TriMesh,
    bounds: Range<Vec3>,
    padding: f32,
}

impl MeshBaker {
    /// Each triangle is three indices into `positions`. Its front is wound anticlockwise.
    ///
    /// # Errors
    /// If a position is not finite, an index is past the end, or no triangle has three different corners.
    pub fn new(positions: &[Vec3], triangles: &[[u32; 3]]) -> Result<Self, Error> {
        let empty = Error::Empty { name: "the mesh" };
        let last = positions.len().checked_sub(1).ok_or(empty.clone())?;
        positions.iter().try_for_each(|&position| check::finite("a mesh's vertex", position))?;
        let mut indices = triangles.as_flattened().iter();
        indices.try_for_each(|&index| check::at_most("an index of a mesh's vertex", index as usize, last))?;

        let corners = |triangle: &[u32; 3]| triangle.map(|index| positions[index as usize]);
        let has_area = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a) != Vec3::ZERO;
        let triangles = Vec::from_iter(triangles.iter().copied().filter(|triangle| has_area(corners(triangle))));
        // Vertices are merged by their bits, and the sum turns -0.0 into 0.0.
        let vertices = positions.iter().map(|&position| (position + 0.0).to_array().into()).collect();
        let flags = TriMeshFlags::ORIENTED | TriMeshFlags::MERGE_DUPLICATE_VERTICES;
        let mesh = TriMesh::with_flags(vertices, triangles, flags).map_err(|_| empty)?;
        let bounds = mesh.local_aabb();
        Ok(Self { bounds: bounds.mins.to_array().into()..bounds.maxs.to_array().into(), mesh, padding: 0.0 })
    }

    /// Makes its fields reach this much further from the mesh. Give it the largest radius of the particles.
    ///
    /// Without it, one with a radius of more than two cells meets the box of a distance field before the mesh.
    #[must_use]
    pub fn padding(self, padding: f32) -> Self {
        Self { padding, ..self }
    }

    /// The greatest height of the mesh at this x and z. Where there is no triangle, it is that of its lowest vertex.
    ///
    /// Give it to [`HeightField::recenter`] to bake only what is around the camera.
    pub fn height_at(&self, place: Vec2) -> f32 {
        let Range { start, end } = self.bounds;
        let top = end.y + (end - start).max_element() / 1024.0;
        // Rounding can let one ray through the edge between two triangles.
        let aside = Vec2::new(0.37, 0.93) * 1e-6 * (place.abs().max_element() + (end - start).max_element());
        let heights = [place, place + aside].into_iter().filter_map(|place| {
            let ray = Ray::new([place.x, top, place.y].into(), [0.0, -1.0, 0.0].into());
            Some(top - self.mesh.cast_local_ray(&ray, f32::MAX, false)?)
        });
        heights.fold(start.y, f32::max)
    }

    /// The distance from `point` to the mesh. It is negative behind the nearest triangle.
    pub fn distance_to(&self, point: Vec3) -> f32 {
        let nearest = self.mesh.project_local_point(point.to_array().into(), false);
        let distance = point.distance(nearest.point.to_array().into());
        if nearest.is_inside { -distance } else { distance }
    }

    /// The top of the whole mesh, in cells with this side. The edge of a roof may move inwards by up to one cell.
    ///
    /// # Errors
    /// If that would be [too many](Grid::MAX_FLOATS) cells. It is refused before any is baked.
    pub fn height_field(&self, cell_size: f32) -> Result<HeightField, Error> {
        let ([columns, _, rows], bounds) = self.cells(cell_size, 0.0)?;
        HeightField::from_fn([columns, rows], bounds.start.xz()..bounds.end.xz(), |place| self.height_at(place))
    }

    /// The inside of a closed mesh that does not pass through itself. For any other, use [`shell`](Self::shell).
    ///
    /// # Errors
    /// As [`height_field`](Self::height_field).
    pub fn distance_field(&self, cell_size: f32) -> Result<DistanceField, Error> {
        let (counts, bounds) = self.cells(cell_size, 0.0)?;
        Grid::from_fn(counts, bounds, |point| self.distance_to(point)).map(DistanceField::new)
    }

    /// A wall around each triangle, with half of `thickness` on either side.
    ///
    /// # Errors
    /// As [`height_field`](Self::height_field), or if the wall would be less than two cells thick.
    pub fn shell(&self, cell_size: f32, thickness: f32) -> Result<DistanceField, Error> {
        check::positive("the thickness of a shell", thickness)?;
        let (counts, bounds) = self.cells(cell_size, thickness * 0.5)?;
        check::that(thickness >= 2.0 * cell_size, "the thickness of a shell", thickness, "at least two cells")?;
        Grid::from_fn(counts, bounds, |point| self.distance_to(point).abs() - thickness * 0.5).map(DistanceField::new)
    }

    /// The counts and the box of a grid that holds everything within `reach` of the mesh.
    fn cells(&self, cell_size: f32, reach: f32) -> Result<([u32; 3], Range<Vec3>), Error> {
        check::positive("the size of a cell", cell_size)?;
        check::non_negative("the padding of a field", self.padding)?;
        let Range { start, end } = self.bounds;
        let counts = ((end - start + 2.0 * (reach + self.padding)) / cell_size).ceil() + 2.0 * SPARE_CELLS;
        let (middle, half) = (start.midpoint(end), counts * cell_size * 0.5);
        Ok((counts.to_array().map(|count| count as u32), middle - half..middle + half))
    }
}

impl fmt::Debug for MeshBaker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MeshBaker").field("bounds", &self.bounds).finish_non_exhaustive()
    }
}
