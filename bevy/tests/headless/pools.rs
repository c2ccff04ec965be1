//! How entities share pools.

use crate::rig::*;
use bevy::prelude::*;
use bevy_motes::motes::affect::EventKind;
use bevy_motes::{DespawnWhenFinished, ListenFor, ParticleEvent, SimulateOnGpu, Unpooled};

const FLASH: &str = "(version: 2, systems: [(capacity: 2, emitters: [(pulses: [(count: 2)])], birth: [lifetime(5)])])";

#[test]
#[ignore = "needs a graphics adapter"]
fn the_entities_of_one_asset_take_one_draw() {
    let mut rig = Rig::new();
    rig.camera_3d(());
    let effect = rig.effect(FLASH);
    rig.world().spawn_batch(vec![effect.clone(); 500]);
    rig.world().spawn_batch(vec![(effect, SimulateOnGpu); 500]);
    rig.run(6);
    let stats = rig.stats();
    assert_eq!((stats.alive, stats.pools, stats.draw_calls), (2000, 2, 2));
}

#[test]
fn entities_that_come_one_by_one_fill_few_pools_and_then_only_the_largest() {
    let mut rig = Rig::without_renderer();
    let effect = rig.effect(FLASH);
    let spawn_for = |rig: &mut Rig, steps, every| {
        for step in 0..steps {
            if step % every == 0 {
                rig.spawn((effect.clone(), DespawnWhenFinished));
            }
            rig.run(1);
        }
    };
    spawn_for(&mut rig, 32, 1);
    assert_eq!((rig.stats().alive, rig.stats().pools), (64, 6));
    spawn_for(&mut rig, 300, 5);
    assert_eq!(rig.stats().pools, 1);
}

#[test]
fn the_pool_of_an_unpooled_entity_goes_with_it() {
    let mut rig = Rig::without_renderer();
    let effect = rig.effect(FLASH);
    let entities = [(); 3].map(|()| rig.spawn((effect.clone(), Unpooled)));
    rig.run(1);
    assert_eq!((rig.stats().alive, rig.stats().pools), (6, 3));
    rig.world().despawn(entities[0]);
    rig.run(1);
    assert_eq!((rig.stats().alive, rig.stats().pools), (4, 2));
}

/// Unlike a file, it gives each of its pools the same seed.
fn seeded_flash() -> motes::Effect {
    use motes::prelude::{Effect, Emitter, Owner, Parts, Pos, Pulse, Sphere, System};
    let builder = System::<Parts![Pos, Owner]>::builder(2).seed(1).on_birth(Sphere::new(1.0));
    let mut effect = Effect::new();
    let key = effect.add(builder.build().unwrap());
    effect[key].add_emitter(Emitter::new(Pulse::new(2))).unwrap();
    effect
}

#[test]
fn entities_in_different_pools_have_different_random_numbers() {
    let mut rig = Rig::without_renderer();
    let effect = rig.add(seeded_flash());
    rig.world().spawn_batch(vec![(effect, Unpooled, ListenFor::new([EventKind::Birth])); 3]);
    rig.run(1);
    let mut events = rig.world().resource_mut::<Messages<ParticleEvent>>();
    let places = std::collections::HashSet::<u32>::from_iter(events.drain().map(|event| event.position.x.to_bits()));
    assert_eq!(places.len(), 6);
}

#[test]
fn many_entities_are_removed_over_several_frames_or_with_their_pool() {
    let mut rig = Rig::without_renderer();
    let effect = rig.effect(FLASH);
    let entities = Vec::from_iter(rig.world().spawn_batch(vec![effect; 100]));
    rig.run(1);
    entities[..40].iter().for_each(|entity| _ = rig.world().despawn(*entity));
    let alive = [(); 4].map(|()| {
        rig.run(1);
        rig.stats().alive / 2
    });
    assert_eq!(alive, [84, 68, 60, 60]);
    entities[40..].iter().for_each(|entity| _ = rig.world().despawn(*entity));
    rig.run(1);
    assert_eq!((rig.stats().alive, rig.stats().pools), (0, 0));
}
