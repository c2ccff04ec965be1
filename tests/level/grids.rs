//! Sampling grids, and vector fields.

use crate::rig::*;
use motes::affect::VectorField;
use motes::file::{Loader, Registry};
use motes::grid::{Grid, Outside};
use motes::prelude::*;

on_both! {
    an_affector_of_the_game_samples_a_grid_from_a_file,
    a_lower_bound_is_exact_on_a_ramp_and_gives_up_on_a_large_extent,
    a_vector_field_pushes_or_blows,
}

/// Sets the velocity to the samples with each kind of outside, and the position to the gradient.
#[affector]
fn probe<P: Has<Pos> + Has<Vel> + Has<Size>, L: Lanes>(p: &mut Batch<P, L>, grid: &Grid<f32>) {
    let place = p.get::<Pos>();
    let sample = |outside| grid.sample(place, outside);
    p.set::<Vel>(Float3::new(sample(Outside::Zero), sample(Outside::Edge), sample(Outside::Repeat)));
    p.set::<Size>(grid.nearest(place));
    p.set::<Pos>(grid.sample_with_gradient(place).1);
}

/// Its cells have a side of 0.25, and hold x + 10 y + 100 z of their indices.
fn ramp() -> Vec<u8> {
    vf("VF_F", [4, 2, 2], (0..16).map(|index| (index % 4 + index / 4 % 2 * 10 + index / 8 * 100) as f32))
}

fn an_affector_of_the_game_samples_a_grid_from_a_file(on: On) {
    let text = r#"(version: 2, systems: [(update: [probe(grid: "fields/./ramp.vf")])])"#;
    let loader = Loader::new().registry(&Registry::new().update::<Probe>("probe"));
    let file = loader.read("probe", text.as_bytes(), |name| (name == "fields/ramp.vf").then(ramp)).unwrap();
    let cases = [
        ([-0.375, -0.125, -0.125], [0.0, 0.0, 0.0], 0.0),
        ([0.0625, 0.0625, -0.0625], [34.25, 34.25, 34.25], 12.0),
        // Beyond the last centre, a copy blends towards the first.
        ([0.4375, -0.125, -0.125], [3.0, 3.0, 2.25], 3.0),
        ([-1.875, 0.125, 5.125], [0.0, 110.0, 112.0], 110.0),
    ];
    for (place, samples, nearest) in cases {
        let mut effect = on.spawn(&file);
        effect.burst_each(Burst::new(1).at(place)).and(effect.step(0.1)).unwrap();
        let found = effect.particles::<Parts![Pos, Vel, Size]>(0).unwrap()[0];
        assert_near(found.get::<Vel>(), samples.into(), 1e-3);
        assert_eq!(found.get::<Size>(), nearest);
        if nearest == 12.0 {
            assert_near(found.get::<Pos>(), vec3(4.0, 40.0, 400.0), 1e-3);
        }
    }
}

/// Sets the velocity to the lower bounds within no distance, a fifth of a cell of the ramp, and a whole cell.
#[affector]
fn least<P: Has<Pos> + Has<Vel>, L: Lanes>(p: &mut Batch<P, L>, grid: &Grid<f32>) {
    let place = p.get::<Pos>();
    let within = |extent: f32| grid.lower_bounds().around(place, Float3::splat(place.x.literal(extent)));
    p.set::<Vel>(Float3::new(within(0.0), within(0.05), within(0.25).max(-1000.0)));
}

fn a_lower_bound_is_exact_on_a_ramp_and_gives_up_on_a_large_extent(on: On) {
    let text = r#"(version: 2, systems: [(update: [least(grid: "ramp.vf")])])"#;
    let loader = Loader::new().registry(&Registry::new().update::<Least>("least"));
    let file = loader.read("least", text.as_bytes(), |_| Some(ramp())).unwrap();
    for (place, sample) in [([0.0625, 0.0625, -0.0625], 34.25), ([9.0, 9.0, 9.0], 113.0)] {
        let mut effect = on.spawn(&file);
        effect.burst_each(Burst::new(1).at(place)).unwrap();
        assert_near(run(&mut effect, 1, 0.1)[0].get::<Vel>(), vec3(sample, sample - 0.2 * 111.0, -1000.0), 1e-3);
    }
}

fn a_vector_field_pushes_or_blows(on: On) {
    let velocity = |place: [f32; 3], options: &str| {
        let piece = format!(r#"vector_field(grid: "two.vf", {options})"#);
        let text = format!("(version: 2, systems: [(birth: [velocity((0, 0, 1)), mass(2)], update: [{piece}])])");
        let bytes = vf("VF_V", [2, 1, 1], [8.0, 0.0, 0.0, 0.0, 4.0, 0.0]);
        let mut effect = on.spawn(&Loader::new().read("field", text.as_bytes(), |_| Some(bytes.clone())).unwrap());
        effect.burst_each(Burst::new(1).at(place)).unwrap();
        run(&mut effect, 1, 0.5)[0].get::<Vel>()
    };
    let kept = (-1f32).exp();
    let cases = [
        ([0.0, 0.0, 0.0], "", [1.0, 0.5, 1.0]),
        ([-0.25, 0.0, 0.0], "strength: 3", [6.0, 0.0, 1.0]),
        ([-0.25, 0.0, 0.0], "wind: 4", [8.0 * (1.0 - kept), 0.0, kept]),
        ([0.75, 0.0, 0.0], "wind: 4", [0.0, 0.0, 1.0]),
        ([0.75, 0.0, 0.0], "tiled: true", [2.0, 0.0, 1.0]),
        ([5.0, -2.5, 0.0], "position: (5, 0, 0), rotation: 90, scale: (10, 1, 1)", [0.0, 2.0, 1.0]),
        ([0.25, 0.0, 0.0], "scale: (-1, 1, 1)", [-2.0, 0.0, 1.0]),
    ];
    cases
        .into_iter()
        .for_each(|(place, options, expected)| assert_near(velocity(place, options), expected.into(), 1e-4));
}

#[test]
fn a_function_is_called_at_the_centre_of_each_cell() {
    let grid = Grid::from_fn([2, 1, 2], Vec3::ZERO..vec3(4.0, 2.0, 8.0), |center| center).unwrap();
    assert_eq!(grid.values(), [[1.0, 1.0, 2.0], [3.0, 1.0, 2.0], [1.0, 1.0, 6.0], [3.0, 1.0, 6.0]].map(Vec3::from));
    assert_eq!(grid.cell_size(), vec3(2.0, 2.0, 4.0));
}

#[test]
fn a_bad_grid_is_refused() {
    let unit = || Vec3::ZERO..Vec3::ONE;
    assert_says(Grid::new([2, 0, 2], unit(), &[0.0; 0]).unwrap_err(), "the grid is empty");
    assert_says(Grid::new([2, 1, 2], unit(), &[0.0; 3]).unwrap_err(), "values is 3, but must be 4");
    assert_says(Grid::new([1; 3], unit(), &[f32::INFINITY]).unwrap_err(), "a value of a grid is inf");
    assert_says(Grid::new([1; 3], Vec3::ONE..Vec3::ZERO, &[0.0]).unwrap_err(), "the shortest side");
    assert_says(
        Grid::<Vec3>::from_fn([u32::MAX; 3], unit(), |_| unreachable!()).unwrap_err(),
        "past the limit of 5592405",
    );
    let flat = System::<Parts![Pos, Vel]>::builder(1).on_update(VectorField::new(Grid::default()).scaled(Vec3::X));
    assert_says(flat.build().unwrap_err(), "the vector field's scale is 0");
}
