//! What must hold for any set of solids, in any order and at any frame rate.

use crate::collide::{DOWN, first, world};
use crate::common::*;
use motes::prelude::*;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng, rngs::SmallRng};

/// Each component is between -1 and 1.
fn vector(random: &mut SmallRng) -> Vec3 {
    Vec3::from(random.random::<[f32; 3]>()) * 2.0 - 1.0
}

fn is_inside(point: Vec3, cuboid: &Cuboid) -> bool {
    (cuboid.rotation.inverse() * (point - cuboid.center)).abs().cmplt(cuboid.size * 0.5).all()
}

/// Six walls around a cube from -1 to 1. With no `overlap`, two walls share only an edge.
fn walls(thickness: f32, overlap: f32) -> [Cuboid; 6] {
    std::array::from_fn(|index| {
        let axis = Vec3::AXES[index / 2];
        let center = axis * (1.0 + thickness * 0.5) * [1.0, -1.0][index % 2];
        Cuboid::new((1.0 - axis) * (2.0 + overlap) + axis * thickness).at(center)
    })
}

#[test]
fn nothing_leaves_a_closed_room_or_ends_in_a_wall() {
    for seed in 0..120 {
        let random = &mut SmallRng::seed_from_u64(seed);
        let mut pick = |values: &[f32]| values[random.random_range(0..values.len())];
        let hertz = pick(&[20.0, 30.0, 60.0, 240.0]);
        let (bounce, friction) = (pick(&[0.0, 0.5, 1.0]), pick(&[0.0, 0.4]));
        let walls = walls(pick(&[0.0, 0.01, 1.0]), pick(&[0.0, 0.02, 3.0]));
        let (speed, distance, turn) =
            (pick(&[1.0, 10.0, 100.0]), pick(&[0.0, 10.0, 1000.0, 10_000.0]), pick(&[0.0, 3.0]));
        let (place, rotation) = (vector(random) * distance, Quat::from_scaled_axis(vector(random) * turn));
        let mut walls = walls.map(|wall| wall.at(place + rotation * wall.center).rotated(rotation));
        walls.shuffle(random);

        let bodies = (0..64).map(|_| body(place + rotation * vector(random) * 0.9, vector(random) * speed));
        let mut system = world(DOWN, Collide::new(walls).bounce(bounce).friction(friction), bodies);
        for step in 0..3 * hertz as u32 {
            system.step(1.0 / hertz).unwrap();
            for body in system.iter() {
                let local = rotation.inverse() * (body.pos.0 - place);
                assert!(local.abs().max_element() <= 1.0, "seed {seed}, step {step}: {local} is outside");
            }
        }
    }
}

#[test]
fn the_order_of_the_solids_changes_nothing() {
    for seed in 0..20 {
        let random = &mut SmallRng::seed_from_u64(seed);
        let mut walls = walls(0.1, [0.0, 1.0][seed as usize % 2]);
        let bodies = Vec::from_iter((0..64).map(|_| body(vector(random) * 0.9, vector(random) * 20.0)));
        let [a, b] = [(); 2].map(|()| {
            walls.shuffle(random);
            let mut system = world(DOWN, Collide::new(walls).friction(0.1), bodies.clone());
            run(&mut system, 2.0, 20.0);
            Vec::from_iter(system.iter())
        });
        assert_eq!(a, b, "seed {seed}");
    }
}

#[test]
fn nothing_ends_inside_a_heap_of_overlapping_boxes() {
    for seed in 0..60 {
        let random = &mut SmallRng::seed_from_u64(seed);
        let hertz = [20.0, 60.0, 240.0][seed as usize % 3];
        let boxes: [Cuboid; 6] = std::array::from_fn(|_| {
            let rotation = Quat::from_scaled_axis(vector(random) * 2.0);
            Cuboid::new(vector(random).abs() * 2.0).at(vector(random) * 0.7).rotated(rotation)
        });
        let bodies = (0..64).map(|_| body(Vec3::Y * 4.0 + vector(random), vector(random) * 0.5));
        let mut system = world(DOWN, Collide::new(boxes).bounce([0.0, 0.6][seed as usize % 2]), bodies);
        for step in 0..2 * hertz as u32 {
            system.step(1.0 / hertz).unwrap();
            for body in system.iter() {
                assert!(!boxes.iter().any(|solid| is_inside(body.pos.0, solid)), "seed {seed}, step {step}: {body:?}");
            }
        }
    }
}

