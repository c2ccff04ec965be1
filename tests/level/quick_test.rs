//! A field's quick test must select every particle that would hit it, and should select few others.

use crate::own_solids::{SweepCounter, Wrapped};
use motes::__private::Isa;
use motes::affect::{AnySolid, DistanceField, HeightField, Solid};
use motes::grid::Grid;
use motes::prelude::*;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use std::sync::atomic::Ordering;

type Ball = Parts![Pos, Vel, Size];

const COUNT: usize = 4000;
const SHAPES: [[u32; 3]; 6] = [[1, 1, 1], [2, 3, 1], [1, 8, 5], [7, 7, 7], [12, 5, 9], [16, 16, 16]];

fn vector(rng: &mut SmallRng, size: f32) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| rng.random_range(-size..size)))
}

/// The particles after one step of a second.
fn stepped(solid: impl Solid, balls: &[Ball], isa: Isa) -> Vec<Ball> {
    let collider = Collide::new(solid).radius(1.0);
    let mut system = System::<Ball>::builder(COUNT).on_update((Advance, collider)).isa(isa).build().unwrap();
    balls.iter().for_each(|ball| system.push(*ball).unwrap());
    system.step(1.0).unwrap();
    system.iter().collect()
}

/// The strides range from far less than a cell to several. Some particles are beyond the grid.
fn assert_no_hit_is_lost(field: AnySolid, center: Vec3, rng: &mut SmallRng) {
    let balls = Vec::from_iter((0..COUNT).map(|index| {
        let speed = [0.01, 0.1, 0.3, 1.5][index % 4];
        let radius = if index % 3 == 0 { rng.random_range(0.0..0.3) } else { 0.0 };
        parts![Pos(center + vector(rng, 3.0)), Vel(vector(rng, speed)), Size(radius)]
    }));
    let expected = stepped(Wrapped(field.clone()), &balls, Isa::best());
    let bounced = expected.iter().zip(&balls).filter(|(after, before)| after.get::<Vel>() != before.get::<Vel>());
    assert!((20..COUNT * 3 / 4).contains(&bounced.count()), "{field:?}");
    for isa in Isa::available() {
        let found = stepped(field.clone(), &balls, isa);
        assert_eq!(found.iter().zip(&expected).find(|(found, expected)| found != expected), None, "{isa:?} {field:?}");
    }
}

#[test]
fn a_height_field_loses_no_hit_on_slopes_cliffs_or_spikes() {
    let rng = &mut SmallRng::seed_from_u64(1);
    for [columns, _, rows] in SHAPES {
        for (roughness, cliff, distance) in [(0.001, 0.0, 1.0), (0.05, 1.5, 1.0), (1.0, 0.0, 1.0), (0.05, 0.5, 3000.0)]
        {
            let tilt = vector(rng, 0.7);
            let height = |at: Vec2| tilt.truncate().dot(at) + cliff * at.x.signum() + vector(rng, roughness).x;
            let field = HeightField::from_fn([columns, rows], Vec2::splat(-2.0)..Vec2::splat(2.0), height).unwrap();
            let center = vector(rng, distance);
            assert_no_hit_is_lost(field.at(center).scaled(vector(rng, 0.5) + 1.0).into(), center, rng);
        }
    }
}

#[test]
fn a_distance_field_loses_no_hit_on_balls_walls_or_corners() {
    let rng = &mut SmallRng::seed_from_u64(2);
    let shapes: [fn(Vec3) -> f32; 4] = [
        |at| at.length() - 1.7,
        |at| at.dot(vec3(0.48, 0.8, 0.36)).abs() - 0.9,
        |at| (at.y - 0.3).min(0.8 - at.x),
        |at| 0.25 * (at.abs().max_element() - 1.4),
    ];
    for counts in SHAPES {
        for (index, shape) in shapes.into_iter().enumerate() {
            let grid = Grid::from_fn(counts, Vec3::splat(-2.0)..Vec3::splat(2.0), shape).unwrap();
            let center = vector(rng, if index == 0 { 3000.0 } else { 1.0 });
            let field = DistanceField::new(grid).at(center).rotated(Quat::from_scaled_axis(vector(rng, 2.0)));
            assert_no_hit_is_lost(field.scaled(rng.random_range(0.8..1.4)).into(), center, rng);
        }
    }
}

#[test]
fn a_path_just_above_a_slope_is_not_swept() {
    let normal = vec3(0.48, 0.8, 0.36);
    let ground = |at: Vec2| -at.dot(vec2(normal.x, normal.z)) / normal.y;
    let heights = HeightField::from_fn([16; 2], Vec2::splat(-8.0)..Vec2::splat(8.0), ground).unwrap();
    let grid = Grid::from_fn([16; 3], Vec3::splat(-8.0)..Vec3::splat(8.0), |at| at.dot(normal)).unwrap();
    for field in [AnySolid::from(heights), DistanceField::new(grid).into()] {
        // A cell has a side of 1, and each particle falls by 0.05.
        let sweeps_from = |height: f32| {
            let rng = &mut SmallRng::seed_from_u64(3);
            let places = (0..COUNT).map(|_| vector(rng, 4.0).truncate());
            let ball = |at: Vec2| parts![Pos(vec3(at.x, ground(at) + height, at.y)), Vel(Vec3::Y * -0.05), Size(0.0)];
            let counter = SweepCounter::default();
            stepped((field.clone(), counter.clone()), &Vec::from_iter(places.map(ball)), Isa::best());
            counter.0.load(Ordering::Relaxed)
        };
        assert_eq!(sweeps_from(0.1), 0, "{field:?}");
        assert_ne!(sweeps_from(0.04), 0, "{field:?}");
    }
}
