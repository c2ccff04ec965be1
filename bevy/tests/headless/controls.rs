//! Time, playback and parameters.

use crate::rig::*;
use bevy::prelude::*;
use bevy_motes::motes::affect::EventKind;
use bevy_motes::{EffectParameters, ListenFor, ParticleEvent, Playback, SimulateOnGpu, Teleport};

const STREAM: &str = r#"(
    version: 2,
    parameters: [number(name: "fuel", default: 1, min: 0, max: 4)],
    systems: [(emitters: [(rate: 100, throttle: param("fuel"))], birth: [lifetime(100)])],
)"#;

/// A file with an own space is played outside a pool, by other code.
fn both_kinds(test: impl Fn(&mut Rig, Entity)) {
    for text in [STREAM.into(), STREAM.replace("emitters", "own_space: true, emitters")] {
        let mut rig = Rig::without_renderer();
        let effect = rig.effect(&text);
        let entity = rig.spawn(effect);
        test(&mut rig, entity);
    }
}

fn births_in_a_step(rig: &mut Rig) -> usize {
    let before = rig.stats().alive;
    rig.run(1);
    rig.stats().alive - before
}

#[test]
fn effects_run_on_virtual_time() {
    both_kinds(|rig, _| {
        assert_eq!(births_in_a_step(rig), 10);
        rig.world().resource_mut::<Time<Virtual>>().set_relative_speed(2.0);
        assert_eq!(births_in_a_step(rig), 20);
        rig.world().resource_mut::<Time<Virtual>>().pause();
        assert_eq!(births_in_a_step(rig), 0);
    });
}

#[test]
fn playback_is_followed() {
    both_kinds(|rig, entity| {
        let mut births = |playback| {
            rig.insert(entity, playback);
            births_in_a_step(rig)
        };
        assert_eq!(births(Playback { active: false, ..default() }), 0);
        assert_eq!(births(Playback { time_scale: 3.0, ..default() }), 30);
        assert_eq!(births(Playback { paused: true, ..default() }), 0);
        assert_eq!(births(Playback { throttle: 0.5, ..default() }), 5);
        assert_eq!(births(Playback { active: false, ..default() }), 0);
        assert_eq!(births(Playback { paused: true, ..default() }), 0);
        assert_eq!(births(Playback::default()), 10);
    });
}

#[test]
fn parameters_are_followed_and_go_back_to_their_defaults() {
    both_kinds(|rig, entity| {
        rig.insert(entity, EffectParameters::default().with("fuel", 2.0));
        assert_eq!(births_in_a_step(rig), 20);
        rig.world().get_mut::<EffectParameters>(entity).unwrap().set("fuel", 3.0);
        assert_eq!(births_in_a_step(rig), 30);
        rig.world().entity_mut(entity).remove::<EffectParameters>();
        assert_eq!(births_in_a_step(rig), 10);
    });
}

#[test]
fn each_entity_of_a_pool_has_its_own_parameters() {
    let mut rig = Rig::without_renderer();
    let effect = rig.effect(STREAM);
    rig.spawn(effect.clone());
    rig.spawn((effect, EffectParameters::default().with("fuel", 4.0)));
    assert_eq!((births_in_a_step(&mut rig), rig.stats().pools), (50, 1));
}

#[test]
fn a_bad_value_is_logged_once_and_stops_nothing() {
    let mut rig = Rig::without_renderer();
    let effect = rig.effect(STREAM);
    let parameters = EffectParameters::default().with("feul", 2.0).with("fuel", 77.0);
    rig.spawn((effect, parameters, Playback { time_scale: -7.5, throttle: 2.0, ..default() }, SimulateOnGpu));
    rig.run(3);
    assert_eq!(rig.stats().alive, 60);
    assert_eq!(["feul", "`fuel` is 77, but must be from 0 to 4", "-7.5"].map(times_logged), [1; 3]);
    assert!(times_logged("runs on the CPU: there is no device with compute shaders") > 0);
}

#[test]
fn births_follow_a_move_and_not_a_teleport() {
    let mut rig = Rig::without_renderer();
    let effect = rig.effect(STREAM);
    let entity = rig.spawn((effect, Transform::from_xyz(5.0, 0.0, 0.0), ListenFor::new([EventKind::Birth])));
    let places = |rig: &mut Rig| {
        rig.run(1);
        let mut events = rig.world().resource_mut::<Messages<ParticleEvent>>();
        let xs = Vec::from_iter(events.drain().map(|event| event.position.x));
        (xs.iter().copied().fold(f32::MAX, f32::min), xs.iter().copied().fold(f32::MIN, f32::max))
    };
    assert_eq!(places(&mut rig), (5.0, 5.0));
    rig.insert(entity, (Transform::from_xyz(20.0, 0.0, 0.0), Teleport));
    assert_eq!(places(&mut rig), (20.0, 20.0));
    rig.insert(entity, Transform::from_xyz(30.0, 0.0, 0.0));
    let (first, last) = places(&mut rig);
    assert!(first < 21.5 && last > 28.5, "{first} to {last}");
}

#[test]
fn an_entity_starts_when_its_transform_has_become_valid() {
    let mut rig = Rig::without_renderer();
    let effect = rig.effect(STREAM);
    let entity = rig.spawn((effect, Transform::from_xyz(f32::NAN, 0.0, 0.0)));
    assert_eq!(births_in_a_step(&mut rig), 0);
    rig.insert(entity, Transform::default());
    assert_eq!(births_in_a_step(&mut rig), 10);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_long_prewarm_on_the_gpu_goes_to_the_device_with_its_frame() {
    let mut rig = Rig::new();
    let effect = rig.effect(&STREAM.replace("version: 2,", "version: 2, prewarm: 8,"));
    rig.spawn((effect, SimulateOnGpu));
    rig.wait_until(|rig| rig.stats().alive > 0);
    assert_eq!(rig.stats().alive, 800);
}
