//! Speed and heading, the forces that follow a curve over life, and what goes with them at birth.

use crate::common::*;
use motes::affect::*;
use motes::parts::{Heading, Speed, Travel};
use motes::prelude::*;
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

type Dart =
    Parts![Pos, Vel, Start<Vel>, Life, Id, Speed, Heading, Travel, Scale, Rotation, Start<Rotation>, End<Rotation>];

/// It lives for two seconds.
fn dart(position: Vec3, velocity: Vec3) -> Dart {
    let mut dart = Dart::from_defaults();
    dart.set::<Pos>(position);
    dart.set::<Vel>(velocity);
    dart.set::<Start<Vel>>(velocity);
    dart.set::<Life>(Life::new(2.0));
    dart
}

#[test]
fn steering_scales_and_turns_the_velocity_at_birth() {
    let update = (over_life::<Speed>([0.0, 6.0]), over_life::<Heading>([0.0, PI]), Steer);
    let found = after(update, dart(Vec3::ZERO, vec3(2.0, 0.0, 1.0)), 1.0, 4.0);
    assert_near(found.get::<Vel>(), vec3(0.0, 6.0, 3.0), 1e-4);
}

#[test]
fn damping_stops_a_particle_and_thrust_speeds_it_up() {
    let moving = dart(Vec3::ZERO, vec3(3.0, 4.0, 0.0));
    for hertz in [20.0, 240.0] {
        let velocity = |rate| after(Damping::new(rate), moving, 1.0, hertz).get::<Vel>();
        assert_near(velocity(2.5), vec3(1.5, 2.0, 0.0), 1e-3);
        assert_eq!(velocity(6.0), Vec3::ZERO);
    }
    // Over the first second the curve rises from 0 to 2.
    let thrust = Thrust::new(5.0).curve([0.0, 4.0]);
    assert_near(after(thrust, moving, 1.0, 1000.0).get::<Vel>(), vec3(6.0, 8.0, 0.0), 0.01);
    assert_eq!(after(thrust, dart(Vec3::ZERO, Vec3::ZERO), 1.0, 10.0).get::<Vel>(), Vec3::ZERO);
}

#[test]
fn drifts_with_different_seeds_are_independent_and_leave_the_velocity() {
    let darts = (0..4000).map(|id| {
        let mut dart = dart(Vec3::ZERO, Vec3::ZERO);
        dart.set::<Id>(id);
        dart
    });
    let drifts = (Drift::new(Vec3::X, 1.0..3.0), Drift::new(Vec3::Y * 4.0, 1.0..3.0).curve([0.25]).seed(1));
    let mut system = holding(drifts, darts);
    run(&mut system, 1.0, 10.0);
    let darts = Vec::from_iter(system.iter());
    assert_all(&darts, |dart| dart.get::<Vel>() == Vec3::ZERO && dart.get::<Pos>().truncate().min_element() > 0.999);
    assert_share(&darts, 0.25 * 0.5, |dart| dart.get::<Pos>().x < 1.5 && dart.get::<Pos>().y < 2.0);
}

#[test]
fn a_swirl_and_an_orbit_follow_their_curves() {
    let still = dart(Vec3::X, Vec3::ZERO);
    let swirl = VariedSwirl::new(Vec3::Z, 1.0, 2.0).curve([0.0, 4.0]);
    assert_near(after(swirl, still, 1.0, 1000.0).get::<Vel>(), vec3(1.0, 2.0, 0.0), 0.005);
    let orbit = |radial: f32| after(VariedOrbit::new(Vec3::Z, PI, radial).curve([0.5]), still, 1.0, 20.0).get::<Pos>();
    assert_near(orbit(4.0), vec3(0.0, 3.0, 0.0), 1e-4);
    assert_near(orbit(-9.0), Vec3::ZERO, 1e-6);
}

#[test]
fn a_weave_is_a_sine_wave_at_any_frame_rate() {
    for hertz in [4.0, 100.0] {
        let found = after((Advance, Odometer, Weave::new(0.5, 8.0)), dart(Vec3::ZERO, Vec3::Y * 2.0), 1.0, hertz);
        assert_near(found.get::<Pos>(), vec3(-0.5, 2.0, 0.0), 1e-4);
    }
}

