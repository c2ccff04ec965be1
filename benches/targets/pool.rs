//! A pool of braziers, against one brazier with as many particles.

use crate::fountain::{DT, WARM_UP_STEPS};
use crate::race::race;
use motes::EffectPool;
use motes::parts::Seed;
use motes::prelude::*;
use std::hint::black_box;

const PLAYS: usize = 200;

type Mote = Parts![Pos, Vel, Life, Color, Size, Owner, Seed];

/// Flames, smoke and sparks, with about `100 * size` particles each.
fn brazier(size: usize, linked: bool) -> Effect {
    let mut effect = Effect::new();
    let mut add = |life: f32, gravity: f32, has_emitter: bool| {
        let system = System::<Mote>::builder(160 * size)
            .seed(1)
            .on_birth((Disc::new(0.3), Spray::new(Vec3::Y, 0.4, 1.0..2.0), Lifetime::new(0.5 * life..1.5 * life)))
            .on_update((
                (Gravity(Vec3::Y * gravity), Drag(0.5), Advance),
                over_life::<Color>([vec4(4.0, 2.0, 0.5, 1.0), Vec4::ZERO]),
                over_life::<Size>([0.1, 0.4]),
            ));
        let key = effect.add(system.build().unwrap());
        if has_emitter {
            effect[key].add_emitter(Emitter::new(Rate(100.0 * size as f32 / life)).random_phase()).unwrap();
        }
        key
    };
    let (_flames, sparks, smoke) = (add(1.0, 2.0, true), add(2.0, -9.8, true), add(2.0, 0.5, !linked));
    if linked {
        effect.link(sparks, EventKind::Death, smoke, 1).unwrap();
    }
    effect
}

#[derive(Clone, Copy, PartialEq)]
pub enum Plays {
    Still,
    /// Each has its own rotation.
    Turned,
    /// The deaths of the sparks make the smoke.
    Linked,
    /// Each is moved in every frame.
    Moving,
}

pub fn against_one_effect(row: &str, plays: Plays) {
    let linked = plays == Plays::Linked;
    let turn = if plays == Plays::Turned { 0.1 } else { 0.0 };
    let mut one = brazier(PLAYS, linked);
    let mut pool = EffectPool::new(&brazier(1, linked), PLAYS).unwrap();
    let pose = |index: usize| (Vec3::X * index as f32, Quat::from_rotation_y(turn * index as f32));
    let ids: Vec<_> = (0..PLAYS).map(|index| pool.play(pose(index)).unwrap()).collect();
    let mut z = 0.0;
    let mut step_pool = || {
        if plays == Plays::Moving {
            z += DT;
            (0..).zip(&ids).for_each(|(x, &id)| pool.play_mut(id).move_to([x as f32, 0.0, z]).unwrap());
        }
        pool.step(DT).unwrap();
        black_box(pool.bounds());
        pool.counters().alive
    };
    let mut step_one = || {
        one.step(DT).unwrap();
        black_box(one.bounds());
        one.counters().alive
    };
    (0..2 * WARM_UP_STEPS).for_each(|_| _ = (step_pool(), step_one()));
    race(row, step_pool, step_one);
}
