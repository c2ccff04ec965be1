//! The triangles or the vertices of a mesh.

use super::mesh_table::{self, ALIAS, CORNERS, KEEP, Mesh, NORMALS, ROW};
use crate::lanes::{Float3, Uint};
use crate::parts::Pos;
use crate::piece::{Data, Description, Piece, Reading};
use crate::{Affector, Batch, Error, Has, Lanes, Particle, inline_lanes};
use glam::Vec3;
use std::fmt;
use std::sync::Arc;

/// Sets [`Pos`] uniformly by area on a triangle mesh, or at one of its vertices.
///
/// The normal is blended from the vertices' normals. If the mesh has none, it comes from the faces. The front of a face
/// is wound anticlockwise. A birth costs the same on a mesh of any size, and clones share their data.
///
/// ```
/// use motes::prelude::*;
///
/// let sail = MeshSurface::new(&[Vec3::ZERO, Vec3::X, Vec3::Y], &[[0, 1, 2]]);
/// let mut sparks = System::<Parts![Pos]>::builder(10).on_birth(sail).build()?;
///
/// // For an animated mesh, set the vertices in each frame.
/// let posed = [Vec3::Z, Vec3::X + Vec3::Z, Vec3::Y + Vec3::Z];
/// sparks.tune(|sail: &mut MeshSurface| sail.set_vertices(&posed, &[]))?;
/// sparks.burst(Burst::new(1))?;
/// sparks.step(0.01)?;
/// assert_eq!(sparks.column::<Pos>()[2], [1.0]);
/// # Ok::<(), motes::Error>(())
/// ```
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(from = "Saved", into = "Saved"))]
#[must_use]
pub struct MeshSurface {
    positions: Arc<[Vec3]>,
    normals: Arc<[Vec3]>,
    triangles: Arc<[[u32; 3]]>,
    by_vertex: bool,
    /// The table, or the error that was found while building it. `check` returns that error.
    table: Result<Arc<[f32]>, Error>,
}

impl MeshSurface {
    /// The maximum number of vertices in a mesh.
    pub const MAX_VERTICES: usize = mesh_table::MAX_VERTICES;
    /// The maximum number of triangles in a mesh.
    pub const MAX_TRIANGLES: usize = mesh_table::MAX_TRIANGLES;

    /// A mesh of triangles. Each triangle is three indices into `positions`. The total area must be above zero.
    pub fn new(positions: &[Vec3], triangles: &[[u32; 3]]) -> Self {
        let normals = Arc::default();
        let table = Ok(Arc::default());
        let mut mesh =
            Self { positions: positions.into(), normals, triangles: triangles.into(), by_vertex: false, table };
        mesh.rebuild_table();
        mesh
    }

    /// The same mesh, with a normal for each vertex.
    pub fn normals(mut self, normals: &[Vec3]) -> Self {
        self.normals = normals.into();
        self.rebuild_table();
        self
    }

    /// The same mesh, with births only at its vertices. Every vertex is equally likely. The mesh then needs no
    /// triangles.
    pub fn by_vertex(mut self) -> Self {
        self.by_vertex = true;
        self.rebuild_table();
        self
    }

    /// Replaces the vertices and keeps the triangles. `normals` has one for each position, or is empty.
    ///
    /// It allocates, and takes time in proportion to the size of the mesh.
    pub fn set_vertices(&mut self, positions: &[Vec3], normals: &[Vec3]) {
        self.positions = positions.into();
        self.normals = normals.into();
        self.rebuild_table();
    }

    fn rebuild_table(&mut self) {
        let Self { positions, normals, triangles, by_vertex, .. } = &*self;
        self.table = mesh_table::build(&Mesh { positions, normals, triangles, by_vertex: *by_vertex });
    }
}

impl fmt::Debug for MeshSurface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MeshSurface")
            .field("vertices", &self.positions.len())
            .field("triangles", &self.triangles.len())
            .field("by_vertex", &self.by_vertex)
            .finish_non_exhaustive()
    }
}

#[inline_lanes]
impl<P: Has<Pos>, On> Affector<P, On> for MeshSurface {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let Ok(table) = &self.table else { return };
        let read =
            |row: Uint<L>, at: usize| (row * row.literal(ROW as u32) + row.literal(at as u32)).lookup_shared(table);
        let picked = p.random_bits().below((table.len() / ROW) as u32);
        let row = p.random().lt(read(picked, KEEP)).select(picked, read(picked, ALIAS).to_uint());

        // Two sorted random numbers divide 0..1 into three uniform weights.
        let (a, b) = (p.random(), p.random());
        let vector = |at| Float3::new(read(row, at), read(row, at + 1), read(row, at + 2));
        let blend = |at| {
            let (first, second, third) = (vector(at), vector(at + 3), vector(at + 6));
            first + (second - first) * a.max(b) + (third - second) * a.min(b)
        };
        p.set::<Pos>(blend(CORNERS));
        p.set_normal(blend(NORMALS).normalize_or(Vec3::Y));
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}

/// Sets `Pos` on triangles by area, or at a vertex if there are no triangles.
#[derive(Piece)]
#[piece(not_affector, label = "a mesh", rust = "MeshSurface::new({vertices}, {triangles})")]
struct Described {
    /// The corners of the triangles.
    #[param(label = "a mesh's vertex")]
    vertices: Vec<Vec3>,
    /// Three indices of vertices for each triangle.
    #[param(default)]
    triangles: Vec<[u32; 3]>,
    /// One for each vertex. Without them, the normals are those of the faces.
    #[param(default, since = 2, label = "a mesh's normal")]
    normals: Vec<Vec3>,
    /// Whether births are only at the vertices, even though there are triangles.
    #[param(default, since = 2)]
    by_vertex: bool,
}

impl Piece for MeshSurface {
    fn description() -> Description {
        Described::description().needs::<Pos>()
    }

    fn check_params(&self) -> Result<(), Error> {
        self.table.as_ref().map(drop).map_err(Error::clone)
    }

    fn shift_params<P: Particle>(&mut self, _: Vec3) {}

    fn read(data: &Data, reading: &Reading<'_>) -> Self {
        let Described { vertices, triangles, normals, by_vertex } = Described::read(data, reading);
        let by_vertex = by_vertex || triangles.is_empty();
        let mut mesh = Self { triangles: triangles.into(), by_vertex, ..Self::new(&[], &[]) };
        mesh.set_vertices(&vertices, &normals);
        mesh
    }

    /// A mesh takes no named parameters, because its table would have to be built again.
    fn assign(&mut self, _: &Data, _: &Reading<'_>) {}
}

/// A mesh without its table. The table is rebuilt on loading, because a saved table could be invalid.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(rename = "MeshSurface")]
struct Saved {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    by_vertex: bool,
}

#[cfg(feature = "serde")]
impl From<MeshSurface> for Saved {
    fn from(MeshSurface { positions, normals, triangles, by_vertex, .. }: MeshSurface) -> Self {
        Self { positions: positions.to_vec(), normals: normals.to_vec(), triangles: triangles.to_vec(), by_vertex }
    }
}

#[cfg(feature = "serde")]
impl From<Saved> for MeshSurface {
    fn from(Saved { positions, normals, triangles, by_vertex }: Saved) -> Self {
        let mut mesh = Self { triangles: triangles.into(), by_vertex, ..Self::new(&[], &[]) };
        mesh.set_vertices(&positions, &normals);
        mesh
    }
}
