//! Chains, plain Rust, death and rebirth.

use crate::{assert_near, motes, run, sorted};
use motes::prelude::*;
use std::sync::{Arc, Mutex};

type Flake = Parts![Pos, Vel, Life, Id];

#[affector]
fn spare_above_ground<P: Has<Pos>, L: Lanes>(p: &mut Batch<P, L>) {
    p.spare(p.get::<Pos>().y.gt(0.0));
}

#[test]
fn a_death_policy_can_put_death_off_and_sees_each_death_once() {
    let fallen = Arc::new(Mutex::new(Vec::new()));
    let log = fallen.clone();
    let mut snow = System::<Flake>::builder(200)
        .on_birth(set::<Vel>(-Vec3::Y))
        .on_update(Advance)
        .on_death((spare_above_ground(), each(move |flake: &mut Flake, _| log.lock().unwrap().push(flake.get::<Id>()))))
        .build()
        .unwrap();
    snow.burst(Burst::new(70).at(Vec3::Y * 0.25)).unwrap();
    snow.burst(Burst::new(70).at(Vec3::Y * 2.0)).unwrap();
    let alive = [(); 5].map(|()| snow.step(0.5).map(|()| (snow.len(), snow.bounds().is_some())).unwrap());
    assert_eq!(alive, [(140, true), (70, true), (70, true), (0, false), (0, false)]);
    let mut fallen = fallen.lock().unwrap();
    fallen.sort();
    assert_eq!(*fallen, Vec::from_iter(0..140));
}

#[test]
fn plain_rust_sees_only_the_living_wherever_it_stands() {
    #[affector]
    fn nothing<P: Particle, L: Lanes>(_: &mut Batch<P, L>) {}

    /// Calls its affector lane by lane, for odd ids only.
    #[derive(Clone)]
    struct ForOdd<A>(A);

    #[inline_lanes]
    impl<P: Has<Id>, A: Affector<P>> Affector<P> for ForOdd<A> {
        fn apply<L: Lanes<On = Cpu>>(&self, p: &mut Batch<P, L>) {
            p.when((p.get::<Id>() & 1).eq(1), |p| self.0.apply(p));
        }
    }

    let calls = Arc::new(Mutex::new(0));
    let counter = calls.clone();
    let double = each(move |flake: &mut Flake, tick: &mut Tick| {
        *counter.lock().unwrap() += 1;
        *flake.get_mut::<Vel>() *= 2.0;
        if flake.get::<Id>() == 9 {
            tick.kill();
        }
    });
    let builder = System::<Flake>::builder(20).on_birth((set::<Vel>(Vec3::X), double.clone()));
    let mut system = builder.on_update((nothing(), ForOdd(double), Advance)).build().unwrap();
    system.burst(Burst::new(11)).unwrap();
    system.step(0.5).unwrap();
    assert_eq!((*calls.lock().unwrap(), system.len()), (16, 10));
    assert!(system.iter().all(|flake| flake.get::<Pos>().x == (1 + flake.get::<Id>() % 2) as f32));
}

#[test]
fn a_birth_policy_computes_from_earlier_parts_and_can_reject() {
    #[affector]
    fn upper_half_outwards<P: Has<Pos> + Has<Vel>, L: Lanes>(p: &mut Batch<P, L>) {
        p.set::<Vel>(p.get::<Pos>() * 2.0);
        p.kill(p.get::<Pos>().y.lt(0.0));
    }
    let builder = System::<Flake>::builder(1000).seed(1);
    let mut system = builder.on_birth((set::<Pos>(-Vec3::ONE..Vec3::ONE), upper_half_outwards())).build().unwrap();
    system.burst(Burst::new(1000)).unwrap();
    system.step(0.1).unwrap();
    assert!(system.len().abs_diff(500) < 50);
    assert!(system.iter().all(|flake| flake.get::<Pos>().y >= 0.0 && flake.get::<Vel>() == flake.get::<Pos>() * 2.0));
}

#[test]
fn the_reborn_keep_their_ids_and_their_overshoot_until_deactivation() {
    let mut system = motes(200).on_death(Rebirth).build().unwrap();
    crate::launch(&mut system, Vec3::ZERO..Vec3::Y);
    let [moved, stopped] = [0, 1].map(|_| system.add_emitter(Emitter::new(Pulse::new(100))).unwrap());
    system.step(0.75).unwrap();
    let first_speeds = sorted(system.column::<Vel>()[1]);
    system.emitter_mut(moved).teleport(Vec3::X).unwrap();
    system.step(0.75).unwrap();

    assert_eq!(sorted(system.column::<Pos>()[0]), [[0.0; 100], [1.0; 100]].concat());
    assert_eq!(system.column::<Life>()[0], [0.5; 200]);
    assert!(system.iter().all(|mote| mote.get::<Pos>().y == mote.get::<Vel>().y * 0.5 && mote.get::<Id>() < 200));
    assert_ne!(sorted(system.column::<Vel>()[1]), first_speeds);
    assert_eq!((system.counters().born, system.counters().died, system.state()), (400, 200, State::Playing));

    system.emitter_mut(stopped).deactivate();
    system.step(0.75).unwrap();
    assert_eq!((system.column::<Pos>()[0], system.finished_emitters()), (&[1.0; 100][..], &[stopped][..]));
    system.deactivate();
    system.step(0.75).unwrap();
    assert!(system.just_finished());
}

