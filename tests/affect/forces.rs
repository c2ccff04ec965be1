//! Forces and motion.

use crate::common::*;
use motes::prelude::*;
use std::f32::consts::{E, FRAC_PI_2};

const AT_REST: Body = Body { pos: Pos(Vec3::ZERO), vel: Vel(Vec3::ZERO) };

/// The velocity that one second of `force` gives a particle that is held at `pos`.
fn gained(force: impl Affector<Body>, pos: Vec3) -> Vec3 {
    after(force, body(pos, Vec3::ZERO), 1.0, 10.0).vel.0
}

#[test]
fn gravity_acts_before_the_move() {
    for gravity in [vec3(0.0, -10.0, 0.0), vec3(1.0, 2.0, 0.0), vec3(0.0, 0.0, -3.0)] {
        let fallen = after((Gravity(gravity), Advance), AT_REST, 1.0, 10.0);
        assert_near(fallen.vel.0, gravity, 1e-5);
        assert_near(fallen.pos.0, gravity * 0.55, 1e-5);
    }
}

#[test]
fn drag_is_the_same_at_any_frame_rate() {
    for hertz in [1.0, 10.0, 60.0, 240.0] {
        let slowed = after(Drag(2.0), body(Vec3::ZERO, Vec3::X * 100.0), 1.0, hertz);
        assert_near(slowed.vel.0, Vec3::X * 13.5335, 1e-3);
    }
}

#[test]
fn force_and_wind_respect_mass_and_acceleration_does_not() {
    let chain = (Force(Vec3::X * 8.0), Accelerate);
    let weighing = |mass| Laden { acc: Acc(Vec3::Y), mass: Mass(mass), ..laden() };
    for (mass, speed, lag) in [(4.0, 2.0, 1.0 / E), (2.0, 4.0, 1.0 / (E * E)), (0.0, 0.0, 1.0), (-1.0, 0.0, 1.0)] {
        assert_near(after(chain, weighing(mass), 1.0, 10.0).get::<Vel>(), vec3(speed, 1.0, 0.0), 1e-5);
        for hertz in [2.0, 120.0] {
            let blown = after(Wind::new(Vec3::Z, 4.0), weighing(mass), 1.0, hertz);
            assert_near(blown.get::<Vel>(), Vec3::Z * (1.0 - lag), 1e-5);
        }
    }
    assert_near(gained(Force(Vec3::X), Vec3::ZERO), Vec3::X, 1e-5);
}

#[test]
fn an_attractor_weakens_by_its_falloff() {
    let cases = [
        (Falloff::None, 10.0),
        (Falloff::Linear(8.0), 5.0),
        (Falloff::Linear(3.0), 0.0),
        (Falloff::InverseSquare(2.0), 2.0),
    ];
    for (falloff, pull) in cases {
        assert_near(gained(Attractor::new(Vec3::X, 10.0).falloff(falloff), Vec3::X * 5.0), Vec3::X * -pull, 1e-5);
    }
}

#[test]
fn a_swirl_pushes_out_and_round() {
    assert_near(gained(Swirl::new(Vec3::Z * 9.0, 2.0, 3.0).at(Vec3::X), Vec3::X * 5.0), vec3(2.0, 3.0, 0.0), 1e-5);
}

#[test]
fn a_vortex_brings_particles_to_the_speed_of_its_air() {
    let (vortex, rising) = (Vortex::new(Vec3::Z, 3.0, 1.0).at(Vec3::X), body(vec3(5.0, 0.0, 9.0), Vec3::Z));
    assert_near(after(vortex, rising, 10.0, 10.0).vel.0, vec3(-1.0, 3.0, 1.0), 1e-5);
    assert_eq!(after(vortex.falloff(Falloff::Linear(2.0)), rising, 1.0, 10.0), rising);
}

#[test]
fn an_orbit_keeps_its_radius_at_any_frame_rate() {
    for hertz in [1.0, 1000.0] {
        let turned =
            after(Orbit::new(Vec3::Z, FRAC_PI_2).at(Vec3::X), body(vec3(3.0, 0.0, 7.0), Vec3::ZERO), 5.0, hertz);
        assert_near(turned.pos.0, vec3(1.0, 2.0, 7.0), 1e-3);
    }
}

