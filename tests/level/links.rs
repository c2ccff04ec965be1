//! Links that are aligned, or have a probability.

use crate::rig::*;
use motes::file::EffectFile;
use motes::prelude::*;

on_both! {
    children_stand_on_the_surface_in_every_pose,
    a_link_fires_with_its_probability,
}

type Mark = Parts![Id, Pos, Vel, Acc, Orientation];

/// One drop hits a plane through the origin. Its child is born 1 up its own y, and inherits an acceleration.
fn splash(normal: Vec3, own_spaces: [bool; 2]) -> EffectFile {
    let [normal, inward] = [normal, normal * -30.0].map(|it| format!("({}, {}, {})", it.x, it.y, it.z));
    let [parent, child] = own_spaces;
    load(&format!(
        r#"(version: 2, systems: [
            (own_space: {parent}, emitters: [(pulses: [(count: 1)])],
             birth: [point({normal}), velocity({inward}), acceleration((1, 2, 3)), random_orientation],
             update: [advance, collide(solids: [plane(normal: {normal})], fatal: true)],
             sub_emitters: [(on: collision, system: "mark", aligned: true)]),
            (name: "mark", own_space: {child}, birth: [velocity((0, 1, 0)), random_turn((0, 1, 0))], update: []),
        ])"#
    ))
}

fn children_stand_on_the_surface_in_every_pose(on: On) {
    let rotation = Quat::from_rotation_x(0.7) * Quat::from_rotation_y(2.0);
    let turned = Pose { position: vec3(1.0, 2.0, 3.0), rotation, scale: Vec3::splat(2.0) };
    let mirrored = Pose { scale: vec3(2.0, -2.0, 2.0), ..turned };
    let cases = [
        (Pose::IDENTITY, [false, false]),
        (turned, [true, true]),
        (turned, [true, false]),
        (mirrored, [true, false]),
        (mirrored, [true, true]),
        // Without an own space the plane stays where it is, so only the birth of the child is posed.
        (Pose { scale: vec3(-1.0, 1.0, 1.0), ..Pose::IDENTITY }, [false, true]),
    ];
    for (pose, own_spaces) in cases {
        for normal in [vec3(0.0, 0.8, -0.6), Vec3::Y, Vec3::NEG_Y, Vec3::Z] {
            let mut effect = on.spawn(&splash(normal, own_spaces));
            effect.teleport(pose).and(effect.step(0.05)).unwrap();
            let mark = effect.particles::<Mark>(1).unwrap()[0];
            let in_world = |vector| pose.rotation * (pose.scale * vector);
            println!("{pose:?}, {own_spaces:?}, {normal}");
            assert_near(mark.get::<Pos>(), pose.position, 1e-3);
            assert_near(mark.get::<Vel>(), in_world(normal), 1e-3);
            assert_near(mark.get::<Orientation>() * Vec3::Y, in_world(normal).normalize(), 1e-3);
            assert_near(mark.get::<Acc>(), in_world(vec3(1.0, 2.0, 3.0)), 1e-3);
        }
    }
}

fn sparse(probability: f32, capacity: u32) -> EffectFile {
    load(&format!(
        r#"(version: 2, systems: [
            (capacity: 4000, emitters: [(pulses: [(count: 4000)])], birth: [sphere(), lifetime((0, 0.2))],
             sub_emitters: [(on: death, system: "1", count: 2, probability: {probability}, inherit: [])]),
            (capacity: {capacity}),
        ])"#
    ))
}

fn a_link_fires_with_its_probability(on: On) {
    // With the last, there are more events in a step than the child has room for.
    for (probability, capacity, expected, noise) in
        [(0.0, 8000, 0, 0), (1.0, 8000, 8000, 0), (0.25, 8000, 2000, 220), (0.02, 300, 160, 70)]
    {
        let mut effect = on.spawn(&sparse(probability, capacity));
        run(&mut effect, 2, 0.11);
        assert_about(effect.particles::<Body>(1).unwrap().len(), expected, noise);
        assert_eq!((effect.counters().dropped, effect.counters().events_lost), (0, 0));
    }
    let text = r#"(version: 2, systems: [(sub_emitters: [(on: death, system: "1", probability: 2)]), ()])"#;
    assert_says(EffectFile::from_bytes(text.as_bytes()).unwrap_err(), "probability is 2, but must be from 0 to 1");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn both_back_ends_choose_the_same_events_by_their_seeds() {
    let [expected, found] = [On::Cpu, On::Gpu].map(|on| {
        let mut pool = on.pool(&sparse(0.1, 8000), 1);
        pool.play(Vec3::ZERO).unwrap();
        (0..2).for_each(|_| pool.step(0.11).unwrap());
        let mut seeds = Vec::from_iter(
            pool.particles::<Parts![motes::parts::Seed]>(1).unwrap().iter().map(|it| it.1.get::<motes::parts::Seed>()),
        );
        seeds.sort_unstable();
        seeds
    });
    assert!(expected.len() > 600 && found == expected);
}
