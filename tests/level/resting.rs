//! Particles that lie on a field. The CPU keeps them in place without a sweep, and must notice all that moves them.

use crate::hills::{distances, heights};
use crate::own_solids::{SweepCounter, Wrapped};
use crate::rig::*;
use motes::affect::{AnySolid, DistanceField, HeightField, Solid, Solids};
use motes::file::Instance;
use motes::glam::Mat4;
use motes::grid::Grid;
use motes::prelude::*;
use std::sync::atomic::Ordering;

on_both! {
    they_do_not_creep_down_a_slope,
    they_follow_a_field_that_is_moved,
    a_solid_that_appears_among_them_pushes_them_out,
    a_box_that_is_set_on_the_ground_pushes_them_out,
    a_blade_that_skims_the_ground_hits_them,
}

const COUNT: usize = 300;
const DT: f32 = 0.05;
const SLOPE: Vec3 = vec3(0.28, 0.96, 0.0);

fn fields() -> [AnySolid; 2] {
    [heights().into(), distances().into()]
}

fn lying_on(on: On, field: &AnySolid) -> (Instance, Vec<Body>) {
    let update = "update: [gravity((0, -10, 0)), advance, collide_world(bounce: 0, friction: 1)]";
    let solids = Solids(vec![field.clone()]);
    let mut effect = on.among(&solids, COUNT as u32, "box(size: (4, 0, 4), center: (0, 1.2, 0))", update);
    let bodies = run(&mut effect, 30, DT);
    assert_all(&bodies, COUNT, |_, velocity| velocity.length() < 1e-3);
    (effect, bodies)
}

/// A slope whose values are a quarter of the true distances.
fn understated_slope() -> AnySolid {
    let grid = Grid::from_fn([32; 3], Vec3::splat(-4.0)..Vec3::splat(4.0), |at| at.dot(SLOPE) / 4.0);
    DistanceField::new(grid.unwrap()).into()
}

fn they_do_not_creep_down_a_slope(on: On) {
    // The sizes of these two give them wide margins.
    let planet = Sphere::new(500.0).at(SLOPE * -500.0);
    let area = Vec2::splat(-500.0)..Vec2::splat(500.0);
    let mountain = HeightField::from_fn([4; 2], area, |at| -at.x * SLOPE.x / SLOPE.y).unwrap();
    for solid in fields().into_iter().chain([understated_slope(), planet.into(), mountain.into()]) {
        for dt in [DT, 1.0 / 240.0, 1.0 / 500.0] {
            let (mut effect, _) = lying_on(on, &solid);
            let before = run(&mut effect, 40, dt);
            for (after, before) in run(&mut effect, 80, dt).iter().zip(&before) {
                assert_near(after.get::<Pos>(), before.get::<Pos>(), 3e-4);
            }
        }
    }
}

fn they_follow_a_field_that_is_moved(on: On) {
    for (field, rise) in fields().iter().flat_map(|field| [(field, -0.02), (field, 0.02)]) {
        let (mut effect, before) = lying_on(on, field);
        let mut moved = field.clone();
        moved.translate(Vec3::Y * rise);
        effect.set_world(&Solids(vec![moved])).unwrap();
        for (after, before) in run(&mut effect, 5, DT).iter().zip(&before) {
            assert_near(after.get::<Pos>(), before.get::<Pos>() + Vec3::Y * rise, 0.01);
        }
    }
}

fn a_solid_that_appears_among_them_pushes_them_out(on: On) {
    for field in fields() {
        let (mut effect, before) = lying_on(on, &field);
        assert!(before.iter().any(|body| body.get::<Pos>().y < 0.3));
        effect.set_world(&Solids(vec![field, Plane::new(Vec3::Y * 0.4, Vec3::Y).into()])).unwrap();
        assert_all(&run(&mut effect, 1, DT), COUNT, |place, _| place.y >= 0.4);
    }
}

/// A box that moves along x at 100 m/s, a millimetre into level ground. It has just passed the particles.
fn blade() -> impl Solid + Into<AnySolid> {
    Cuboid::new([0.2, 1.0, 8.0]).at([2.4, 0.499, 0.0]).moving(Vec3::X * 100.0)
}

fn level_ground() -> AnySolid {
    heights().scaled([1.0, 1e-6, 1.0]).into()
}

fn a_box_that_is_set_on_the_ground_pushes_them_out(on: On) {
    let (mut effect, before) = lying_on(on, &level_ground());
    let is_outside = |place: Vec3| place.abs().max_element() >= 1.0;
    assert!(!before.iter().all(|body| is_outside(body.get::<Pos>())));
    effect.set_world(&Solids(vec![level_ground(), Cuboid::new([2.0, 4.0, 2.0]).at(Vec3::Y * 2.0).into()])).unwrap();
    assert_all(&run(&mut effect, 1, DT), COUNT, |place, _| is_outside(place));
}

fn a_blade_that_skims_the_ground_hits_them(on: On) {
    let (mut effect, _) = lying_on(on, &level_ground());
    effect.set_world(&Solids(vec![level_ground(), blade().into()])).unwrap();
    assert_all(&run(&mut effect, 1, DT), COUNT, |place, _| place.x > 2.4);
}

type Pebble = Parts![Pos, Vel, Size];

