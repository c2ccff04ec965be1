//! Each shape is sampled uniformly, stays within itself, and gives its normal.

use crate::common::*;
use motes::prelude::*;

const CENTER: Vec3 = vec3(1.0, -2.0, 3.0);
const AXIS: Vec3 = vec3(2.0 / 7.0, 3.0 / 7.0, -6.0 / 7.0);

/// A body's height along `AXIS` and its offset across it, from `CENTER`.
fn split(body: &Body) -> (f32, Vec3) {
    let offset = body.pos.0 - CENTER;
    (offset.dot(AXIS), offset.reject_from_normalized(AXIS))
}

#[test]
fn a_ball_is_no_denser_in_the_middle() {
    let ball = on(Sphere::new(2.0).at(CENTER));
    assert_share(&ball, 0.125, |b| b.pos.0.distance(CENTER) < 1.0);
    assert_all(&ball, |b| b.pos.0.distance(CENTER) < 2.0001);
    assert_all(&ball, |b| b.pos.0.abs_diff_eq(CENTER + b.vel.0 * b.pos.0.distance(CENTER), 1e-4));
}

#[test]
fn directions_on_a_sphere_are_uniform() {
    let skin = on(Sphere::new(2.0).surface());
    assert_all(&skin, |b| close(b.pos.0.length(), 2.0));
    for axis in [Vec3::X, Vec3::Y, Vec3::Z, AXIS] {
        assert_share(&skin, 0.1, |b| b.vel.0.dot(axis).abs() > 0.9);
        assert_share(&skin, 0.25, |b| b.vel.0.dot(axis) > 0.5);
    }
}

#[test]
fn a_hemisphere_is_the_half_that_it_faces() {
    let shape = Hemisphere::new(2.0).at(CENTER).facing(AXIS * 5.0);
    let solid = on(shape);
    assert_all(&solid, |b| split(b).0 > -1e-5 && b.pos.0.distance(CENTER) < 2.0001);
    assert_share(&solid, 0.125, |b| b.pos.0.distance(CENTER) < 1.0);
    let dome = on(shape.surface());
    assert_all(&dome, |b| b.pos.0.abs_diff_eq(CENTER + b.vel.0 * 2.0, 1e-4));
    assert_share(&dome, 0.5, |b| split(b).0 > 1.0);
}

#[test]
fn discs_and_rings_are_no_denser_in_the_middle() {
    let disc = on(Disc::new(2.0).at(CENTER).facing(AXIS));
    assert_all(&disc, |b| close(split(b).0, 0.0) && b.vel.0.abs_diff_eq(AXIS, 1e-6));
    assert_share(&disc, 0.25, |b| split(b).1.length() < 1.0);

    let ring = on(Disc::ring(1.0, 2.0));
    assert_all(&ring, |b| b.pos.0.y == 0.0 && (0.9999..2.0001).contains(&b.pos.0.length()));
    assert_share(&ring, 1.25 / 3.0, |b| b.pos.0.length() < 1.5);
}

#[test]
fn a_circle_is_covered_evenly() {
    let circle = on(Disc::new(2.0).facing(Vec3::Z).surface());
    assert_all(&circle, |b| b.pos.0.z == 0.0 && b.pos.0.abs_diff_eq(b.vel.0 * 2.0, 1e-5));
    for sector in -6..6 {
        assert_share(&circle, 1.0 / 12.0, |b| {
            (b.pos.0.truncate().to_angle().to_degrees() / 30.0).floor() as i32 == sector
        });
    }
}

#[test]
fn a_cylinder_is_filled_evenly() {
    let shape = Cylinder::new(2.0, 4.0).at(CENTER).facing(AXIS);
    let rod = on(shape);
    assert_all(&rod, |b| split(b).0.abs() < 2.0001 && split(b).1.length() < 2.0001);
    assert_share(&rod, 0.25 * 0.25, |b| split(b).0 > 1.0 && split(b).1.length() < 1.0);
    let tube = Cylinder::tube(1.0, 2.0, 4.0).at(CENTER).facing(AXIS);
    assert_share(&on(tube), 1.25 / 3.0, |b| split(b).1.length() < 1.5);
    assert_all(&on(shape.surface()), |b| split(b).1.abs_diff_eq(b.vel.0 * 2.0, 1e-4));
}

