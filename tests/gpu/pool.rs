//! Many plays of one effect.

use crate::links::{Fireworks, Variant, assert_same_sparks, fireworks, sparks};
use crate::pictures::{difference, front, pictures};
use crate::rig::{DT, Device, ROOMY};
use motes::prelude::*;
use motes::render::Packer;
use motes::{EffectPool, Error, PlayId};

/// Gives each play a different life.
fn direct(pool: &mut EffectPool, plays: &mut Vec<PlayId>, frame: usize) {
    let mirrored = Pose { position: Vec3::X, rotation: Quat::from_rotation_z(0.6), scale: vec3(-2.0, 1.0, 1.5) };
    match frame {
        0 => plays.extend([mirrored, Vec3::Y.into(), Vec3::NEG_X.into()].map(|pose| pool.play(pose).unwrap())),
        3 => pool.play_mut(plays[1]).set_time_scale(0.5).unwrap(),
        5 => pool.play_mut(plays[0]).set_tint([0.2, 1.0, 0.5, 1.0]).unwrap(),
        7 => pool.play_mut(plays[2]).burst_each(Burst::new(4)).unwrap(),
        20 => pool.play_mut(plays[0]).pause(),
        22 => {
            plays.push(pool.play(Vec3::NEG_Y).unwrap());
            pool.play_mut(plays[3]).prewarm(0.5).unwrap();
        }
        30 => pool.play_mut(plays[0]).resume(),
        33 => pool.play_mut(plays[2]).clear(),
        41 => pool.play_mut(plays[1]).remove(),
        _ => {}
    }
    pool.step(DT).unwrap();
}

