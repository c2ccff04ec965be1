//! Events, and systems that feed others.

use crate::{assert_near, launch, motes, run, sorted, system};
use motes::Error;
use motes::prelude::*;

#[test]
fn births_and_deaths_carry_the_particle_and_their_time() {
    let mut system = motes(9).listen([EventKind::Birth, EventKind::Death], 9).build().unwrap();
    launch(&mut system, Vec3::X);
    system.add_emitter(Emitter::new(Pulse::new(1).after(0.25)).at(Vec3::Y)).unwrap();
    let frames = [(); 3].map(|()| {
        system.step(0.75).unwrap();
        system.events().iter().map(|event| (event.kind, event.particle.get::<Pos>(), event.elapsed)).collect::<Vec<_>>()
    });
    assert_eq!(
        frames,
        [vec![(EventKind::Birth, Vec3::Y, 0.5)], vec![(EventKind::Death, vec3(1.25, 1.0, 0.0), 0.25)], vec![]]
    );
}

#[test]
fn users_raise_events_from_lanes_and_from_plain_rust() {
    type Coin = Parts![Pos, Id];

    #[affector]
    fn arrive<P: Has<Id>, L: Lanes>(p: &mut Batch<P, L>) {
        p.raise(EventKind::User(3), p.get::<Id>().lt(2));
        p.raise(EventKind::User(4), p.get::<Id>().lt(9));
    }
    let last = each(|coin: &mut Coin, tick: &mut Tick| {
        if coin.get::<Id>() == 600 {
            tick.raise(EventKind::User(15));
        }
    });
    let builder = System::<Coin>::builder(601).listen([EventKind::User(3), EventKind::User(15)], 99);
    let mut coins = builder.on_update((arrive(), last)).build().unwrap();
    coins.burst(Burst::new(601)).unwrap();
    for _ in 0..2 {
        coins.step(0.1).unwrap();
        let seen: Vec<_> = coins.events().iter().map(|event| (event.kind, event.particle.get::<Id>())).collect();
        assert_eq!(seen, [(EventKind::User(3), 0), (EventKind::User(3), 1), (EventKind::User(15), 600)]);
    }
}

#[test]
fn overflow_is_counted() {
    let mut system = motes(100).listen([EventKind::Death], 30).build().unwrap();
    system.burst(Burst::new(100)).unwrap();
    system.step(2.0).unwrap();
    assert_eq!((system.events().len(), system.counters().events_lost), (30, 70));
}

#[test]
fn a_frame_reports_the_events_of_all_its_fixed_steps() {
    let mut system = motes(9).fixed_step(0.25).listen([EventKind::Birth], 9).build().unwrap();
    system.add_emitter(Emitter::new(Rate(4.0))).unwrap();
    system.step(1.0).unwrap();
    assert_near(&system.events().iter().map(|event| event.elapsed).collect::<Vec<_>>(), [0.75, 0.5, 0.25, 0.0], 1e-6);
}

#[test]
fn children_inherit_shared_parts_two_levels_deep_in_one_step() {
    let mut effect = Effect::new();
    effect.teleport(Pose { rotation: Quat::from_rotation_z(1.0), scale: Vec3::splat(2.0), ..Pose::IDENTITY }).unwrap();
    let rocket = effect.add(system(1, 1.0));
    let stars = System::<Parts![Color, Size, Vel, Life, Pos]>::builder(9).on_birth(Lifetime::new(0.25));
    let stars = effect.add(stars.on_update(Advance).build().unwrap());
    let glitter = effect.add(System::<Parts![Pos, Color, Size, Life, Mass]>::builder(99).build().unwrap());
    effect.link(rocket, EventKind::Death, stars, 3).unwrap();
    effect.link(stars, EventKind::Death, glitter, 4).unwrap();
    launch(&mut effect[rocket], Vec3::X);

    effect.burst_each(Burst::new(1).tint(vec4(1.0, 0.5, 0.0, 1.0))).unwrap();
    effect.step(1.375).unwrap();
    assert_eq!((effect[stars].counters().died, effect[glitter].len(), effect.state()), (3, 12, State::Draining));
    for speck in effect[glitter].iter() {
        assert!(speck.get::<Pos>().abs_diff_eq(Vec2::from_angle(1.0).extend(0.0) * 2.5, 1e-5), "{speck:?}");
        assert_eq!((speck.get::<Color>(), speck.get::<Size>()), (vec4(1.0, 0.5, 0.0, 1.0), 2.0));
        assert_eq!((speck.get::<Life>().age, speck.get::<Mass>()), (0.125, 1.0));
    }
    effect.step(1.0).unwrap();
    assert!(effect.just_finished());
}

#[test]
fn each_child_gets_its_own_parents_parts() {
    let (mut parents, mut children) = (motes(300).listen([EventKind::Death], 300).build().unwrap(), system(999, 9.0));
    (1..=300).for_each(|x| parents.burst(Burst::new(1).at(Vec3::X * x as f32).scale(x as f32)).unwrap());
    parents.step(1.0).unwrap();
    children.burst(Burst::new(1).at(Vec3::X)).unwrap();
    children.burst_from(parents.events(), EventKind::Death, 3);
    run(&mut children, 1, 1.0);
    assert_eq!((children.len(), children.column::<Size>()), (901, children.column::<Pos>()[0]));
    assert_eq!(sorted(children.column::<Size>())[900], 300.0);
}

#[test]
fn a_link_cannot_make_a_cycle() {
    let mut effect = Effect::new();
    let (first, second) = (effect.add(system(1, 1.0)), effect.add(system(1, 1.0)));
    assert!(matches!(
        effect.link(second, EventKind::Death, first, 1),
        Err(Error::BackwardLink { parent: 1, child: 0, .. })
    ));
    assert!(matches!(
        effect.link(first, EventKind::Death, first, 1),
        Err(Error::BackwardLink { parent: 0, child: 0, .. })
    ));
}

#[test]
fn an_inherited_destination_stays_where_it_is() {
    let builder = || System::<Parts![Pos, End<Pos>, Life]>::builder(1).listen([EventKind::Death], 1);
    let (mut parent, mut child) = (builder().build().unwrap(), builder().build().unwrap());
    parent.push(parts![Pos(Vec3::X * 100.0), End::<Pos>(Vec3::X * 105.0), Life::new(1.0)]).unwrap();
    parent.step(1.0).unwrap();
    child.burst_from(parent.events(), EventKind::Death, 1);
    child.step(1.0).unwrap();
    assert_eq!([child.column::<Pos>()[0], child.column::<End<Pos>>()[0]], [[100.0], [105.0]]);
}

#[test]
fn a_parent_of_one_has_room_for_an_event_of_each_linked_kind() {
    let mut effect = Effect::new();
    let (rocket, stars) = (effect.add(system(1, 0.5)), effect.add(system(9, 9.0)));
    effect.link(rocket, EventKind::Birth, stars, 1).unwrap();
    effect.link(rocket, EventKind::Death, stars, 2).unwrap();
    effect.burst_each(Burst::new(1)).unwrap();
    effect.step(1.0).unwrap();
    assert_eq!((effect[stars].len(), effect.counters().events_lost), (3, 0));
}
