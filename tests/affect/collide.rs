//! Colliders, kill volumes and wrapping.

use crate::common::*;
use motes::prelude::*;
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use std::sync::atomic::{AtomicUsize, Ordering};

pub const DOWN: Vec3 = vec3(0.0, -10.0, 0.0);

pub fn world<S>(gravity: Vec3, collide: Collide<S>, bodies: impl IntoIterator<Item = Body>) -> System<Body>
where
    Collide<S>: Affector<Body>,
{
    holding((Gravity(gravity), Advance, collide), bodies)
}

pub fn first(system: &System<Body>) -> (Vec3, Vec3) {
    system.get(0).map(|b| (b.pos.0, b.vel.0)).unwrap()
}

/// Bodies within half a unit of `center`, flying every way at 30 units a second.
fn shrapnel(center: Vec3) -> impl Iterator<Item = Body> {
    let mut random = SmallRng::seed_from_u64(1);
    let mut vector = move || Vec3::from(random.random::<[f32; 3]>()) - 0.5;
    (0..1000).map(move |_| body(center + vector(), vector().normalize() * 30.0))
}

/// A floor, a ceiling and four walls of no thickness, round a room 4 wide.
fn room() -> [Cuboid; 6] {
    std::array::from_fn(|index| {
        let axis = Vec3::AXES[index / 2];
        Cuboid::new((1.0 - axis) * 5.0).at(axis * [2.0, -2.0][index % 2])
    })
}

/// The same room as a game's ray query would see it.
fn room_query(from: Vec3, to: Vec3) -> Option<Hit> {
    let hit = |normal: Vec3| {
        let (before, after) = (from.dot(normal) + 2.0, to.dot(normal) + 2.0);
        (before >= 0.0 && after < 0.0).then(|| (before / (before - after), normal))
    };
    let hits = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).filter_map(hit);
    hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(share, normal)| Hit::new(from.lerp(to, share), normal))
}

#[test]
fn a_hit_reports_its_point_and_time_and_uses_the_rest_of_the_step() {
    let mut system =
        world(Vec3::ZERO, Collide::new(Plane::GROUND).friction(0.1), [body(Vec3::Y, vec3(15.0, -30.0, 0.0))]);
    system.step(0.05).unwrap();
    let [event] = system.events() else { panic!("{:?}", system.events()) };
    assert_eq!((event.kind, event.normal), (EventKind::Collision, Vec3::Y));
    assert_near(event.particle.pos.0, Vec3::X * 0.5, 1e-5);
    assert_near(event.particle.vel.0, vec3(15.0 - 0.1 * 45.0, 15.0, 0.0), 1e-5);
    assert!(close(event.elapsed, 1.0 / 60.0), "{}", event.elapsed);
    assert_near(first(&system).0, Vec3::X * 0.5 + event.particle.vel.0 / 60.0, 1e-4);
    assert_eq!(run(&mut system, 1.0, 20.0), 0);
}

#[test]
fn a_slow_landing_and_a_fast_start_on_the_surface_are_hits() {
    let bodies = [body(Vec3::Y * 0.012, Vec3::Y * -0.1), body(Vec3::ZERO, DOWN)];
    let mut system = world(Vec3::ZERO, Collide::new(Plane::GROUND), bodies);
    assert_eq!(run(&mut system, 1.0, 20.0), 2);
    assert!(system.column::<Vel>()[1].iter().zip([0.05, 5.0]).all(|(&found, expected)| close(found, expected)));
}

#[test]
fn nothing_tunnels_through_the_ground_at_30_metres_a_second_and_20_frames() {
    let mut system = world(DOWN, Collide::new(Plane::GROUND), shrapnel(Vec3::Y));
    for _ in 0..100 {
        system.step(0.05).unwrap();
        assert_all(system.column::<Pos>()[1], |&y| y >= 0.0);
    }
}

