//! The tints, trails and ribbons of effects and of the plays of a pool.

use crate::rig::*;
use motes::prelude::*;
use motes::{EffectPool, PlayId};

type Comet = Parts![Pos, Vel, Life, Color, Id, Owner];

const ORANGE: Vec4 = vec4(2.0, 0.5, 0.0, 1.0);

/// One comet that flies right at 4 units a second for a second and a half, with a trail of a second.
fn comet(emitter: Emitter) -> (Effect, SystemKey<Comet>) {
    let system = System::<Comet>::builder(64)
        .on_birth((set::<Vel>(Vec3::X * 4.0), Lifetime::new(1.5)))
        .on_update((Advance, over_life::<Color>([Vec4::ONE; 2])));
    let mut effect = Effect::new();
    let key = effect.add(system.build().unwrap());
    effect[key].add_emitter(emitter).unwrap();
    (effect, key)
}

fn with_trails() -> Effect {
    let (mut effect, key) = comet(Emitter::new(Pulse::new(1)));
    effect.add_material(key, square(Blend::Additive).size(0.5));
    effect.add_trails(key, Trails::new(1.0, square(Blend::Additive)));
    effect
}

fn play_at(pool: &mut EffectPool, y: f32) -> PlayId {
    pool.play(vec3(-3.0, y, 0.0)).unwrap()
}

fn run(pool: &mut EffectPool, steps: usize) {
    (0..steps).for_each(|_| pool.step(0.05).unwrap());
}

