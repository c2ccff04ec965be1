//! A mesh as one table of floats, from which lanes pick a triangle by area in a fixed number of look-ups.
//!
//! This is the alias method: pick a row uniformly, then keep it or take its alias. A vertex is a triangle of no size.

use crate::{Error, check};
use glam::Vec3;
use std::sync::Arc;

/// Where things are in a row: the chance of keeping it, the row to take otherwise, three corners and their normals.
pub(super) const KEEP: usize = 0;
pub(super) const ALIAS: usize = 1;
pub(super) const CORNERS: usize = 2;
pub(super) const NORMALS: usize = 11;
pub(super) const ROW: usize = 20;

pub(super) const MAX_VERTICES: usize = 1 << 22;
pub(super) const MAX_TRIANGLES: usize = 1 << 22;

/// What the table is built from.
pub(super) struct Mesh<'a> {
    pub positions: &'a [Vec3],
    /// One for each position, or none.
    pub normals: &'a [Vec3],
    pub triangles: &'a [[u32; 3]],
    /// Whether births are only at the vertices.
    pub by_vertex: bool,
}

type Row = [f32; ROW];

pub(super) fn build(mesh: &Mesh<'_>) -> Result<Arc<[f32]>, Error> {
    validate(mesh)?;
    let rows = if mesh.by_vertex { vertex_rows(mesh) } else { triangle_rows(mesh)? };
    Ok(rows.as_flattened().into())
}

fn validate(mesh: &Mesh<'_>) -> Result<(), Error> {
    let vertices = mesh.positions.len();
    let normals = mesh.normals.len();
    if vertices == 0 || mesh.triangles.is_empty() && !mesh.by_vertex {
        return Err(Error::Empty { name: "the mesh" });
    }
    check::at_most("the number of a mesh's vertices", vertices, MAX_VERTICES)?;
    check::at_most("the number of a mesh's triangles", mesh.triangles.len(), MAX_TRIANGLES)?;
    let matched = normals == 0 || normals == vertices;
    check::that(matched, "the number of a mesh's normals", normals as f32, "that of its vertices, or zero")?;
    mesh.positions.iter().try_for_each(|&position| check::finite("a mesh's vertex", position))?;
    mesh.normals.iter().try_for_each(|&normal| check::finite("a mesh's normal", normal))?;
    let mut indices = mesh.triangles.as_flattened().iter();
    indices.try_for_each(|&index| check::at_most("a mesh's vertex index", index as usize, vertices - 1))
}

fn row(corners: [Vec3; 3], normals: [Vec3; 3]) -> Row {
    let mut row = [0.0; ROW];
    row[KEEP] = 1.0;
    row[CORNERS..NORMALS].copy_from_slice(bytemuck::cast_slice(&corners));
    row[NORMALS..].copy_from_slice(bytemuck::cast_slice(&normals.map(direction)));
    row
}

fn corners(values: &[Vec3], triangle: &[u32; 3]) -> [Vec3; 3] {
    triangle.map(|index| values[index as usize])
}

/// A vector that points out of a triangle's front. Its length is twice the triangle's area.
fn face([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a)
}

/// This uses `f64`, because the squared length for a large face overflows an `f32`.
fn length(vector: Vec3) -> f64 {
    vector.to_array().map(f64::from).iter().map(|component| component * component).sum::<f64>().sqrt()
}

fn direction(vector: Vec3) -> Vec3 {
    vector / (length(vector) as f32).max(f32::MIN_POSITIVE)
}

fn vertex_rows(mesh: &Mesh<'_>) -> Vec<Row> {
    let mut normals = mesh.normals.to_vec();
    if normals.is_empty() {
        normals.resize(mesh.positions.len(), Vec3::ZERO);
        for triangle in mesh.triangles {
            let face = face(corners(mesh.positions, triangle));
            triangle.iter().for_each(|&index| normals[index as usize] += face);
        }
    }
    mesh.positions.iter().zip(normals).map(|(&position, normal)| row([position; 3], [normal; 3])).collect()
}

fn triangle_rows(mesh: &Mesh<'_>) -> Result<Vec<Row>, Error> {
    let describe = |triangle| {
        let points = corners(mesh.positions, triangle);
        let face = face(points);
        let normals = if mesh.normals.is_empty() { [face; 3] } else { corners(mesh.normals, triangle) };
        (row(points, normals), length(face))
    };
    let (mut rows, areas): (Vec<_>, Vec<_>) = mesh.triangles.iter().map(describe).unzip();
    let mean = areas.iter().sum::<f64>() / areas.len() as f64;
    check::that(mean > 0.0, "the mesh's area", 0.0, "above zero")?;
    assign_aliases(&mut rows, areas.into_iter().map(|area| area / mean).collect());
    Ok(rows)
}

/// Gives each row whose weight is below the mean of 1 an alias: a row with excess weight.
fn assign_aliases(rows: &mut [Row], mut weights: Vec<f64>) {
    let (mut light, mut heavy): (Vec<_>, Vec<_>) = (0..rows.len()).partition(|&index| weights[index] < 1.0);
    while let (Some(small), Some(&large)) = (light.pop(), heavy.last()) {
        rows[small][KEEP] = weights[small] as f32;
        rows[small][ALIAS] = large as f32;
        weights[large] -= 1.0 - weights[small];
        if weights[large] < 1.0 {
            light.extend(heavy.pop());
        }
    }
}