#[test]
fn a_small_sphere_is_hit_where_the_path_enters_it() {
    let bodies = [0.06, 0.11].map(|y| body(vec3(4.3, y, 0.0), Vec3::X * 30.0));
    let mut system = world(Vec3::ZERO, Collide::new(Sphere::new(0.1).at(Vec3::X * 5.0)).bounce(1.0), bodies);
    assert_eq!(run(&mut system, 0.05, 20.0), 1);
    assert_near(system.events()[0].normal, vec3(-0.8, 0.6, 0.0), 1e-4);
    assert_near(system.events()[0].particle.pos.0, vec3(4.92, 0.06, 0.0), 1e-4);
    assert_near(first(&system).1, bodies[0].vel.0.reflect(vec3(-0.8, 0.6, 0.0)), 1e-2);
}

#[test]
fn a_turned_box_is_hit_on_the_face_that_the_path_enters() {
    let diamond = Cuboid::new(Vec3::ONE).at(Vec3::X).rotated(Quat::from_rotation_z(std::f32::consts::FRAC_PI_4));
    let bodies = [0.2, 0.8].map(|y| body(vec3(-1.0, y, 0.0), Vec3::X * 100.0));
    let mut system = world(Vec3::ZERO, Collide::new(diamond).bounce(1.0), bodies);
    assert_eq!(run(&mut system, 0.05, 20.0), 1);
    assert_near(system.events()[0].particle.pos.0, vec3(1.2 - 0.5f32.sqrt(), 0.2, 0.0), 1e-4);
    assert_near(first(&system).1, Vec3::Y * 100.0, 1e-3);
}

#[test]
fn nothing_leaves_a_room_of_thin_walls_or_of_rays() {
    for (bounce, friction) in [(1.0, 0.0), (0.5, 0.3), (0.0, 0.0)] {
        let mut walls = world(DOWN, Collide::new(room()).bounce(bounce).friction(friction), shrapnel(Vec3::ZERO));
        let mut rays = world(DOWN, Collide::new(Rays).bounce(bounce).friction(friction), shrapnel(Vec3::ZERO));
        for _ in 0..200 {
            walls.step(0.05).unwrap();
            rays.step_with_rays(0.05, room_query).unwrap();
        }
        assert_all(&Vec::from_iter(walls.iter()), |b| b.pos.0.abs().max_element() <= 2.0);
        assert_all(&Vec::from_iter(rays.iter()), |b| b.pos.0.abs().max_element() <= 2.0);
    }
}

#[track_caller]
fn assert_comes_to_rest<S: Clone>(solid: S, on: Vec3)
where
    Collide<S>: Affector<Body>,
{
    for hertz in [10.0, 60.0, 1000.0] {
        let mut system =
            world(DOWN, Collide::new(solid.clone()).bounce(0.7).friction(1.0), [body(on + Vec3::Y, Vec3::ZERO)]);
        let mut hits = |seconds: f32| {
            let step = |_| system.step_with_rays(1.0 / hertz, room_query).map(|()| system.events().len()).unwrap();
            (0..(seconds * hertz) as u32).map(step).sum::<usize>()
        };
        assert!(hits(4.0) > 1);
        assert_eq!(hits(2.0), 0, "at {hertz} Hz");
        assert_near(first(&system).0, on, 1e-3);
        assert_near(first(&system).1, Vec3::ZERO, 0.06);
    }
}

#[test]
fn a_bouncing_particle_comes_to_rest_and_falls_silent() {
    let far = vec3(300.0, 123.4, -77.7);
    assert_comes_to_rest(Plane::GROUND, Vec3::ZERO);
    assert_comes_to_rest(Plane::new(far, Vec3::Y), far);
    assert_comes_to_rest(Sphere::new(2.0).at(far), far + Vec3::Y * 2.0);
    assert_comes_to_rest(Cuboid::new(Vec3::ONE).at(far), far + Vec3::Y * 0.5);
    assert_comes_to_rest(Rays, Vec3::Y * -2.0);
}

