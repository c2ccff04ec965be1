//! Birth values and velocities.

use crate::common::*;
use motes::prelude::*;
use motes::rand_distr::{Distribution, Pareto, UnitSphere};
use std::f32::consts::{E, FRAC_PI_2, FRAC_PI_3, PI};

#[derive(Part, Debug)]
struct Kind(u32);

#[derive(Particle, Debug)]
struct Varied {
    pos: Pos,
    size: Size,
    kind: Kind,
    color: Color8,
    life: Life,
}

fn varied(pos: Spread<Vec3>, kind: Spread<u32>, color: Spread<Color8>) -> Vec<Varied> {
    born((set::<Pos>(pos), set::<Kind>(kind), set::<Color8>(color), set::<Size>(2.0..4.0), Lifetime::new(1.0..3.0)))
}

#[test]
fn ranges_draw_each_component_by_itself() {
    let colors = Color8([0, 0, 7, 255])..Color8([255, 255, 7, 255]);
    let all = varied((Vec3::ZERO..vec3(1.0, 2.0, 4.0)).into(), (5..8).into(), colors.into());
    assert_share(&all, 0.125, |p| p.pos.0.cmplt(vec3(0.5, 1.0, 2.0)).all());
    assert_share(&all, 0.25, |p| p.color.0[0] < 128 && p.color.0[1] < 128 && p.color.0[2..] == [7, 255]);
    (5..8).for_each(|kind| assert_share(&all, 1.0 / 3.0, |p| p.kind.0 == kind));
    assert_all(&all, |p| (2.0..=4.0).contains(&p.size.0) && (1.0..=3.0).contains(&p.life.lifetime));
    assert_share(&all, 0.125, |p| p.size.0 < 3.0 && p.life.lifetime < 1.5);
}

#[test]
fn an_inclusive_range_of_whole_numbers_reaches_its_end() {
    let all = varied((Vec3::ZERO..=Vec3::ONE).into(), (5..=8).into(), Color8::WHITE.into());
    (5..=8).for_each(|kind| assert_share(&all, 0.25, |p| p.kind.0 == kind));
    assert_share(&all, 0.25, |p| p.pos.0.x < 0.25);
    let (first, last) = (3, 2);
    let reversed = System::<Parts![Kind]>::builder(1).on_birth(set::<Kind>(first..=last)).build();
    assert!(reversed.unwrap_err().to_string().ends_with("is reversed: 3..2"));
}

#[test]
fn a_line_draws_once() {
    let (red, green) = (Color8([200, 0, 0, 255]), Color8([0, 200, 0, 255]));
    let all = varied(Spread::Line(Vec3::X, Vec3::Y), Spread::Line(u32::MAX, 0), Spread::Line(red, green));
    assert_all(&all, |p| close(p.pos.0.element_sum(), 1.0) && (p.color.0[0] + p.color.0[1]).abs_diff(200) <= 1);
    assert_share(&all, 0.25, |p| p.pos.0.x < 0.25);
    assert_share(&all, 0.25, |p| p.kind.0 >= 3 << 30);
}

#[test]
fn a_constant_leaves_the_draws_after_it_as_they_were() {
    let constant = varied(Vec3::X.into(), 9.into(), Color8([1, 2, 3, 4]).into());
    assert_all(&constant, |p| (p.pos.0, p.kind.0, p.color.0) == (Vec3::X, 9, [1, 2, 3, 4]));
    let ranged = varied((Vec3::ZERO..Vec3::ONE).into(), (0..9).into(), Color8::WHITE.into());
    assert!(constant.iter().zip(ranged).all(|(a, b)| a.size == b.size));
}

#[test]
fn lane_distributions_have_their_quantiles() {
    let all = born::<Laden>((
        set_gaussian::<Pos>(vec3(1.0, 0.0, 5.0), vec3(2.0, 1.0, 0.0)),
        set_exponential::<Frame>(2.0),
        set_log_normal::<Mass>(3.0, 0.5),
        set_triangular::<Spin>(1.0, 2.0, 5.0),
    ));
    assert_share(&all, 0.6827, |p| (p.get::<Pos>().x - 1.0).abs() < 2.0);
    assert_share(&all, 0.02275 / 2.0, |p| p.get::<Pos>().y > 2.0 && p.get::<Pos>().x > 1.0);
    assert_share(&all, 1.0, |p| p.get::<Pos>().z == 5.0);
    assert_share(&all, 1.0 / E, |p| p.get::<Frame>() > 2.0);
    assert_share(&all, 0.8413, |p| p.get::<Mass>() < 3.0 * E.sqrt());
    assert_share(&all, 0.25, |p| (1.0..2.0).contains(&p.get::<Spin>()));
    assert_share(&all, 1.0 / 12.0, |p| p.get::<Spin>() > 4.0);
}