#[test]
fn a_sprite_follows_its_velocity_even_in_a_mirror() {
    let rotation = |velocity, mirror: f32| {
        let mut dart = dart(Vec3::ZERO, velocity);
        dart.set::<Scale>(vec3(mirror, 1.0, 1.0));
        dart.set::<Rotation>(7.0);
        after(FollowVelocity(FRAC_PI_4), dart, 0.1, 10.0).get::<Rotation>()
    };
    assert!(close(rotation(Vec3::Y, 1.0), FRAC_PI_4) && close(rotation(Vec3::Y, -1.0), -FRAC_PI_4));
    assert_eq!(rotation(Vec3::Z, 1.0), 7.0);
}

#[test]
fn an_ease_runs_between_the_two_ends_and_beyond() {
    let mut dart = dart(Vec3::ZERO, Vec3::Y);
    dart.set::<Rotation>(1.0);
    dart.set::<Start<Rotation>>(2.0);
    let found = after((relative_end::<Rotation>(3.0), AlignRotation), dart, 0.1, 10.0);
    assert!(close(found.get::<Rotation>(), 1.0 + FRAC_PI_2) && close(found.get::<End<Rotation>>(), 4.0 + FRAC_PI_2));
    dart.set::<End<Rotation>>(6.0);
    assert!(close(after(ease_to_end::<Rotation>([0.0, 1.5, 1.0]), dart, 1.0, 10.0).get::<Rotation>(), 8.0));
}

#[test]
fn a_pick_is_uniform_along_its_curve() {
    let bodies: Vec<Body> = born(pick::<Vel>(Curve::from([(0.0, Vec3::X), (0.25, Vec3::Y)]).stepped()));
    assert_all(&bodies, |body| [Vec3::X, Vec3::Y].contains(&body.vel.0));
    assert_share(&bodies, 0.25, |body| body.vel.0 == Vec3::X);
}

#[test]
fn an_ellipse_is_uniform_and_an_arc_keeps_to_its_angles() {
    let radius = |body: &Body| ((body.pos.0 - Vec3::Z) / vec3(4.0, 1.0, 1.0)).length();
    let ellipse = Ellipse::new([4.0, 1.0]).at(Vec3::Z);
    let inside = on(ellipse);
    assert_all(&inside, |body| radius(body) < 1.0001 && body.pos.0.z == 1.0);
    assert_share(&inside, 0.25 / 2.0, |body| radius(body) < 0.5 && body.pos.0.y < 0.0);
    let edge = on(ellipse.arc(0.0..FRAC_PI_2).surface());
    assert_all(&edge, |body| close(radius(body), 1.0) && body.pos.0.min_element() > -1e-6);
    assert_share(&edge, 0.5, |body| body.vel.0.x > body.vel.0.y);
}

#[test]
fn a_displaced_point_is_uniform_in_radius_and_can_be_reshaped() {
    let bodies = on((Point(Vec3::ZERO), Displace::new(1.0..3.0), Reshape::new([2.0, 1.0, 1.0], Vec3::Y)));
    let radius = |body: &Body| ((body.pos.0 - Vec3::Y) * vec3(0.5, 1.0, 1.0)).length();
    assert_all(&bodies, |body| (0.999..3.001).contains(&radius(body)));
    assert_share(&bodies, 0.25, |body| radius(body) < 1.5);
}

#[test]
fn spokes_are_taken_in_turn_however_many_have_been_born() {
    let darts: Vec<Dart> =
        born((Spokes::new(3).start(0.5).radius(2.0), AlongNormal::new(1.0), Deflect::new(FRAC_PI_2)));
    assert_all(&darts, |dart| {
        let outward = Vec2::from_angle(0.5 + (dart.get::<Id>() % 3) as f32 * PI * 2.0 / 3.0);
        dart.get::<Pos>().truncate().abs_diff_eq(outward * 2.0, 1e-4)
            && dart.get::<Vel>().truncate().abs_diff_eq(outward.perp(), 1e-4)
    });
}

#[test]
fn a_square_spray_has_a_uniform_yaw_and_pitch() {
    let bodies: Vec<Body> = born(SquareSpray::new(Vec3::X, 1.0, 0.5, 2.0));
    let angles = |body: &Body| vec2(body.vel.0.z.atan2(body.vel.0.x), (body.vel.0.y / 2.0).asin());
    assert_all(&bodies, |body| close(body.vel.0.length(), 2.0) && angles(body).abs().cmplt(vec2(1.001, 0.501)).all());
    assert_share(&bodies, 0.25 * 0.25, |body| angles(body).x > 0.5 && angles(body).y < -0.25);
}