/// A drop from rest that keeps half its speed, or all of it, lands again just as a step ends.
#[track_caller]
fn assert_every_landing_bounces<S: Clone>(solid: S, on: Vec3)
where
    Collide<S>: Affector<Body>,
{
    for (hertz, bounce) in [(20.0, 0.5), (30.0, 0.5), (30.0, 1.0), (60.0, 0.5), (144.0, 0.5)] {
        let drops = (0..500).map(|index| body(on + Vec3::Y * (0.05 + index as f32 * 0.002), Vec3::ZERO));
        let mut system = world(DOWN, Collide::new(solid.clone()).bounce(bounce), drops);
        for _ in 0..2 * hertz as u32 {
            let arrivals = Vec::from_iter(system.column::<Vel>()[1].iter().map(|speed| speed + DOWN.y / hertz));
            system.step_with_rays(1.0 / hertz, room_query).unwrap();
            for (arrival, &speed) in arrivals.into_iter().zip(system.column::<Vel>()[1]) {
                // The true speed of the impact is within half a step's gravity of the mean speed in the step.
                let bounced = (speed + bounce * arrival).abs() <= (1.0 + bounce) * -0.5 * DOWN.y / hertz + 1e-4;
                let too_slow_to_show = bounce * arrival > 2.0 * DOWN.y / hertz;
                assert!(close(speed, arrival) || bounced || too_slow_to_show, "{arrival} became {speed} at {hertz} Hz");
            }
        }
    }
}

#[test]
fn a_landing_just_as_a_step_ends_is_not_taken_for_rest() {
    for place in [Vec3::ZERO, vec3(30.0, 12.3, -7.7)] {
        assert_every_landing_bounces(Plane::new(place, Vec3::Y), place);
        assert_every_landing_bounces(Sphere::new(2.0).at(place - Vec3::Y * 2.0), place);
        assert_every_landing_bounces(Cuboid::new(Vec3::ONE).at(place - Vec3::Y * 0.5), place);
    }
    assert_every_landing_bounces(Rays, Vec3::Y * -2.0);
}

#[test]
fn friction_stops_a_slide_in_coulombs_distance() {
    for hertz in [20.0, 240.0] {
        let mut system = world(DOWN, Collide::new(Plane::GROUND).friction(0.5), [body(Vec3::ZERO, Vec3::X * 10.0)]);
        assert_eq!(run(&mut system, 3.0, hertz), 0);
        assert_near(first(&system).0, Vec3::X * (10.0 - 5.0 / hertz), 1e-2);
    }
}

#[test]
fn friction_holds_a_particle_on_a_gentle_slope_only() {
    let (start, slope) = (vec3(40.0, -30.0, 0.0), Plane::new(Vec3::ZERO, vec3(0.6, 0.8, 0.0)));
    for (friction, speed) in [(0.8, 0.0), (0.5, 2.0)] {
        let mut system = world(DOWN, Collide::new(slope).friction(friction), [body(start, Vec3::ZERO)]);
        assert_eq!(run(&mut system, 1.0, 60.0), 0);
        assert_near(first(&system).1, vec3(0.8, -0.6, 0.0) * speed, 1e-3);
        assert_near(first(&system).0, start + vec3(0.8, -0.6, 0.0) * speed * 0.5, 0.02);
    }
}

#[test]
fn a_particle_slides_off_a_sphere_in_silence() {
    let mut system = world(DOWN, Collide::new(Sphere::new(1.0)), [body(Vec3::Y, Vec3::X * 0.5)]);
    assert_eq!(run(&mut system, 2.0, 60.0), 0);
    assert!(first(&system).0.x > 1.0 && first(&system).0.y < -1.0);
}

