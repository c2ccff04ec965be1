//! States, and when "finished" is reported.

use crate::{Mote, dump, launch, run, system};
use motes::prelude::*;

/// The times at which the system and its emitters report that they have finished.
fn reports(system: &mut System<Mote>, seconds: f64) -> (Vec<f64>, Vec<f64>) {
    let (mut own, mut emitters, end) = (Vec::new(), Vec::new(), system.time() + seconds);
    while system.time() < end {
        system.step(1.0 / 64.0).unwrap();
        own.extend(system.just_finished().then(|| system.time()));
        emitters.extend(system.finished_emitters().iter().map(|_| system.time()));
    }
    (own, emitters)
}

#[test]
fn an_emitter_passes_through_every_state() {
    let mut system = system(100, 1.0);
    let id = system.add_emitter(Emitter::new(Rate(8.0)).duration(1.0).idle()).unwrap();
    let expect = |system: &mut System<Mote>, seconds, state, alive| {
        system.step(seconds).unwrap();
        assert_eq!((system.emitter_state(id), system.state(), system.len()), (Some(state), state, alive));
    };
    expect(&mut system, 5.0, State::Idle, 0);
    system.emitter_mut(id).activate();
    expect(&mut system, 0.5, State::Playing, 4);

    system.pause();
    let before = dump(&system);
    system.step(5.0).unwrap();
    assert_eq!((system.state(), dump(&system)), (State::Paused, before));
    system.resume();

    expect(&mut system, 0.5, State::Draining, 8);
    expect(&mut system, 1.0, State::Finished, 0);
}

#[test]
fn a_paused_emitter_freezes_only_its_own_particles() {
    let mut system = system(100, 1.0);
    launch(&mut system, Vec3::X);
    let [held, _] = [0, 1].map(|_| system.add_emitter(Emitter::new(Pulse::new(1))).unwrap());
    system.step(0.25).unwrap();
    system.emitter_mut(held).pause();
    system.step(0.5).unwrap();
    assert_eq!(system.emitter_state(held), Some(State::Paused));
    assert_eq!(crate::sorted(system.column::<Pos>()[0]), [0.25, 0.75]);
    system.emitter_mut(held).resume();
    assert_eq!(reports(&mut system, 2.0), (vec![1.5], vec![1.0, 1.5]));
}

#[test]
fn a_one_shot_fires_again_on_the_step_that_it_finishes() {
    let mut system = system(10, 1.0);
    system.add_emitter(Emitter::new(Pulse::new(10))).unwrap();
    run(&mut system, 4, 0.25);
    assert!(system.just_finished());
    system.activate();
    system.step(0.25).unwrap();
    assert_eq!((system.len(), system.counters().born, system.just_finished()), (10, 20, false));

    run(&mut system, 3, 0.25);
    system.burst(Burst::new(4)).unwrap();
    assert_eq!(reports(&mut system, 3.0).0, [3.0]);
}

#[test]
fn restarts_do_not_pile_up_and_activation_keeps_the_living() {
    let mut system = system(100, 1.0);
    let id = system.add_emitter(Emitter::new(Pulse::new(10))).unwrap();
    for _ in 0..3 {
        system.restart();
        system.step(0.1).unwrap();
        assert_eq!(system.len(), 10);
        system.emitter_mut(id).restart();
        system.step(0.1).unwrap();
        assert_eq!(system.len(), 10);
    }
    system.emitter_mut(id).activate();
    system.step(0.1).unwrap();
    assert_eq!(system.len(), 20);
}

#[test]
fn empty_is_not_finished() {
    let mut system = system(10, 0.1);
    let id = system.add_emitter(Emitter::new(Pulse::new(1)).delay(0.5).duration(1.0).endless().idle()).unwrap();
    assert_eq!(reports(&mut system, 1.0), (vec![], vec![]));
    system.emitter_mut(id).activate();
    assert_eq!(reports(&mut system, 10.0), (vec![], vec![]));
    assert_eq!((system.counters().born, system.state()), (10, State::Playing));
}

#[test]
fn an_endless_emitter_finishes_once_after_deactivation() {
    let mut system = system(200, 1.0);
    system.add_emitter(Emitter::new(Rate(100.0)).duration(0.5).endless()).unwrap();
    assert_eq!(reports(&mut system, 2.0), (vec![], vec![]));
    system.deactivate();
    assert_eq!(system.state(), State::Draining);
    assert_eq!(reports(&mut system, 5.0), (vec![3.0], vec![3.0]));
}

#[test]
fn a_finite_loop_finishes_by_itself_and_can_remove_itself() {
    let mut system = system(200, 0.25);
    let id = system.add_emitter(Emitter::new(Pulse::new(5).after(0.5)).duration(1.0).loops(3)).unwrap();
    system.emitter_mut(id).remove_when_finished();
    assert_eq!(reports(&mut system, 5.0), (vec![2.75], vec![2.75]));
    assert_eq!((system.emitter_state(id), system.counters().born), (None, 15));
}

