//! Collisions, deaths and finishing, and what they do to entities.

use crate::rig::*;
use bevy::prelude::*;
use bevy_motes::motes::affect::EventKind;
use bevy_motes::*;

/// Three drops that land after 0.25 seconds when they start at a height of 1, and die after 0.55.
const DROPS: &str = "(version: 2, systems: [(
    emitters: [(pulses: [(count: 3)])],
    birth: [velocity((0, -4, 0)), lifetime(0.55)],
    update: [advance, collide(solids: [plane()], bounce: 1)],
)])";

const SMOKE: &str = "(version: 2, systems: [(emitters: [(rate: 100)], birth: [lifetime(0.55)])])";

#[derive(Resource, Default)]
struct Seen {
    events: Vec<ParticleEvent>,
    finished: Vec<Entity>,
}

fn observe(rig: &mut Rig) {
    rig.app
        .init_resource::<Seen>()
        .add_observer(|event: On<ParticleEvent>, mut seen: ResMut<Seen>| seen.events.push(*event))
        .add_observer(|event: On<EffectFinished>, mut seen: ResMut<Seen>| seen.finished.push(event.entity));
}

fn check_drops(mut rig: Rig, backend: impl Bundle + Copy) {
    observe(&mut rig);
    let effect = rig.effect(DROPS);
    let both = ListenFor::new([EventKind::Collision, EventKind::Death]);
    let mut spawn = |x, events: &ListenFor| {
        rig.spawn((effect.clone(), Transform::from_xyz(x, 1.0, 0.0), events.clone(), DespawnWhenFinished, backend))
    };
    let entities = [spawn(1.0, &both), spawn(2.0, &both), spawn(3.0, &ListenFor::new([EventKind::Death]))];
    rig.run(16);

    let seen = rig.world().remove_resource::<Seen>().unwrap();
    let of = |entity, kind| Vec::from_iter(seen.events.iter().filter(|it| (it.entity, it.kind) == (entity, kind)));
    assert_eq!(entities.map(|entity| of(entity, EventKind::Collision).len()), [3, 3, 0]);
    assert_eq!(entities.map(|entity| of(entity, EventKind::Death).len()), [3, 3, 3]);
    for hit in of(entities[1], EventKind::Collision) {
        assert!(hit.position.abs_diff_eq(Vec3::X * 2.0, 1e-3) && (hit.impact - 4.0).abs() < 1e-3, "{hit:?}");
    }
    assert_eq!(seen.finished.len(), 3);
    assert!(entities.iter().all(|entity| seen.finished.contains(entity) && rig.world().get_entity(*entity).is_err()));
}

#[test]
fn collisions_deaths_and_finishing_reach_their_entities() {
    check_drops(Rig::without_renderer(), ());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn events_come_from_the_gpu_with_no_camera_to_draw_it() {
    check_drops(Rig::new(), SimulateOnGpu);
}

#[test]
fn a_finished_effect_is_reported_once_and_can_be_played_again() {
    for text in [DROPS.into(), DROPS.replace("emitters", "own_space: true, emitters")] {
        let mut rig = Rig::without_renderer();
        observe(&mut rig);
        let effect = rig.effect(&text);
        let entity = rig.spawn(effect.clone());
        let mut play = |change: &dyn Fn(&mut Rig)| {
            change(&mut rig);
            rig.run(1);
            assert_eq!(rig.stats().alive, 3);
            rig.run(5);
            assert_eq!(rig.world().resource_mut::<Messages<EffectFinished>>().drain().count(), 1);
            rig.run(5);
        };
        play(&|_| {});
        play(&|rig| rig.insert(entity, effect.clone()));
        play(&|rig| {
            rig.insert(entity, Playback { active: false, ..default() });
            rig.run(1);
            rig.insert(entity, Playback::default());
        });
        assert_eq!(rig.world().resource::<Seen>().finished, [entity; 3]);
    }
}

#[test]
fn a_despawned_effect_vanishes_or_drains() {
    for text in [SMOKE.into(), SMOKE.replace("emitters", "own_space: true, emitters")] {
        let mut rig = Rig::without_renderer();
        observe(&mut rig);
        let effect = rig.effect(&text);
        let (vanishes, drains) = (rig.spawn(effect.clone()), rig.spawn((effect, DrainOnDespawn)));
        rig.run(2);
        // It must drain even so.
        rig.insert(drains, Playback { paused: true, time_scale: 0.0, ..default() });
        rig.update(0.0);
        assert_eq!(rig.stats().alive, 40);
        rig.world().despawn(vanishes);
        rig.world().despawn(drains);
        rig.run(2);
        assert_eq!(rig.stats().alive, 20);
        rig.run(4);
        assert_eq!(rig.stats().alive, 0);
        rig.run(101);
        assert_eq!((rig.stats().pools, rig.world().resource::<Seen>().finished.len()), (0, 0));
    }
}

#[test]
fn a_stopped_effect_finishes_even_if_it_loses_its_pool_or_has_not_loaded() {
    let mut rig = Rig::without_renderer();
    let effect = rig.effect(SMOKE);
    let entities = [effect, ParticleEffect::default()].map(|effect| rig.spawn((effect, DespawnWhenFinished)));
    rig.run(2);
    entities.into_iter().for_each(|entity| rig.insert(entity, Playback { active: false, ..default() }));
    rig.run(1);
    rig.insert(entities[0], Unpooled);
    rig.run(1);
    assert!(entities.iter().all(|entity| rig.world().get_entity(*entity).is_err()));
}
