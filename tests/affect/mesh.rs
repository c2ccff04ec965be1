//! Births on a triangle mesh.

use crate::common::*;
use motes::prelude::*;

/// Right triangles at z = 0, 1, 2 and 3, with areas in the ratio 1 : 0 : 2 : 5.
fn layers() -> Vec<Vec3> {
    let layer = |(z, width)| [vec3(0.0, 0.0, z), vec3(width, 0.0, z), vec3(0.0, 1.0, z)];
    [(0.0, 1.0), (1.0, 0.0), (2.0, 2.0), (3.0, 5.0)].map(layer).concat()
}

fn stack() -> MeshSurface {
    MeshSurface::new(&layers(), &[[0, 1, 2], [3, 4, 5], [6, 7, 8], [9, 10, 11]])
}

fn triangle() -> MeshSurface {
    MeshSurface::new(&[Vec3::ZERO, Vec3::X, Vec3::Y], &[[0, 1, 2]])
}

#[test]
fn triangles_get_births_by_their_area() {
    let births = on(stack());
    for (z, share) in [(0.0, 0.125), (1.0, 0.0), (2.0, 0.25), (3.0, 0.625)] {
        assert_share(&births, share, |b| b.pos.0.z == z);
    }
    assert_all(&births, |b| b.vel.0 == Vec3::Z);
}

#[test]
fn a_triangle_is_covered_evenly() {
    let births = on(triangle());
    assert_all(&births, |b| b.pos.0.min_element() >= 0.0 && b.pos.0.element_sum() <= 1.0);
    assert_share(&births, 0.25, |b| b.pos.0.x > 0.5);
    assert_share(&births, 0.25, |b| b.pos.0.y > 0.5);
    assert_share(&births, 0.25, |b| b.pos.0.element_sum() < 0.5);
}

#[test]
fn normals_are_blended_across_a_triangle() {
    let births = on(triangle().normals(&[Vec3::Z, Vec3::X, Vec3::Y]));
    assert_all(&births, |b| b.vel.0.abs_diff_eq(b.pos.0.with_z(1.0 - b.pos.0.element_sum()).normalize(), 1e-4));
}

#[test]
fn vertices_are_equally_likely() {
    let births = on(triangle().by_vertex());
    for vertex in [Vec3::ZERO, Vec3::X, Vec3::Y] {
        assert_share(&births, 1.0 / 3.0, |b| *b == body(vertex, Vec3::Z));
    }
    assert_share(&on(MeshSurface::new(&[Vec3::X, Vec3::Y], &[]).by_vertex()), 0.5, |b| b.pos.0 == Vec3::X);
}

#[test]
fn new_vertices_change_the_places_and_the_areas() {
    let mut system =
        System::<Body>::builder(SAMPLES).seed(1).on_birth((stack(), AlongNormal::new(1.0))).build().unwrap();
    let posed: Vec<_> = layers().iter().map(|vertex| vec3(vertex.x.min(1.0), vertex.y, -vertex.z)).collect();
    system.tune(|mesh: &mut MeshSurface| mesh.set_vertices(&posed, &[])).unwrap();
    assert!(system.tune(|mesh: &mut MeshSurface| mesh.set_vertices(&posed[..5], &[])).is_err());
    system.burst(Burst::new(SAMPLES as u32)).unwrap();
    system.step(0.01).unwrap();
    assert_share(&Vec::from_iter(system.iter()), 1.0 / 3.0, |b| b.pos.0.z == -3.0);
}