#[test]
fn any_rand_distribution_feeds_a_part_and_repeats_with_the_seed() {
    let birth = (set_from::<Size>(Pareto::new(1.0, 2.0).unwrap()), set_from::<Pos>(UnitSphere.map(Vec3::from_array)));
    let sample = || born::<Varied>(birth.clone()).iter().map(|p| (p.get::<Pos>(), p.get::<Size>())).collect();
    let all: Vec<_> = sample();
    assert_share(&all, 0.25, |&(_, size)| size > 2.0);
    assert_share(&all, 0.25 * 0.25, |&(pos, size)| pos.z > 0.5 && size > 2.0);
    assert!(all == sample());
}

#[test]
fn orientations_are_uniform() {
    let all = born::<Laden>(RandomOrientation);
    assert_share(&all, 1.0, |p| p.get::<Orientation>().is_normalized());
    for axis in Vec3::AXES {
        assert_share(&all, 0.25, |p| (p.get::<Orientation>() * axis).y > 0.5);
    }
}

#[test]
fn a_spray_fills_its_cone_evenly() {
    let axis = vec3(1.0, -2.0, 2.0);
    for angle in [1e-3, FRAC_PI_3, PI] {
        let all = born::<Body>(Spray::new(axis, angle, 2.0..4.0));
        let off_axis = |b: &Body| b.vel.0.cross(axis).length().atan2(b.vel.0.dot(axis));
        assert_all(&all, |b| off_axis(b) < angle * 1.001 && (1.9999..4.0001).contains(&b.vel.0.length()));
        assert_share(&all, ((angle / 4.0).sin() / (angle / 2.0).sin()).powi(2), |b| off_axis(b) < angle / 2.0);
        assert_share(&all, 0.25, |b| b.vel.0.length() < 3.0 && b.vel.0.dot(vec3(0.0, 1.0, 1.0)) > 0.0);
    }
    assert_all(&born::<Body>(Spray::new(Vec3::NEG_Z, 0.0, 2.0)), |b| b.vel.0 == vec3(0.0, 0.0, -2.0));
}

#[test]
fn a_fan_is_flat_and_even() {
    let all = born::<Body>(Fan::new(vec2(0.0, -3.0), FRAC_PI_2, 2.0));
    assert_all(&all, |b| b.vel.0.z == 0.0 && b.vel.0.y < 1e-5 && close(b.vel.0.length(), 2.0));
    assert_share(&all, 0.25, |b| b.vel.0.x > -b.vel.0.y);
}

#[test]
fn radial_velocity_adds_and_follows_the_normal_at_the_centre() {
    let birth = |radius| born::<Body>((Disc::new(radius), set::<Vel>(Vec3::Y), Radial::new(2.0)));
    assert_all(&birth(1.0), |b| b.vel.0.abs_diff_eq(Vec3::Y + b.pos.0.normalize() * 2.0, 1e-4));
    assert_all(&birth(0.0), |b| b.vel.0 == Vec3::Y * 3.0);
}

#[test]
fn newborns_inherit_a_share_of_the_emitters_velocity() {
    let mut system =
        System::<Body>::builder(100).on_birth((InheritVelocity(0.5), set::<Vel>(Vec3::Y))).build().unwrap();
    let emitter = system.add_emitter(Emitter::new(Rate(100.0))).unwrap();
    system.step(0.1).unwrap();
    let before = system.len();
    system.emitter_mut(emitter).move_to(Vec3::X).unwrap();
    system.step(0.1).unwrap();
    let moving = system.iter().filter(|b| b.vel.0.abs_diff_eq(vec3(5.0, 1.0, 0.0), 1e-4)).count();
    assert!(moving >= 9 && moving == system.len() - before);
}