#[test]
fn a_particle_inside_is_put_out_by_the_nearest_way() {
    let solids = (Sphere::new(1.0), Cuboid::new(Vec3::ONE).at(Vec3::X * 5.0), Plane::new(Vec3::Z * -5.0, Vec3::Z));
    let inside = [Vec3::ZERO, vec3(5.1, -0.3, 0.0), Vec3::Z * -9.0].map(|pos| body(pos, Vec3::ZERO));
    let mut system = world(Vec3::ZERO, Collide::new(solids), inside);
    system.shift_origin(Vec3::Z).unwrap();
    system.step(0.1).unwrap();
    for (actual, expected) in system.iter().zip([Vec3::Y, vec3(5.1, -0.5, 0.0), Vec3::Z * -5.0]) {
        assert_near(actual.pos.0, expected - Vec3::Z, 1e-4);
    }
}

#[test]
fn a_second_collider_does_not_follow_a_bounce_backwards() {
    let [floor, beneath] =
        [0.0, -0.5].map(|y| Collide::new(Cuboid::new(vec3(9.0, 0.1, 9.0)).at(Vec3::Y * y)).bounce(1.0));
    let bounced = after((Advance, floor, beneath), body(Vec3::Y, Vec3::Y * -30.0), 0.05, 20.0);
    assert_near(bounced.pos.0, Vec3::Y * 0.6, 1e-4);
}

#[test]
fn a_fatal_collider_kills_what_it_touches() {
    let mut system = world(DOWN, Collide::new(Plane::GROUND).fatal(), [1.0, 99.0].map(|y| body(Vec3::Y * y, DOWN)));
    assert_eq!((run(&mut system, 1.0, 20.0), system.len()), (1, 1));
}

#[test]
fn the_query_is_asked_only_about_moving_particles_and_may_answer_nonsense() {
    let bodies = [Vec3::X, Vec3::ZERO, Vec3::NAN, Vec3::Y];
    let mut system = world(Vec3::ZERO, Collide::new(Rays), bodies.map(|_| body(Vec3::ZERO, Vec3::ZERO)));
    for (axis, column) in system.column_mut::<Vel>().into_iter().enumerate() {
        column.copy_from_slice(&bodies.map(|vel| vel[axis]));
    }
    let asked = AtomicUsize::new(0);
    let nonsense = [Hit::new(Vec3::NAN, Vec3::Y), Hit::new(Vec3::ZERO, Vec3::ZERO)];
    system.step_with_rays(0.125, |_, _| Some(nonsense[asked.fetch_add(1, Ordering::Relaxed)])).unwrap();
    system.step(0.125).unwrap();
    assert_eq!((asked.into_inner(), first(&system)), (2, (Vec3::X * 0.25, Vec3::X)));
}

#[test]
fn kill_volumes_take_the_inside_or_the_outside() {
    let solids = (Sphere::new(1.0), [Cuboid::new(Vec3::ONE).at(Vec3::X * 3.0)], Plane::new(Vec3::X * 6.0, -Vec3::X));
    for (kill, left) in
        [(Kill::inside(solids), [2.0, 4.0, 5.0].as_slice()), (Kill::outside(solids), &[0.0, 1.0, 3.0, 6.0, 7.0])]
    {
        let mut system = holding(kill, (0..8).map(|x| body(Vec3::X * x as f32, Vec3::ZERO)));
        system.shift_origin(Vec3::Y * 8.0).unwrap();
        system.step(0.1).unwrap();
        let mut places = system.column::<Pos>()[0].to_vec();
        places.sort_by(f32::total_cmp);
        assert_eq!(places, left);
    }
}

#[test]
fn wrapping_crosses_any_number_of_boxes_and_leaves_no_streak() {
    let wrap = Wrap::new(vec3(4.0, 2.0, 0.0)).at(Vec3::X * 10.0);
    for (from, to) in [(vec3(12.5, -21.5, 99.0), vec3(8.5, 0.5, 99.0)), (vec3(9.1, 0.3, 0.0), vec3(9.1, 0.3, 0.0))] {
        let wrapped = after(wrap, Laden { pos: Pos(from), previous: PrevPos(from), ..laden() }, 0.1, 10.0);
        assert_eq!((wrapped.get::<Pos>(), wrapped.get::<PrevPos>()), (to, to));
    }
}