/// Asserts that the line at `y` is the line at `reference`, times `tint`.
#[track_caller]
fn assert_line(picture: &Picture, y: f32, (reference, reference_y): (&Picture, f32), tint: Vec4) {
    let places = (-32..32).map(|pixel| pixel as f32 / PIXELS_A_UNIT);
    assert!(places.clone().any(|x| reference.at(x, reference_y).x > 0.1), "the reference shows nothing");
    for x in places {
        let (found, expected) = (picture.at(x, y), reference.at(x, reference_y) * tint.truncate());
        // A trail's points are at other moments after steps of another length.
        assert!(found.abs_diff_eq(expected, 0.02), "({x}, {y}) is {found}, not {expected}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_effect_tints_its_particles_and_trails_and_replays_them() {
    let (mut rig, mut effect) = (Rig::new(), with_trails());
    effect.teleport(Vec3::X * -3.0).and(effect.prewarm(0.5)).unwrap();
    let saved = effect.snapshot().unwrap();
    effect.prewarm(0.5).unwrap();
    let white = rig.render(effect.draws());
    effect.set_tint(ORANGE).unwrap();
    assert_line(&rig.render(effect.draws()), 0.0, (&white, 0.0), ORANGE);
    assert_eq!(rig.renderer.stats().resources_built, 0);
    effect.restore(&saved).and(effect.prewarm(0.5)).unwrap();
    assert_eq!(rig.render(effect.draws()), white);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn each_play_has_its_own_tint_and_trail_in_the_draws_of_one() {
    let (mut rig, mut pool) = (Rig::new(), EffectPool::new(&with_trails(), 3).unwrap());
    let [_, tinted, cleared] = [-2.0, 0.0, 2.0].map(|y| play_at(&mut pool, y));
    run(&mut pool, 20);
    pool.play_mut(tinted).set_tint(ORANGE).unwrap();
    pool.play_mut(cleared).clear();
    let picture = rig.render(pool.draws());
    assert_eq!(rig.renderer.stats().draw_calls, 2);
    assert_line(&picture, 0.0, (&picture, -2.0), ORANGE);
    assert_line(&picture, 2.0, (&picture, -2.0), Vec4::ZERO);

    // The trail outlives its play, and the next plays in the same places leave it alone.
    run(&mut pool, 12);
    for id in [(); 3].map(|()| play_at(&mut pool, 100.0)) {
        pool.play_mut(id).set_tint(BLUE).unwrap();
        pool.play_mut(id).restart();
    }
    let picture = rig.render(pool.draws());
    assert_line(&picture, 0.0, (&picture, -2.0), ORANGE);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn trails_follow_the_pause_time_scale_and_prewarm_of_their_play() {
    let (mut rig, mut pool) = (Rig::new(), EffectPool::new(&with_trails(), 4).unwrap());
    let [paused, slow] = [-3.0, -1.0].map(|y| play_at(&mut pool, y));
    pool.play_mut(slow).set_time_scale(0.5).unwrap();
    run(&mut pool, 24);
    let expected = rig.render(pool.draws());
    pool.play_mut(paused).pause();
    run(&mut pool, 18);
    let warmed = play_at(&mut pool, 1.0);
    run(&mut pool, 3);
    pool.play_mut(warmed).prewarm(0.9).unwrap();
    let saved = pool.snapshot().unwrap();
    run(&mut pool, 3);
    let picture = rig.render(pool.draws());
    [-3.0, -1.0, 1.0].into_iter().for_each(|y| assert_line(&picture, y, (&expected, -3.0), Vec4::ONE));
    pool.restore(&saved).unwrap();
    run(&mut pool, 3);
    assert_eq!(rig.render(pool.draws()), picture);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn each_play_has_its_own_ribbon() {
    let (mut effect, key) = comet(Emitter::new(Rate(20.0)));
    effect.add_material(key, square(Blend::Additive).ribbon());
    let (mut rig, mut pool) = (Rig::new(), EffectPool::new(&effect, 2).unwrap());
    let [_, tinted] = [-2.0, 2.0].map(|y| play_at(&mut pool, y));
    pool.play_mut(tinted).set_tint(ORANGE).unwrap();
    run(&mut pool, 20);
    let picture = rig.render(pool.draws());
    assert_line(&picture, 2.0, (&picture, -2.0), ORANGE);
    assert_line(&picture, 0.0, (&picture, -2.0), Vec4::ZERO);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_packed_colour_is_tinted_in_linear_light() {
    let mut effect = Effect::new();
    let key =
        effect.add_drawn(System::<Parts![Pos, Color8, Owner]>::builder(1).build().unwrap(), square(Blend::Additive));
    effect[key].add_emitter(Emitter::new(Pulse::new(1))).unwrap();
    let mut pool = EffectPool::new(&effect, 1).unwrap();
    let id = pool.play(Vec3::ZERO).unwrap();
    pool.play_mut(id).set_tint(ORANGE).and(pool.set_tint(vec4(0.5, 1.0, 1.0, 1.0))).and(pool.step(0.1)).unwrap();
    Rig::new().render(pool.draws()).assert_middle([0.5, 0.5, 0.0]);
}

#[test]
fn a_warm_pool_with_trails_allocates_nothing() {
    let mut pool = EffectPool::new(&with_trails(), 40).unwrap();
    let mut frames = |count| {
        for _ in 0..count {
            let id = play_at(&mut pool, 0.0);
            pool.play_mut(id).prewarm(0.2).unwrap();
            run(&mut pool, 1);
        }
    };
    frames(300);
    assert_eq!(allocation_counter::measure(|| frames(100)).count_total, 0);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_hidden_play_shows_nothing_in_any_form_and_leaves_no_trail() {
    let mut rig = Rig::new();
    let (mut effect, key) = comet(Emitter::new(Rate(10.0)).duration(0.5));
    let opaque = Material::opaque;
    for material in [opaque(), opaque().points(), opaque().lines(0.1), opaque().ribbon(), opaque().mesh(&Model::cube())]
    {
        effect.add_material(key, material.cull_each());
    }
    effect.add_trails(key, Trails::new(1.0, opaque()));
    let (mut both, mut alone) = (EffectPool::new(&effect, 2).unwrap(), EffectPool::new(&effect, 2).unwrap());
    let hidden = play_at(&mut both, -2.0);
    both.play_mut(hidden).set_visible(false);
    both.play_mut(hidden).prewarm(0.1).unwrap();
    for pool in [&mut both, &mut alone] {
        play_at(pool, 2.0);
        run(pool, 10);
    }
    assert_eq!(rig.render(both.draws()), rig.render(alone.draws()));
    both.play_mut(hidden).set_visible(true);
    assert!(rig.render(both.draws()).extent()[1] < -2.0);

    both.play_mut(hidden).set_visible(false);
    run(&mut both, 30);
    assert_eq!(both.state(hidden), State::Finished);
    assert!(rig.render(both.draws()).lit().iter().all(|pixel| pixel.y > 0.0));
    let next = play_at(&mut both, -2.0);
    both.play_mut(next).prewarm(0.3).unwrap();
    assert!(rig.render(both.draws()).extent()[1] < -2.0, "the next play in its place is hidden too");
}