#[test]
fn bursts_are_reborn_with_no_emitter_and_stay_spread_after_a_huge_step() {
    let mut system = motes(10).on_death(Rebirth).build().unwrap();
    for _ in 0..4 {
        system.burst(Burst::new(1)).unwrap();
        system.step(0.125).unwrap();
    }
    system.step(1000.0).unwrap();
    assert_near(&sorted(system.column::<Life>()[0]), [0.125, 0.25, 0.375, 0.5], 1e-3);
    system.deactivate();
    run(&mut system, 1, 1.0);
    assert_eq!(system.state(), State::Finished);
}

#[test]
fn removing_the_last_emitter_stops_rebirth_even_without_owners() {
    let mut system = System::<Flake>::builder(10).on_death(Rebirth).build().unwrap();
    let id = system.add_emitter(Emitter::new(Pulse::new(3)).at(Vec3::X)).unwrap();
    run(&mut system, 3, 0.75);
    assert_eq!(system.column::<Pos>()[0], [1.0; 3]);
    system.emitter_mut(id).remove();
    run(&mut system, 2, 0.75);
    assert_eq!(system.state(), State::Finished);
}

#[test]
fn affectors_are_tuned_by_type_and_switched_off() {
    let chain = (Gravity(Vec3::X), Switch::on(Gravity(Vec3::Y)));
    let mut system = System::<Flake>::builder(1).on_update(chain).build().unwrap();
    system.burst(Burst::new(1)).unwrap();
    system.tune_nth(1, |gravity: &mut Gravity| gravity.0 *= 4.0).unwrap();
    system.step(0.25).unwrap();
    system.tune(|switch: &mut Switch<Gravity>| switch.on = false).unwrap();
    system.step(0.25).unwrap();
    assert_eq!(system.get(0).unwrap().get::<Vel>(), vec3(0.5, 1.0, 0.0));
    assert_eq!(system.affector(), Ok((Gravity(Vec3::X), Switch::off(Gravity(Vec3::Y * 4.0)))));
}

#[test]
fn draws_in_the_update_are_fresh_each_step_and_lifelong_ones_are_not() {
    #[affector]
    fn draw<P: Has<Pos> + Has<Id>, L: Lanes>(p: &mut Batch<P, L>) {
        let drawn = Float3::new(p.random(), p.lifelong_random(0), p.lifelong_random(1));
        p.set::<Pos>(drawn);
    }
    let mut system = System::<Flake>::builder(99).on_update(draw()).build().unwrap();
    system.burst(Burst::new(99)).unwrap();
    let [first, second] =
        [(); 2].map(|()| system.step(0.1).map(|()| system.column::<Pos>().map(<[f32]>::to_vec)).unwrap());
    assert!(first[0] != second[0] && first[1] == second[1] && first[1] != first[2]);
}

#[test]
fn the_reborn_are_spread_along_the_path_and_inherit_its_velocity() {
    let mut system = motes(4).on_death(Rebirth).build().unwrap();
    let id = system.add_emitter(Emitter::new(Rate(4.0))).unwrap();
    system.step(1.0).unwrap();
    system.emitter_mut(id).move_to(Vec3::X * 8.0).unwrap();
    system.step(1.0).unwrap();
    assert_eq!(sorted(system.column::<Pos>()[0]), [2.0, 4.0, 6.0, 8.0]);

    system.tune(|share: &mut InheritVelocity| share.0 = 1.0).unwrap();
    system.emitter_mut(id).move_to(Vec3::X * 10.0).unwrap();
    system.step(1.0).unwrap();
    assert_eq!(system.column::<Vel>()[0], [2.0; 4]);
}

#[test]
fn rebirth_that_is_switched_off_lets_an_effect_finish() {
    let mut system = System::<Flake>::builder(10).on_death(Switch::on(Rebirth)).build().unwrap();
    system.add_emitter(Emitter::new(Pulse::new(3))).unwrap();
    run(&mut system, 4, 0.75);
    assert_eq!((system.state(), system.len()), (State::Playing, 3));
    system.tune(|switch: &mut Switch<Rebirth>| switch.on = false).unwrap();
    run(&mut system, 2, 0.75);
    assert_eq!(system.state(), State::Finished);
}

#[test]
fn a_value_of_the_step_changes_only_within_every_enclosing_mask() {
    #[affector]
    fn inherit_by_id<P: Has<Id>, L: Lanes>(p: &mut Batch<P, L>) {
        let id = p.get::<Id>();
        p.when(id.lt(4), |p| {
            p.inherit_velocity(1.0);
            p.when((id & 1).eq(1), |p| p.inherit_velocity(2.0));
        });
        p.when(id.eq(7), |p| {
            p.when(id.eq(0), |p| p.inherit_velocity(3.0));
            p.inherit_velocity(4.0);
        });
    }
    let mut flakes = System::<Flake>::builder(8).on_birth(inherit_by_id()).build().unwrap();
    flakes.set_velocity(Vec3::X).and(flakes.burst(Burst::new(8))).and(flakes.step(0.1)).unwrap();
    let speeds = Vec::from_iter(flakes.iter().map(|flake| flake.get::<Vel>().x));
    assert_eq!(speeds, [1.0, 2.0, 1.0, 2.0, 0.0, 0.0, 0.0, 4.0]);
}
