//! The speed targets, as ratios of wall time from interleaved runs. Name a row to run only that one.

#[path = "../../examples/throughput/fountain.rs"]
mod fountain;
mod heavy;
mod pool;
#[path = "../race/mod.rs"]
mod race;
mod trails;

use fountain::{DT, Drop, WARM_UP_STEPS, birth, fountain, spout, without_birth};
use motes::prelude::*;
use race::{race, wanted};
use std::hint::black_box;
use std::sync::Arc;

const LIVE: usize = 100_000;

type Packed = Drop<Color8>;
type Race = fn(&str);

fn main() {
    let rows: [(&str, Race); 18] = [
        ("threads, fountain of 500,000", fountain_on_two_threads),
        ("threads, heavy update", heavy_on_two_threads),
        ("heavy update against scalar glam", heavy::against_scalar),
        ("2,000 emitters against one", |row| many_emitters::<Packed>(row)),
        ("2,000 emitters against one, with owners", |row| many_emitters::<Parts![Pos, Vel, Life, Color8, Owner]>(row)),
        ("a pool of 200 against one effect", |row| pool::against_one_effect(row, pool::Plays::Still)),
        ("a pool of 200, each turned", |row| pool::against_one_effect(row, pool::Plays::Turned)),
        ("a pool of 200, with a link", |row| pool::against_one_effect(row, pool::Plays::Linked)),
        ("a pool of 200, all moving", |row| pool::against_one_effect(row, pool::Plays::Moving)),
        ("six untouched columns", |row| six_more_columns(row, ())),
        ("six columns set at birth", |row| six_more_columns(row, (set::<Home>(Vec3::X), set::<Goal>(Vec3::Y)))),
        ("plain Rust, inlined, against a Vec of structs", |row| plain_rust(row, drift)),
        ("plain Rust, opaque, against a Vec of structs", |row| {
            plain_rust(row, |p, dt| black_box(drift as Drift)(p, dt))
        }),
        ("ten million against one million", ten_million),
        ("float colour against packed", float_colour),
        ("1,000 systems of 100 against one", many_systems),
        ("tuning beside a table of 128³, against one of 8", tuning),
        ("recording trails against their step", trails::against_step),
    ];
    rows.into_iter().filter(|(row, _)| wanted(row)).for_each(|(row, run)| run(row));
}

/// Warms a system up, and returns its step.
fn stepping<P: Particle>(mut system: System<P>) -> impl FnMut() -> usize + Send {
    (0..WARM_UP_STEPS).for_each(|_| system.step(DT).unwrap());
    move || {
        system.step(DT).unwrap();
        black_box(system.bounds());
        system.len()
    }
}

fn flowing<P: Particle>(system: Result<System<P>, motes::Error>, live: usize) -> impl FnMut() -> usize + Send {
    let mut system = system.unwrap();
    system.add_emitter(spout(live)).unwrap();
    stepping(system)
}

fn packed(live: usize) -> impl FnMut() -> usize + Send {
    flowing(fountain::<Packed, Color8, Cpu>(live).build(), live)
}

fn on_two_threads(race: impl FnOnce() + Send) {
    rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap().install(race);
}

fn fountain_on_two_threads(row: &str) {
    let live = 500_000;
    on_two_threads(|| race(row, flowing(fountain::<Packed, Color8, Cpu>(live).parallel().build(), live), packed(live)));
}

fn heavy_on_two_threads(row: &str) {
    let (two, one) = (heavy::builder(LIVE).parallel().build(), heavy::builder(LIVE).build());
    on_two_threads(|| race(row, flowing(two, LIVE), flowing(one, LIVE)));
}

fn many_emitters<P: Has<Pos> + Has<Vel> + Has<Life> + Has<Color8>>(row: &str) {
    let mut many = fountain::<P, Color8, Cpu>(LIVE).build().unwrap();
    for index in 0..2000 {
        // Torches are not all lit in the same frame.
        let torch = spout(LIVE / 2000).at(Vec3::X * index as f32).delay(index as f32 * 0.618 % 0.04);
        many.add_emitter(torch).unwrap();
    }
    race(row, stepping(many), flowing(fountain::<P, Color8, Cpu>(LIVE).build(), LIVE));
}

fn many_systems(row: &str) {
    let system = |index: usize| {
        let mut system = fountain::<Packed, Color8, Cpu>(LIVE / 1000).seed(index as u64).build().unwrap();
        system.add_emitter(spout(LIVE / 1000).delay(index as f32 * 0.618 % 0.04)).unwrap();
        stepping(system)
    };
    let mut systems = Vec::from_iter((0..1000).map(system));
    race(row, || systems.iter_mut().map(|step| step()).sum(), packed(LIVE));
}

#[affector]
fn lift<P: Has<Pos> + Has<Vel>, L: Lanes>(p: &mut Batch<P, L>, table: &Arc<[f32]>, strength: f32) {
    let rise = p.random_bits().lookup_shared(table) * strength * p.dt();
    p.get_mut::<Vel>().y += rise;
}

fn tuning(row: &str) {
    let tune = |side: usize| {
        let builder = System::<Packed>::builder(100).on_update(lift(vec![1.0; side.pow(3)].into(), 1.0));
        let mut system = builder.build().unwrap();
        move || system.tune(|lift: &mut Lift| lift.strength += 1.0).map(|()| 1).unwrap()
    };
    race(row, tune(128), tune(2));
}

#[derive(Part)]
struct Home(Vec3);
#[derive(Part)]
struct Goal(Vec3);

type Wide = Parts![Pos, Vel, Life, Color8, Home, Goal];

fn six_more_columns(row: &str, more_at_birth: impl Affector<Wide>) {
    let wide = without_birth::<Wide, Color8, Cpu>(LIVE).on_birth((birth(), more_at_birth));
    race(row, flowing(wide.build(), LIVE), packed(LIVE));
}

fn ten_million(row: &str) {
    race(row, packed(10_000_000), packed(1_000_000));
}

fn float_colour(row: &str) {
    race(row, flowing(fountain::<Drop<Color>, Color, Cpu>(LIVE).build(), LIVE), packed(LIVE));
}

#[derive(Particle, Clone, Copy)]
struct Ball {
    pos: Pos,
    vel: Vel,
    color: Color,
    size: Size,
}

type Drift = fn(&mut Ball, f32);

#[inline]
fn drift(ball: &mut Ball, dt: f32) {
    ball.vel.0.y -= 9.81 * dt;
    ball.pos.0 += ball.vel.0 * dt;
    if ball.pos.0.y < 0.0 {
        ball.vel.0.y = ball.vel.0.y.abs();
    }
}

/// Only the system also finds its bounds and its dead.
fn plain_rust(row: &str, update: impl Fn(&mut Ball, f32) + Copy + Send + Sync + 'static) {
    let mut system = System::<Ball>::builder(LIVE)
        .on_birth(Spray::new(Vec3::Y, 0.5, 5.0..10.0))
        .on_update(each(move |ball, tick: &mut Tick| update(ball, tick.dt())))
        .build()
        .unwrap();
    system.burst(Burst::new(LIVE as u32)).unwrap();
    system.prewarm(3.0).unwrap();
    let mut balls: Vec<_> = system.iter().collect();
    race(row, stepping(system), || {
        let dt = black_box(DT);
        balls.iter_mut().for_each(|ball| update(ball, dt));
        black_box(&mut balls).len()
    });
}
