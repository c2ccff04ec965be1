//! The turbulent field, read as the velocity that it gives in one second.

use crate::common::*;
use motes::prelude::*;
use rand::{RngExt, SeedableRng, rngs::SmallRng};

fn places() -> Vec<Vec3> {
    let mut random = SmallRng::seed_from_u64(1);
    (0..4000).map(|_| Vec3::from(random.random::<[f32; 3]>()) * 40.0 - 20.0).collect()
}

/// The field at `places + offset`, once `prepare` has had the system.
fn field(noise: CurlNoise, offset: Vec3, prepare: impl FnOnce(&mut System<Body>)) -> Vec<Vec3> {
    let mut system = holding(noise, []);
    prepare(&mut system);
    places().into_iter().for_each(|place| system.push(body(place + offset, Vec3::ZERO)).unwrap());
    system.step(1.0 / 16.0).unwrap();
    system.iter().map(|b| b.vel.0 * 16.0).collect()
}

fn root_mean_square(values: impl Iterator<Item = f32>) -> f32 {
    (values.map(|value| value * value).sum::<f32>() / places().len() as f32).sqrt()
}

fn difference(a: &[Vec3], b: &[Vec3]) -> f32 {
    root_mean_square(a.iter().zip(b).map(|(a, b)| a.distance(*b)))
}

#[test]
fn it_is_smooth_and_has_no_divergence() {
    const STEP: f32 = 1.0 / 256.0;
    let [x, y, z] = [0, 1, 2].map(|axis| {
        let [ahead, behind] =
            [STEP, -STEP].map(|step| field(CurlNoise::new(1.0, 2.0), Vec3::AXES[axis] * step, |_| {}));
        Vec::from_iter(ahead.iter().zip(behind).map(|(ahead, behind)| (ahead - behind)[axis] / (2.0 * STEP)))
    });
    assert!(root_mean_square(x.iter().copied()) > 0.5);
    assert_all(&Vec::from_iter((0..x.len()).map(|index| x[index] + y[index] + z[index])), |sum| sum.abs() < 0.01);
}

#[test]
fn it_has_its_strength_on_every_axis_and_no_bias() {
    let all = field(CurlNoise::new(3.0, 1.0), Vec3::ZERO, |_| {});
    for axis in 0..3 {
        let strength = root_mean_square(all.iter().map(|flow| flow[axis])) * 3f32.sqrt();
        assert!((strength - 3.0).abs() < 0.2, "{strength}");
    }
    assert_near(all.iter().sum::<Vec3>() / all.len() as f32, Vec3::ZERO, 0.12);
}

#[test]
fn the_pattern_follows_its_seed_its_drift_and_the_origin() {
    let (noise, away) = (CurlNoise::new(1.0, 1.0), vec3(3.3, -7.1, 0.6));
    let still = field(noise, Vec3::ZERO, |_| {});
    assert!(difference(&still, &field(noise.seed(1), Vec3::ZERO, |_| {})) > 1.0);
    assert!(difference(&still, &field(noise.drift(away * 16.0), away, |_| {})) < 1e-3);
    assert!(difference(&still, &field(noise, -away, |system| system.shift_origin(away).unwrap())) < 1e-3);
}

#[test]
fn it_keeps_its_precision_after_drifting_far() {
    let far = CurlNoise::new(1.0, 1.0).at(Vec3::X * 1e9);
    let nudged = field(far.drift(Vec3::X * 1.6), Vec3::X * 0.1, |_| {});
    assert!(difference(&field(far, Vec3::ZERO, |_| {}), &nudged) < 1e-3);
    assert!(difference(&field(far, Vec3::X * 0.1, |_| {}), &nudged) > 0.1);
}
