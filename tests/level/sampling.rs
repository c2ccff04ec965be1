//! A grid's samples against plain arithmetic, in every cell and beyond its edges.

use crate::rig::*;
use motes::__private::Isa;
use motes::grid::{Grid, Outside};
use motes::prelude::*;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

type Point = Parts![Pos, Vel, Size];

const COUNT: usize = 500;

/// Sets the velocity to a vector, and the size and the position to a number and its gradient.
#[affector]
fn probe<P: Has<Pos> + Has<Vel> + Has<Size>, L: Lanes>(
    p: &mut Batch<P, L>,
    vectors: &Grid<Vec3>,
    numbers: &Grid<f32>,
    repeats: bool,
) {
    let place = p.get::<Pos>();
    p.set::<Vel>(vectors.sample(place, if repeats { Outside::Repeat } else { Outside::Edge }));
    let (number, gradient) = numbers.sample_with_gradient(place);
    p.set::<Size>(number);
    p.set::<Pos>(gradient);
}

/// The blend of the eight cells around `place`, in a grid whose cells have a side of 1 and start at the origin.
fn blend(grid: &Grid<Vec3>, place: Vec3, repeats: bool) -> Vec3 {
    let counts = Vec3::from(grid.counts().map(|count| count as f32));
    let corner = |corner: usize| {
        let cell = (place - 0.5).floor() + Vec3::from([1, 2, 4].map(|bit| f32::from(corner & bit != 0)));
        let weight = (1.0 - (place - 0.5 - cell).abs()).element_product();
        let cell = if repeats { cell.rem_euclid(counts) } else { cell.clamp(Vec3::ZERO, counts - 1.0) };
        grid.values()[(cell.x + (cell.y + cell.z * counts.y) * counts.x) as usize] * weight
    };
    (0..8).map(corner).sum()
}

#[test]
fn samples_and_gradients_are_right_on_every_side() {
    let rng = &mut SmallRng::seed_from_u64(1);
    for (counts, repeats) in [([1, 1, 1], false), ([1, 3, 2], true), ([3, 2, 4], false), ([4, 1, 3], true)] {
        let size = Vec3::from(counts.map(|count| count as f32));
        let vectors = Grid::from_fn(counts, Vec3::ZERO..size, |_| Vec3::from(rng.random::<[f32; 3]>())).unwrap();
        let xs = Vec::from_iter(vectors.values().iter().map(|vector| vector.x));
        let numbers = Grid::new(counts, vectors.bounds(), &xs).unwrap();
        // The gradient has a step at each centre, so no place is near one.
        let mut along = |count: u32| rng.random_range(-2..=count as i32) as f32 + rng.random_range(0.6..1.4);
        let places = Vec::from_iter((0..COUNT).map(|_| Vec3::from(counts.map(&mut along))));

        for isa in Isa::available() {
            let update = probe(vectors.clone(), numbers.clone(), repeats);
            let mut system = System::<Point>::builder(COUNT).on_update(update).isa(isa).build().unwrap();
            places.iter().for_each(|&place| system.push(parts![Pos(place), Vel(Vec3::ZERO), Size(0.0)]).unwrap());
            system.step(0.1).unwrap();
            assert_eq!(system.len(), COUNT);
            for (found, &place) in system.iter().zip(&places) {
                let number = |place: Vec3| blend(&vectors, place, false).x;
                let gradient = Vec3::AXES.map(|axis| (number(place + axis * 0.05) - number(place)) / 0.05);
                assert_near(found.get::<Vel>(), blend(&vectors, place, repeats), 1e-5);
                assert!((found.get::<Size>() - number(place)).abs() < 1e-5);
                assert_near(found.get::<Pos>(), gradient.into(), 1e-3);
            }
        }
    }
}
