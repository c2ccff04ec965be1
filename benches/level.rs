//! What sleepers and fields cost, as ratios of wall time from interleaved runs. Name a row to run only that one.

mod race;

use motes::EffectPool;
use motes::affect::{DistanceField, HeightField, Solid};
use motes::grid::Grid;
use motes::prelude::*;
use motes::render::{Renderer, Target, View};
use motes::scaling::{Scaler, Scaling};
use motes::wgpu;
use race::{race, wanted};
use std::hint::black_box;

const DT: f32 = 1.0 / 60.0;
const AWAKE: usize = 100;
const LIVE: usize = 100_000;

fn main() {
    for (sleepers, draws) in [(1900, true), (20_000, true), (1900, false), (20_000, false)] {
        let row = format!("{} of {AWAKE} torches beside {sleepers} asleep", if draws { "a frame" } else { "a step" });
        if wanted(&row) {
            race(&row, torches(Some(sleepers), draws), torches(None, draws));
        }
    }
    let hills = |at: Vec2| 0.5 * (0.7 * at.x).sin() + 0.5 * (0.5 * at.y).cos();
    for scene in [Scene::Rain, Scene::Sparks, Scene::Resting, Scene::Sliding] {
        fields("hills", scene, hills, |at| (at.y - hills(vec2(at.x, at.z))) / 1.1);
    }
    // One wall stands in each square of 4 m.
    let beside_wall = |at: Vec2| ((at.rem_euclid(Vec2::splat(4.0)) - 2.0).abs() - vec2(0.3, 1.2)).max_element();
    let height = |at: Vec2| if beside_wall(at) < 0.0 { 1.2 } else { 0.0 };
    fields("walls", Scene::Sparks, height, |at| beside_wall(vec2(at.x, at.z)).max(at.y - 1.2).min(at.y));
}

/// Times a scene over the same ground as each kind of field, against a plane.
fn fields(ground: &str, scene: Scene, height_at: impl Fn(Vec2) -> f32, distance_at: impl Fn(Vec3) -> f32) {
    let row = format!("{scene:?} on a height field of {ground}, against a plane");
    if wanted(&row) {
        let heights = HeightField::from_fn([256; 2], Vec2::splat(-16.0)..Vec2::splat(16.0), height_at).unwrap();
        race(&row, colliding(scene, heights), colliding(scene, Plane::GROUND));
    }
    let row = format!("{scene:?} on a distance field of {ground}, against a plane");
    if wanted(&row) {
        let grid = Grid::from_fn([128, 32, 128], vec3(-16.0, -2.0, -16.0)..vec3(16.0, 6.0, 16.0), distance_at).unwrap();
        race(&row, colliding(scene, DistanceField::new(grid)), colliding(scene, Plane::GROUND));
    }
}

/// Flames, smoke and sparks, with 150 particles in all.
fn torch() -> Effect {
    let mut torch = Effect::new();
    for (life, gravity, material) in
        [(0.5, 2.0, Material::additive()), (2.0, 0.5, Material::alpha()), (1.0, -3.0, Material::additive())]
    {
        let mut system = System::<Parts![Pos, Vel, Life, Color, Size, Owner]>::builder(80)
            .on_birth((Disc::new(0.1), Spray::new(Vec3::Y, 0.4, 0.5..1.0), Lifetime::new(0.5 * life..1.5 * life)))
            .on_update((
                (Gravity(Vec3::Y * gravity), Drag(0.5), Advance),
                over_life::<Color>([vec4(4.0, 2.0, 0.5, 1.0), Vec4::ZERO]),
                over_life::<Size>([0.1, 0.4]),
            ))
            .build()
            .unwrap();
        system.add_emitter(Emitter::new(Rate(50.0 / life)).random_phase()).unwrap();
        torch.add_drawn(system, material);
    }
    torch
}