fn pebbles(collider: impl Affector<Pebble>, dt: f32) -> System<Pebble> {
    let birth = (Cuboid::new([4.0, 0.0, 4.0]).at(Vec3::Y * 1.2), set::<Size>(0.05));
    let builder = System::builder(COUNT).seed(1).on_birth(birth).on_update((Gravity::EARTH, Advance, collider));
    let mut system = builder.listen([EventKind::Collision], COUNT).build().unwrap();
    system.burst(Burst::new(COUNT as u32)).unwrap();
    places_after(&mut system, 1.5, dt);
    system
}

fn places_after(system: &mut System<Pebble>, seconds: f32, dt: f32) -> Vec<Vec3> {
    (0..(seconds / dt).round() as u32).for_each(|_| system.step(dt).unwrap());
    system.iter().map(|pebble| pebble.get::<Pos>()).collect()
}

fn rough<S>(solid: S) -> Collide<S> {
    Collide::new(solid).bounce(0.0).friction(1.0).radius(1.0)
}

#[test]
fn they_raise_no_events() {
    for field in fields().into_iter().chain([understated_slope()]) {
        let mut system = pebbles(rough(field), DT);
        for _ in 0..20 {
            system.step(DT).unwrap();
            assert!(system.events().is_empty());
        }
        system.tune(|gravity: &mut Gravity| gravity.0.y = -200.0).and(system.step(DT)).unwrap();
        assert_eq!(system.events().len(), COUNT, "a harder pull than `rest` allows is a hit");
    }
}

#[test]
fn they_stay_in_a_mirrored_pose_with_a_fixed_step_and_through_a_pause() {
    for field in fields() {
        let birth = (Cuboid::new([2.0, 0.0, 4.0]).at([1.0, 1.2, 0.0]), set::<Size>(0.05));
        let update = (Gravity::EARTH, Advance, rough(field));
        let mut system = System::builder(COUNT).fixed_step(DT).on_birth(birth).on_update(update).build().unwrap();
        system.teleport(Mat4::from_scale(vec3(-1.0, 1.0, 1.0))).and(system.burst(Burst::new(COUNT as u32))).unwrap();
        let before = places_after(&mut system, 1.5, 0.03);
        assert!(before.len() == COUNT && before.iter().all(|place| place.x < 0.3 && place.y.abs() < 1.0));
        system.pause();
        assert_eq!(places_after(&mut system, 0.1, DT), before);
        system.resume();
        let after = places_after(&mut system, 2.0, 0.07);
        after.into_iter().zip(before).for_each(|(after, before)| assert_near(after, before, 3e-4));
    }
}

#[test]
fn they_respond_to_each_change_as_swept_particles_do() {
    type Change = fn(&mut System<Pebble>) -> Result<(), motes::Error>;
    fn history<S: Solid>(solid: S) -> Vec<Vec3> {
        let changes: [Change; 6] = [
            |system| system.tune(|gravity: &mut Gravity| gravity.0.x = 9.0),
            |system| system.tune(|gravity: &mut Gravity| gravity.0.y = 1.0),
            |system| system.tune(|collider: &mut Collide<S>| collider.friction = 0.1),
            |system| system.tune(|collider: &mut Collide<S>| collider.radius = 2.0),
            |system| system.tune(|collider: &mut Collide<S>| *collider = collider.clone().rest(1.0).bounce(1.0)),
            |system| system.tune(|collider: &mut Collide<S>| collider.fatal = true),
        ];
        let after = |change: Change| {
            let mut system = pebbles(rough(solid.clone()), DT);
            let before = places_after(&mut system, 0.0, DT);
            change(&mut system).unwrap();
            let after = places_after(&mut system, 0.15, DT);
            assert_ne!(after, before);
            after
        };
        changes.into_iter().flat_map(after).collect()
    }
    for field in fields() {
        let (found, expected) = (history(field.clone()), history(Wrapped(field)));
        assert_eq!(found.len(), expected.len());
        found.into_iter().zip(expected).for_each(|(found, expected)| assert_near(found, expected, 2e-3));
    }
}

#[test]
fn a_blade_in_a_solid_of_the_game_hits_them() {
    type Scene = Collide<(AnySolid, Wrapped<Solids>)>;
    let mut system = pebbles(rough((level_ground(), Wrapped(Solids::default()))).radius(0.0), DT);
    system.tune(|scene: &mut Scene| scene.solid.1.0.push(blade())).unwrap();
    assert!(places_after(&mut system, DT, DT).iter().all(|place| place.x > 2.4));
}

#[test]
fn they_need_no_sweep_while_a_solid_moves_elsewhere() {
    for field in fields() {
        let counter = SweepCounter::default();
        let ball = Sphere::new(1.0).at(Vec3::Y * 6.0).moving(Vec3::X);
        let mut system = pebbles(rough((field, ball, counter.clone())), DT);
        assert_ne!(counter.0.swap(0, Ordering::Relaxed), 0);
        places_after(&mut system, 1.0, DT);
        assert_eq!(counter.0.load(Ordering::Relaxed), 0);
    }
}

#[test]
fn a_field_that_moves_carries_them() {
    for field in fields() {
        let mut system = pebbles(rough(field.clone()), DT);
        let before = places_after(&mut system, 0.0, DT);
        let mut moving = field.moving(Vec3::ZERO);
        moving.move_by(Vec3::X * 0.005, DT);
        system.tune(|collider: &mut Collide<AnySolid>| collider.solid = moving.into()).unwrap();
        assert!(places_after(&mut system, DT, DT).iter().zip(before).all(|(after, before)| after.x > before.x + 0.004));
    }
}