fn drawn<On: Backend>(device: &On::Device) -> (EffectPool, Fireworks<On, On>) {
    let mut fireworks = fireworks(device, device, Default::default());
    fireworks.effect.add_material(fireworks.stars, Material::additive().size(0.2));
    (EffectPool::new(&fireworks.effect, 5).unwrap(), fireworks)
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_plays_of_a_pool_are_the_cpus() {
    let ((mut expected, on_cpu), (mut found, on_gpu)) = (drawn::<Cpu>(&()), drawn::<Gpu>(&ROOMY.gpu));
    let (mut plays, mut finished) = ([Vec::new(), Vec::new()], [Vec::new(), Vec::new()]);
    for frame in 0..130 {
        for ((pool, plays), finished) in [&mut expected, &mut found].into_iter().zip(&mut plays).zip(&mut finished) {
            direct(pool, plays, frame);
            finished
                .extend(pool.finished().iter().map(|id| (plays.iter().position(|play| play == id).unwrap(), frame)));
        }
        let mut glitter = found.start_read_back(on_gpu.glitter);
        found.wait().unwrap();
        assert_same_sparks(glitter.take().unwrap().unwrap(), &expected[on_cpu.glitter], &format!("frame {frame}"));
        assert_eq!(found.counters(), expected.counters(), "frame {frame}");
        if frame == 28 {
            let [[found], [expected]] =
                [&found, &expected].map(|pool| pictures(&ROOMY, [front()], pool.draws().next().unwrap()).unwrap());
            assert!(difference(&found, &expected) <= 8 && difference(&found, &[0; 4 * 64 * 64]) > 500);
        }
    }
    assert_eq!(finished[0].len(), 3);
    assert_eq!(finished[1], Vec::from_iter(finished[0].iter().map(|&(play, frame)| (play, frame + 1))));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_play_cannot_take_the_room_of_another() {
    let mut effect = Effect::new();
    let key = effect.add(System::<Parts![Pos, Owner], Gpu>::builder(100).build_on(&ROOMY.gpu).unwrap());
    effect[key].add_emitter(Emitter::new(Rate(600.0))).unwrap();
    let mut pool = EffectPool::new(&effect, 2).unwrap();
    let (greedy, modest) = (pool.play(Vec3::X).unwrap(), pool.play(Vec3::Y).unwrap());
    pool.play_mut(modest).set_throttle(0.1).unwrap();
    for _ in 0..32 {
        // Together these bursts are larger than the free room of the whole pool.
        pool.play_mut(greedy)
            .burst_each(Burst::new(100))
            .and(pool.play_mut(greedy).burst_each(Burst::new(100)))
            .unwrap();
        pool.step(1.0 / 64.0).unwrap();
    }

    let mut copy = pool.start_read_back(key);
    pool.wait().unwrap();
    let plays = Vec::from_iter(copy.take().unwrap().unwrap().iter().map(|it| pool.play_of(key, it.get::<Owner>())));
    assert_eq!([greedy, modest].map(|id| plays.iter().filter(|&&play| play == Some(id)).count()), [100, 30]);
    assert_eq!((pool.counters().born, pool.counters().dropped), (130, 200 + 32 * 200));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn no_play_finishes_while_the_device_is_silent() {
    let device = Device::new(Default::default());
    let (mut pool, _) = drawn::<Gpu>(&device.gpu);
    let play = pool.play(Vec3::ZERO).unwrap();
    (0..40).for_each(|_| pool.step(0.05).unwrap());
    assert_eq!(pool.state(play), State::Draining);
    pool.wait().unwrap();
    pool.step(0.05).unwrap();
    assert_eq!((pool.finished(), pool.counters().born), (&[play][..], 18 * 81));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_pool_on_both_back_ends_and_a_snapshot_on_the_gpu_are_refused() {
    let mut effect = Effect::new();
    effect.add(sparks::<Gpu>(&ROOMY.gpu, 1, Variant::default()));
    assert!(matches!(EffectPool::new(&effect, 2).unwrap().snapshot(), Err(Error::Unsupported { .. })));
    effect.add(sparks::<Cpu>(&(), 1, Variant::default()));
    assert!(matches!(EffectPool::new(&effect, 2), Err(Error::Unsupported { .. })));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_trails_of_a_finished_play_fade_whatever_the_next_in_its_place_does() {
    let mut effect = Effect::new();
    let builder = System::<Parts![Pos, Life, Id, Owner], Gpu>::builder(1).on_birth(Lifetime::new(0.1));
    let key = effect.add(builder.build_on(&ROOMY.gpu).unwrap());
    effect[key].add_emitter(Emitter::new(Pulse::new(1))).unwrap();
    effect.add_trails(key, Trails::new(1.0, Material::additive()));
    let mut pool = EffectPool::new(&effect, 1).unwrap();
    let trails_after = |pool: &mut EffectPool, frames| {
        (0..frames).for_each(|_| pool.step(0.1).and(pool.wait()).unwrap());
        pool.draws().map(|draw| draw.count()).sum::<usize>()
    };
    pool.play(Vec3::ZERO).unwrap();
    assert_eq!(trails_after(&mut pool, 3), 1);
    let next = pool.play(Vec3::ZERO).unwrap();
    pool.play_mut(next).pause();
    pool.play_mut(next).clear();
    assert_eq!([trails_after(&mut pool, 1), trails_after(&mut pool, 10)], [1, 0]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_play_is_hidden_and_shown_at_once_with_its_trails_also_through_a_packer() {
    let mut effect = Effect::new();
    let builder = System::<Parts![Pos, Vel, Id, Owner], Gpu>::builder(1).on_birth(set::<Vel>(Vec3::X * 3.0));
    let key = effect.add_drawn(builder.on_update(Advance).build_on(&ROOMY.gpu).unwrap(), Material::opaque());
    effect[key].add_emitter(Emitter::new(Pulse::new(1))).unwrap();
    effect.add_trails(key, Trails::new(1.0, Material::opaque()));
    let mut pool = EffectPool::new(&effect, 2).unwrap();
    let [_, lower] = [2.0, -2.0].map(|y| pool.play(Vec3::Y * y).unwrap());
    pool.play_mut(lower).set_visible(false);
    (0..10).for_each(|_| pool.step(0.1).unwrap());

    let mut packer = Packer::new(&ROOMY.device, motes::wgpu::CompareFunction::LessEqual);
    packer.preload(pool.draws()).unwrap();
    for is_visible in [false, true, false] {
        pool.play_mut(lower).set_visible(is_visible);
        let packed = ROOMY.frame(|encoder| packer.pack(encoder, &front().view([64; 2]), pool.draws())).unwrap();
        for draw in packed.draws() {
            let [picture] = pictures(&ROOMY, [front()], draw).unwrap();
            let (top, bottom) = picture.split_at(picture.len() / 2);
            let [top, bottom] = [top, bottom].map(|half| half.iter().filter(|&&channel| channel > 0).count());
            assert!(top > 100 && bottom == if is_visible { top } else { 0 }, "{top} and {bottom} are lit");
        }
    }
    pool.wait().unwrap();
    let bounds = pool.draws().last().unwrap().bounds().unwrap();
    assert!(bounds.min.midpoint(bounds.max).abs_diff_eq(Vec3::X * 3.0, 1e-3), "{bounds:?}");
}