/// One frame. With `None` there is no scaling at all. The sleepers are behind the camera, in a square of 4 m cells.
fn torches(sleepers: Option<usize>, draws: bool) -> impl FnMut() -> usize {
    let mut torch = torch();
    torch.set_scaling(sleepers.map(|_| Scaling::new(2.0).max_distance(100.0))).unwrap();
    let count = AWAKE + sleepers.unwrap_or(0);
    let mut pool = EffectPool::new(&torch, count).unwrap();
    let side = count.isqrt();
    for index in 0..count {
        // The ones that are awake are spread through the pool.
        let (rank, is_awake) = (index / (count / AWAKE), index % (count / AWAKE) == 0);
        let in_view = vec3((rank % 10) as f32 * 2.0 - 9.0, 0.0, -30.0 - (rank / 10) as f32 * 4.0);
        let behind = vec3((index % side) as f32 - side as f32 / 2.0, 0.0, 2.0 + (index / side) as f32) * 4.0;
        pool.play(if is_awake { in_view } else { behind }).unwrap();
    }
    let view = Camera::look_at(Vec3::Y, vec3(0.0, 1.0, -1.0)).view([1920, 1080]);
    let mut prepare = draws.then(|| preparer(view.clone()));
    let mut scaler = Scaler::new();
    let mut frame = move || {
        if sleepers.is_some() {
            assert_eq!(scaler.update(&[(&view).into()], &mut [&mut pool]).unwrap().awake, AWAKE);
        }
        pool.step(DT).unwrap();
        prepare.iter_mut().for_each(|prepare| prepare(&pool));
        AWAKE
    };
    (0..240).for_each(|_| _ = frame());
    frame
}

/// Packs and sorts a pool, and submits its upload. Nothing is drawn.
fn preparer(view: View) -> impl FnMut(&EffectPool) {
    let offscreen = Offscreen::new(1, 1).unwrap();
    let (device, queue) = (offscreen.device().clone(), offscreen.queue().clone());
    let mut renderer = Renderer::new(&device, &queue, Target::new(wgpu::TextureFormat::Rgba8Unorm));
    move |pool| {
        let mut encoder = device.create_command_encoder(&Default::default());
        renderer.prepare(&mut encoder, &view, pool.draws()).unwrap();
        queue.submit([encoder.finish()]);
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    }
}

#[derive(Clone, Copy, Debug)]
enum Scene {
    /// Each falls 12 m and dies on the ground.
    Rain,
    /// Each is thrown up, and bounces about twice.
    Sparks,
    /// Nearly all lie on the ground.
    Resting,
    /// Nearly all slide over the ground, with no friction.
    Sliding,
}

fn colliding(scene: Scene, ground: impl Solid) -> impl FnMut() -> usize {
    let (height, speed, life, collider) = match scene {
        Scene::Rain => (12.0, -8.0..-7.0, 1.0, Collide::new(ground).fatal()),
        Scene::Sparks => (1.5, 4.0..7.0, 2.5, Collide::new(ground).friction(0.2)),
        Scene::Resting => (1.1, -1.0..0.0, 4.0, Collide::new(ground).bounce(0.0).friction(0.5)),
        Scene::Sliding => (1.1, -1.0..0.0, 4.0, Collide::new(ground).bounce(0.0)),
    };
    let velocity = set::<Vel>(vec3(-1.0, speed.start, -1.0)..vec3(1.0, speed.end, 1.0));
    let mut system = System::<Parts![Pos, Vel, Life]>::builder(2 * LIVE)
        .on_birth((Cuboid::new(vec3(24.0, 0.0, 24.0)), velocity, Lifetime::new(life * 1.05)))
        .on_update((Gravity::EARTH, Advance, collider))
        .build()
        .unwrap();
    system.add_emitter(Emitter::new(Rate(LIVE as f32 / life)).at(Vec3::Y * height)).unwrap();
    let mut step = move || {
        system.step(DT).unwrap();
        black_box(system.bounds());
        system.len()
    };
    (0..900).for_each(|_| _ = step());
    step
}
