//! Irrlicht's five affectors, against rows that Irrlicht 1.8.5 printed for four particles in steps of 20 ms.
//!
//! Its velocities are in units a millisecond, and it moves a particle once at an age of zero.

use crate::common::*;
use motes::prelude::*;

type Classic = Parts![Pos, Vel, Color8, Scale, Life, Start<Vel>, Start<Color8>, Start<Scale>];

const STEP: f32 = 0.02;
const POINT: Vec3 = vec3(2.0, 3.0, -1.0);

fn seed(id: usize) -> Classic {
    let (pos, vel, lifetime, color, size) = [
        (Vec3::ZERO, vec3(0.0, 10.0, 0.0), 3.0, [255; 4], vec3(1.0, 1.0, 1.0)),
        (vec3(1.0, 2.0, 3.0), vec3(4.0, 8.0, -2.0), 2.0, [255, 128, 0, 255], vec3(2.0, 0.5, 1.0)),
        (vec3(-5.0, 0.5, 2.0), Vec3::ZERO, 1.51, [10, 100, 200, 128], vec3(0.25, 4.0, 1.0)),
        (vec3(10.0, -4.0, -7.0), vec3(-6.0, 1.0, 3.0), 0.5, [33, 255, 99, 200], vec3(3.0, 3.0, 1.0)),
    ][id];
    let (color, life) = (Color8(color), Life { age: -STEP, lifetime });
    parts![
        Pos(pos),
        Vel(vel),
        color,
        Scale(size),
        life,
        Start::<Vel>(vel),
        Start::<Color8>(color),
        Start::<Scale>(size)
    ]
}

#[track_caller]
fn assert_matches(case: &str, affector: impl Affector<Classic>) {
    let rows: Vec<_> =
        include_str!("irrlicht.csv").lines().filter_map(|row| row.strip_prefix(case)?.strip_prefix(',')).collect();
    assert_eq!(rows.len(), 6);
    for row in rows {
        let row: Vec<f32> = row.split(',').map(|number| number.parse().unwrap()).collect();
        let ours = after((affector.clone(), Advance), seed(row[1] as usize), row[0] / 1000.0 + STEP, 1.0 / STEP);
        assert_near(ours.get::<Pos>(), Vec3::from_slice(&row[2..]), 1e-3);
        assert_near(ours.get::<Vel>(), Vec3::from_slice(&row[5..]) * 1000.0, 1e-3);
        let color = Vec4::from(ours.get::<Color8>().0.map(f32::from));
        assert!(color.abs_diff_eq(Vec4::from_slice(&row[8..]), 1.0), "{color} in {row:?}");
        assert_near(ours.get::<Scale>(), vec3(row[12], row[13], 1.0), 1e-4);
    }
}

#[test]
fn its_gravity_is_settle() {
    assert_matches("gravity", settle::<Vel>(vec3(1.0, -30.0, 0.0), 1.0));
}

#[test]
fn its_fade_out_is_fade_out() {
    assert_matches("fade_out", fade_out::<Color8>(Color8([16, 32, 64, 0]), 1.0));
}

#[test]
fn its_attraction_is_approach() {
    assert_matches("attraction", Approach::new(POINT, 8.0));
    assert_matches("repulsion_xz", Approach::new(POINT, -8.0).axes([1.0, 0.0, 1.0]));
}

#[test]
fn its_rotation_is_three_orbits() {
    let orbits = |[x, y, z]: [f32; 3]| {
        let orbit = |axis, degrees: f32| Orbit::new(axis, degrees.to_radians()).at(vec3(1.0, 0.0, -2.0));
        (orbit(Vec3::X, x), orbit(-Vec3::Y, y), orbit(Vec3::Z, z))
    };
    assert_matches("rotation", orbits([30.0, 90.0, -45.0]));
    assert_matches("rotation_y", orbits([0.0, 90.0, 0.0]));
}

#[test]
fn its_scale_is_grow() {
    assert_matches("scale", grow::<Scale>(vec3(3.0, -0.25, 0.0)));
}