#[test]
fn a_crate_on_the_ground_stops_what_slides_into_it() {
    let solids = (Plane::GROUND, Cuboid::new(Vec3::ONE).at(vec3(2.0, 0.5, 0.0)));
    for hertz in [20.0, 60.0, 240.0] {
        let bodies = (0..1000).map(|index| body(Vec3::ZERO, Vec3::X * (2.0 + index as f32 / 1000.0)));
        let mut system = world(DOWN, Collide::new(solids), bodies);
        assert_eq!(run(&mut system, 2.0, hertz), 1000);
        assert_all(&Vec::from_iter(system.iter()), |body| body.pos.0.x < 1.5 && body.vel.0.x < 0.0);
    }
}

#[test]
fn a_particle_slides_over_the_seam_between_flush_boxes() {
    let tiles: [Cuboid; 6] = std::array::from_fn(|index| Cuboid::new(Vec3::ONE).at(vec3(index as f32, -0.5, 0.0)));
    for hertz in [20.0, 60.0, 240.0] {
        let mut system = world(DOWN, Collide::new(tiles), [body(Vec3::ZERO, Vec3::X * 2.5)]);
        assert_eq!(run(&mut system, 2.0, hertz), 0);
        assert_near(first(&system).0, Vec3::X * 5.0, 1e-3);
    }
}

#[test]
fn a_v_of_thin_boxes_holds_what_is_poured_into_it() {
    let side = |angle: f32| Cuboid::new(vec3(8.0, 0.05, 8.0)).rotated(Quat::from_rotation_z(angle.to_radians()));
    // Six boxes, so that this test shares its compiled loop with the others.
    let boxes = [70.0, -70.0, 70.0, -70.0, 70.0, -70.0].map(side);
    for hertz in [20.0, 60.0, 240.0] {
        let grains = (0..200).map(|index| body(vec3(index as f32 / 200.0 - 0.5, 3.0, 0.0), Vec3::ZERO));
        let mut system = world(DOWN, Collide::new(boxes).bounce(0.0), grains);
        run(&mut system, 4.0, hertz);
        let bottom = Vec3::Y * 0.025 / 70f32.to_radians().cos();
        assert_all(&Vec::from_iter(system.iter()), |grain| grain.pos.0.abs_diff_eq(bottom, 1e-3));
    }
}

#[test]
fn a_particle_comes_to_rest_at_the_bottom_of_a_narrow_wedge() {
    let planes = [6.0, -6.0].map(|x| Plane::new(Vec3::ZERO, vec3(x, 1.0, 0.0)));
    for hertz in [20.0, 60.0, 240.0] {
        let mut system = world(DOWN, Collide::new(planes), [body(vec3(0.1, 2.0, 0.0), Vec3::ZERO)]);
        run(&mut system, 10.0, hertz);
        assert_near(first(&system).0, Vec3::ZERO, 1e-3);
        assert_eq!(run(&mut system, 1.0, hertz), 0, "at {hertz} Hz");
    }
}

#[test]
fn a_large_x_does_not_thicken_the_ground() {
    let mut system = world(DOWN, Collide::new(Plane::GROUND), [body(vec3(100_000.0, 0.5, 0.0), Vec3::ZERO)]);
    system.step(1.0 / 60.0).unwrap();
    assert!(close(first(&system).0.y, 0.5 - 10.0 / 3600.0));
}

#[test]
fn a_perfect_bounce_keeps_its_height() {
    for hertz in [20.0, 30.0, 60.0, 144.0, 240.0] {
        let mut system = world(DOWN, Collide::new(Plane::GROUND).bounce(1.0), [body(Vec3::Y, Vec3::ZERO)]);
        run(&mut system, 10.0, hertz);
        let height = |_| system.step(1.0 / hertz).map(|()| first(&system).0.y).unwrap();
        let peak = (0..hertz as u32).map(height).fold(0.0, f32::max);
        assert!((peak - 1.0).abs() < 0.5 / hertz, "the peak is {peak} at {hertz} Hz");
    }
}