#[test]
fn a_cone_is_filled_evenly() {
    let shape = Cone::new(3.0, 4.0).at(CENTER).facing(AXIS);
    let solid = on(shape);
    assert_all(&solid, |b| split(b).0 < 4.0001 && split(b).1.length() < split(b).0 * 0.75 + 1e-4);
    assert_share(&solid, 0.125, |b| split(b).0 < 2.0);
    assert_share(&solid, 0.25, |b| split(b).1.length() < split(b).0 * 0.375);

    let funnel = on(shape.surface());
    assert_all(&funnel, |b| close(split(b).1.length(), split(b).0 * 0.75));
    assert_all(&funnel, |b| close(b.vel.0.dot(b.pos.0 - CENTER), 0.0) && close(b.vel.0.dot(AXIS), -0.6));
    assert_share(&funnel, 0.25, |b| split(b).0 < 2.0);
}

#[test]
fn a_box_is_filled_evenly() {
    let (size, rotation) = (vec3(2.0, 4.0, 6.0), Quat::from_axis_angle(AXIS, 1.0));
    let solid = on(Cuboid::new(size).at(CENTER).rotated(rotation));
    let local = |b: &Body| rotation.inverse() * (b.pos.0 - CENTER) / size;
    assert_all(&solid, |b| local(b).abs().max_element() < 0.5001 && b.vel.0.abs_diff_eq(rotation * Vec3::Y, 1e-5));
    assert_share(&solid, 0.125, |b| local(b).abs().max_element() < 0.25);
    assert_share(&solid, 0.125, |b| local(b).min_element() > 0.0);
}

#[test]
fn faces_and_edges_of_a_box_get_births_by_their_size() {
    for (size, shares) in
        [(vec3(1.0, 2.0, 3.0), vec3(6.0, 3.0, 2.0) / 22.0), (vec3(3.0, 1.0, 0.0), vec3(1.0, 3.0, 0.0) / 8.0)]
    {
        let faces = on(Cuboid::new(size).surface());
        assert_all(&faces, |b| b.pos.0.abs().cmple(size / 2.0).all());
        assert_all(&faces, |b| b.pos.0.dot(b.vel.0) == size.dot(b.vel.0.abs()) / 2.0);
        for (axis, share) in Vec3::AXES.into_iter().zip(shares.to_array()) {
            assert_share(&faces, share, |b| b.vel.0 == axis);
            assert_share(&faces, share, |b| b.vel.0 == -axis);
        }
    }
}

#[test]
fn a_line_is_covered_evenly() {
    let line = on(Line::new(CENTER, CENTER + AXIS * 4.0));
    assert_all(&line, |b| split(b).1.length() < 1e-4 && close(b.vel.0.dot(AXIS), 0.0));
    assert_share(&line, 0.25, |b| (0.0..1.0).contains(&split(b).0));
}

#[test]
fn a_point_sends_particles_every_way() {
    let point = on(Point(CENTER));
    assert_all(&point, |b| b.pos.0 == CENTER);
    assert_share(&point, 0.25, |b| b.vel.0.dot(AXIS) > 0.5);
}

#[test]
fn shapes_of_no_size_are_points() {
    let all = [
        on(Sphere::new(0.0)),
        on(Hemisphere::new(0.0)),
        on(Disc::new(0.0).surface()),
        on(Cylinder::new(0.0, 0.0)),
        on(Cone::new(0.0, 0.0)),
        on(Cuboid::new(Vec3::ZERO).surface()),
        on(Line::new(Vec3::ZERO, Vec3::ZERO)),
    ];
    assert_all(&all.concat(), |b| b.pos.0 == Vec3::ZERO);
}
