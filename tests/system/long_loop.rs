//! An update that is one loop runs on from tile to tile, unless events are listened for.

use crate::{dump, run};
use motes::affect::HeightField;
use motes::prelude::*;

type Ball = Parts![Pos, Vel, Life, Color];

/// Around the ends of half a tile, a tile, the sixteen rows after it, and a block.
const COUNTS: [usize; 11] = [255, 257, 511, 512, 513, 527, 528, 529, 3000, 8192, 8192 + 1100];

/// Adds the normal of each particle's contact in this step, and one random number, to its colour.
#[affector]
fn record_contact<P: Has<Color>, L: Lanes>(p: &mut Batch<P, L>) {
    let record = p.normal().extend(p.random());
    *p.get_mut::<Color>() += record;
}

/// Only a few balls start near the ground, so most tiles have no contact.
fn dropped_balls(count: usize, policy: impl Affector<Ball>, listens: bool) -> System<Ball> {
    let builder = System::<Ball>::builder(count).seed(1).on_update(policy);
    let mut system = if listens { builder.listen([EventKind::Collision], count) } else { builder }.build().unwrap();
    for row in 0..count {
        let height = if row % 1300 == 100 { 0.1 } else { 50.0 + row as f32 };
        let life = Life { age: 0.0, lifetime: if row % 700 == 5 { 0.25 } else { 9.0 } };
        system.push(parts![Pos(Vec3::Y * height), Vel(Vec3::NEG_Y), life, Color(Vec4::ZERO)]).unwrap();
    }
    run(&mut system, 4, 0.1);
    system
}

fn assert_listening_changes_nothing(policy: impl Affector<Ball>) {
    for count in COUNTS {
        let [long, tiled] = [false, true].map(|listens| dropped_balls(count, policy.clone(), listens));
        assert_eq!(long.len(), count - (count - 5).div_ceil(700));
        assert!(long.iter().all(|ball| ball.get::<Life>().age == 0.4), "{count} particles");
        assert!(dump(&long) == dump(&tiled), "{count} particles");
        assert_eq!(long.bounds(), tiled.bounds(), "{count} particles");
    }
}

#[test]
fn a_loop_with_no_step_values_updates_each_particle_once() {
    assert_listening_changes_nothing((Gravity::EARTH, Advance, record_contact()));
}

#[test]
fn a_contact_is_not_seen_by_a_particle_of_a_later_tile() {
    let policy = (Gravity::EARTH, Advance, Collide::new(Plane::new(Vec3::ZERO, Vec3::ONE)), record_contact());
    assert_listening_changes_nothing(policy.clone());
    let balls = dropped_balls(3000, policy, false);
    assert_eq!(balls.iter().filter(|ball| ball.get::<Color>().x > 0.0).count(), 3);
}

#[test]
fn a_policy_of_several_loops_updates_each_particle_once() {
    let lift = each(|ball: &mut Ball, _: &mut Tick| ball.get_mut::<Vel>().x += 1.0);
    assert_listening_changes_nothing((Gravity::EARTH, lift, Advance));

    let slope = HeightField::from_fn([4; 2], Vec2::NEG_ONE..Vec2::ONE, |at| at.x).unwrap();
    assert_listening_changes_nothing((Gravity::EARTH, Advance, Collide::new(slope), record_contact()));
}