#[test]
fn an_approach_stops_at_its_point() {
    assert_near(after(Approach::new(Vec3::X, 0.7), AT_REST, 1.0, 10.0).pos.0, Vec3::X * 0.7, 1e-5);
    assert_near(after(Approach::new(Vec3::X, 0.7), AT_REST, 3.0, 10.0).pos.0, Vec3::X, 1e-6);
}

#[test]
fn a_speed_limit_slows_only_the_fast() {
    for (limit, expected) in [(2.5, vec3(1.5, 2.0, 0.0)), (6.0, vec3(3.0, 4.0, 0.0)), (0.0, Vec3::ZERO)] {
        assert_eq!(after(SpeedLimit(limit), body(Vec3::ZERO, vec3(3.0, 4.0, 0.0)), 0.1, 10.0).vel.0, expected);
    }
}

/// Every force that has a centre.
fn centred<P: Has<Pos> + Has<Vel>>(center: Vec3) -> impl Affector<P> {
    (
        Attractor::new(center, 5.0).falloff(Falloff::InverseSquare(1.0)),
        Swirl::new(Vec3::Y, 1.0, 2.0).at(center),
        Vortex::new(Vec3::Y, 3.0, 1.0).at(center),
        Orbit::new(Vec3::X, 1.0).at(center),
        Approach::new(center, 0.1),
        SpeedLimit(100.0),
        Advance,
    )
}

#[test]
fn a_particle_at_rest_on_the_centre_stays_there() {
    assert_eq!(after(centred(Vec3::ZERO), AT_REST, 10.0, 10.0), AT_REST);
}

#[test]
fn centres_follow_the_origin_and_the_anchor() {
    let (start, away) = (vec3(1.0, 2.0, 3.0), vec3(16.0, -8.0, 4.0));
    let expected = after(centred(Vec3::X), body(start, Vec3::ZERO), 1.0, 10.0).pos.0;

    let mut shifted = holding(centred(Vec3::X), [body(start, Vec3::ZERO)]);
    shifted.shift_origin(away).unwrap();
    run(&mut shifted, 1.0, 10.0);
    assert_near(shifted.get(0).unwrap().pos.0, expected - away, 1e-4);

    let mut anchored = holding(centred(Vec3::X), [Laden { pos: Pos(start + away), anchor: Anchor(away), ..laden() }]);
    anchored.shift_origin(-away).unwrap();
    run(&mut anchored, 1.0, 10.0);
    assert_near(anchored.get(0).unwrap().get::<Pos>(), expected + away * 2.0, 1e-4);
}

#[test]
fn forces_do_nothing_in_no_time() {
    // A birth policy is where `dt` is zero.
    let forces = (centred(Vec3::X), Gravity::EARTH, Drag(3.0), Wind::new(Vec3::ONE, 2.0), CurlNoise::new(1.0, 1.0));
    let start = body(vec3(0.1, 0.2, 0.3), vec3(0.7, -0.9, 1.3));
    assert_all(&born::<Body>((set::<Pos>(start.pos.0), set::<Vel>(start.vel.0), forces)), |b| *b == start);
}

#[affector]
fn sideways<P: Has<Vel>, L: Lanes>(p: &mut Batch<P, L>) {
    Gravity(Vec3::Z).apply(p);
}

/// Release builds have a shorter loop in which all the rows have one `dt`, which newborns and the paused do not.
#[test]
fn gravity_acts_for_each_particles_own_time() {
    let mut system =
        System::<Parts![Pos, Vel, Life, Owner]>::builder(100).on_update(Gravity(Vec3::NEG_Y)).build().unwrap();
    let [first, _] = [(); 2].map(|()| system.add_emitter(Emitter::new(Rate(32.0))).unwrap());
    system.step(0.25).unwrap();
    system.emitter_mut(first).pause();
    system.step(0.25).unwrap();
    let mut speeds = Vec::from_iter(system.column::<Vel>()[1].iter().map(|y| -y * 32.0));
    speeds.sort_by(f32::total_cmp);
    let mut expected = Vec::from_iter((0..8).chain(0..16).map(|age| age as f32));
    expected.sort_by(f32::total_cmp);
    assert_eq!(speeds, expected);
}

/// Release builds have a shorter loop for upright gravity, which must not reach the gravity inside another affector.
#[test]
fn nested_gravity_keeps_its_direction_beside_upright_gravity() {
    assert_near(gained((Gravity(Vec3::Y), Switch::on(Gravity(Vec3::X)), sideways()), Vec3::ZERO), Vec3::ONE, 1e-5);
}