#[test]
fn clearing_ends_immortal_particles() {
    let mut system = system(100, 1e12);
    let [first, second] = [3, 4].map(|count| system.add_emitter(Emitter::new(Pulse::new(count))).unwrap());
    assert_eq!(reports(&mut system, 1.0), (vec![], vec![]));
    system.emitter_mut(first).clear();
    assert_eq!(system.len(), 4);
    system.step(0.0).unwrap();
    assert_eq!((system.finished_emitters(), system.just_finished()), (&[first][..], false));
    system.clear();
    system.step(0.0).unwrap();
    assert_eq!((system.finished_emitters(), system.just_finished()), (&[second][..], true));
    assert_eq!(system.counters().died, 7);
}

#[test]
fn without_owners_an_emitter_finishes_with_its_system() {
    let mut system = System::<Parts![Life]>::builder(10).build().unwrap();
    let id = system.add_emitter(Emitter::new(Pulse::new(1))).unwrap();
    system.step(0.5).unwrap();
    system.burst(Burst::new(1)).unwrap();
    system.step(0.75).unwrap();
    assert_eq!(system.emitter_state(id), Some(State::Draining));
    system.step(0.25).unwrap();
    assert_eq!(system.finished_emitters(), [id]);
}

#[test]
fn a_restarted_system_equals_a_fresh_one() {
    let fresh = || {
        let mut system = system(500, 0.7);
        launch(&mut system, -Vec3::ONE..Vec3::ONE);
        system.add_emitter(Emitter::new(RateRange(100.0..300.0))).unwrap();
        system
    };
    let (mut used, mut fresh) = (fresh(), fresh());
    run(&mut used, 31, 1.0 / 60.0);
    used.burst(Burst::new(5)).unwrap();
    used.restart();
    assert_eq!((used.len(), used.bounds()), (0, None));
    run(&mut used, 100, 1.0 / 60.0);
    run(&mut fresh, 100, 1.0 / 60.0);
    assert_eq!((dump(&used), used.counters()), (dump(&fresh), fresh.counters()));

    used.restart();
    used.reseed(2);
    run(&mut used, 100, 1.0 / 60.0);
    assert_ne!(dump(&used), dump(&fresh));
}

#[test]
fn a_stale_or_foreign_id_is_harmless() {
    let (mut system, mut other) = (system(100, 0.1), system(1, 1.0));
    let foreign = other.add_emitter(Emitter::new(Rate(1.0))).unwrap();
    let stale = system.add_emitter(Emitter::new(Rate(1.0))).unwrap();
    system.emitter_mut(stale).remove();
    system.step(1.0).unwrap();
    let heir = system.add_emitter(Emitter::new(Rate(100.0))).unwrap();
    system.step(0.05).unwrap();
    for id in [stale, foreign] {
        system.emitter_mut(id).teleport(Vec3::X).unwrap();
        system.emitter_mut(id).clear();
        system.emitter_mut(id).deactivate();
        system.emitter_mut(id).remove();
        assert_eq!(system.emitter_state(id), None);
    }
    system.step(0.02).unwrap();
    assert_eq!((system.emitter_state(heir), system.column::<Pos>()[0]), (Some(State::Playing), &[0.0; 7][..]));
}

#[test]
fn an_effect_of_several_layouts_has_one_life_cycle() {
    let mut effect = Effect::new();
    effect.teleport(Vec3::Y).unwrap();
    let (short, long) =
        (effect.add(system(99, 0.25)), effect.add(System::<Parts![Life]>::builder(99).build().unwrap()));
    effect[short].add_emitter(Emitter::new(Rate(8.0)).at(Vec3::X).idle()).unwrap();
    effect[long].add_emitter(Emitter::new(Rate(8.0)).idle()).unwrap();
    assert_eq!(effect.state(), State::Idle);

    effect.activate();
    effect.step(0.5).unwrap();
    assert_eq!((effect.state(), effect.counters().alive), (State::Playing, 6));
    assert_eq!(effect[short].get(0).unwrap().get::<Pos>(), vec3(1.0, 1.0, 0.0));
    effect.pause();
    effect.step(9.0).unwrap();
    assert_eq!((effect.state(), effect.counters().alive), (State::Paused, 6));

    effect.deactivate();
    let seen = [(); 6].map(|()| effect.step(0.25).map(|()| (effect.state(), effect.just_finished())).unwrap());
    let (draining, finished) = ((State::Draining, false), (State::Finished, false));
    assert_eq!(seen, [draining, draining, draining, (State::Finished, true), finished, finished]);
}

#[test]
#[should_panic = "the key names no system of this effect"]
fn indexing_with_another_effects_key_panics() {
    let (key, empty) = (Effect::new().add(system(1, 1.0)), Effect::new());
    assert!(empty.get(key).is_none());
    empty[key].len();
}
