//! Triangle meshes that particles can be drawn as.

use crate::device::bind;
use crate::device::limits::check_buffer_size;
use crate::{Error, check};
use glam::{Vec2, Vec3};
use std::fmt;
use std::sync::Arc;

/// A corner of a [`Model`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Vertex {
    /// Its position relative to a particle of size 1.
    pub position: Vec3,
    /// The direction that the surface faces there.
    pub normal: Vec3,
    /// Its texture coordinates.
    pub uv: Vec2,
}

impl Vertex {
    /// A corner with this position, normal and texture coordinates.
    pub fn new(position: impl Into<Vec3>, normal: impl Into<Vec3>, uv: impl Into<Vec2>) -> Self {
        Self { position: position.into(), normal: normal.into(), uv: uv.into() }
    }

    fn packed(&self) -> PackedVertex {
        let Self { position: p, normal: n, uv } = self;
        [p.x, p.y, p.z, n.x, n.y, n.z, uv.x, uv.y]
    }
}

/// `motes_ModelVertex` in vertex.wgsl.
pub(crate) type PackedVertex = [f32; 8];

/// A triangle mesh to [draw each particle as](crate::render::Material::mesh).
///
/// It belongs to no device, and clones share it.
#[derive(Clone)]
pub struct Model(pub(crate) Arc<Triangles>);

pub(crate) struct Triangles {
    vertices: Vec<PackedVertex>,
    pub indices: Vec<u32>,
    pub radius: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct ModelBuffers {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
}

impl Model {
    /// Takes vertices and three indices for each triangle. Both sides of each triangle are drawn.
    ///
    /// # Errors
    /// If there is no triangle, a triangle is incomplete, an index has no vertex or a vertex is not finite.
    pub fn new(vertices: Vec<Vertex>, indices: Vec<u32>) -> Result<Self, Error> {
        let has_whole_triangles = !indices.is_empty() && indices.len().is_multiple_of(3);
        check::that(has_whole_triangles, "a model's index count", indices.len() as f32, "a positive multiple of 3")?;
        let last = vertices.len().checked_sub(1).ok_or(Error::Empty { name: "a model's list of vertices" })?;
        indices.iter().try_for_each(|&index| check::at_most("a model's index", index as usize, last))?;
        vertices.iter().flat_map(Vertex::packed).try_for_each(|float| check::finite("a model's vertex", float))?;
        Ok(Self::from_valid(vertices, indices))
    }

    /// A cube of side 1, with the whole texture on each face.
    pub fn cube() -> Self {
        let faces = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z];
        let corners = faces.into_iter().flat_map(|normal| {
            let up = if normal.y == 0.0 { Vec3::Y } else { Vec3::NEG_Z * normal.y };
            [Vec2::ZERO, Vec2::Y, Vec2::X, Vec2::ONE].map(|uv| {
                let position = 0.5 * normal + (uv.x - 0.5) * up.cross(normal) + (0.5 - uv.y) * up;
                Vertex { position, normal, uv }
            })
        });
        let indices = (0..6).flat_map(|face| [0, 1, 2, 2, 1, 3].map(|corner| 4 * face + corner));
        Self::from_valid(corners.collect(), indices.collect())
    }

    fn from_valid(vertices: Vec<Vertex>, indices: Vec<u32>) -> Self {
        let radius = vertices.iter().map(|vertex| vertex.position.length()).fold(0.0, f32::max);
        Self(Arc::new(Triangles { vertices: vertices.iter().map(Vertex::packed).collect(), indices, radius }))
    }

    pub(crate) fn upload(&self, device: &wgpu::Device, queue: &wgpu::Queue) -> Result<ModelBuffers, Error> {
        let buffer = |contents: &[u8], usage| {
            check_buffer_size("a model", device, contents.len() as u64)?;
            let buffer = bind::buffer(device, "motes model", contents.len() as u64, usage);
            queue.write_buffer(&buffer, 0, contents);
            Ok(buffer)
        };
        Ok(ModelBuffers {
            vertices: buffer(bytemuck::cast_slice(&self.0.vertices), wgpu::BufferUsages::VERTEX)?,
            indices: buffer(bytemuck::cast_slice(&self.0.indices), wgpu::BufferUsages::INDEX)?,
        })
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Model({} triangles)", self.0.indices.len() / 3)
    }
}
