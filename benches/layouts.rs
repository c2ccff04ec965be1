//! Compares layouts on one workload, each beside a `Vec` of structs and a list of boxed affectors.
//!
//! To time a layout of your own, add a line to `layouts`. The work uses each part that it knows, if it is there.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use motes::prelude::*;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use std::hint::black_box;

fn layouts(criterion: &mut Criterion) {
    compare::<Parts![Pos, Vel, Life]>(criterion, "minimal");
    compare::<Parts![Pos, Vel, Color, Fade, Life]>(criterion, "classic");
    compare::<Parts![Pos, Vel, Color, Fade, Life, Size, Rotation, Spin, Mass, Acc, Frame, Id]>(criterion, "twelve");
}

const LIVE: usize = 100_000;
const DT: f32 = 1.0 / 60.0;
const GRAVITY: Vec3 = vec3(0.0, -9.81, 0.0);

trait Layout: Has<Pos> + Has<Vel> + Has<Life> {}
impl<P: Has<Pos> + Has<Vel> + Has<Life>> Layout for P {}

/// Fades and spins whatever can.
#[affector]
fn decorate<P: Particle, L: Lanes>(p: &mut Batch<P, L>) {
    if let (Some(color), Some(fade)) = (p.try_get::<Color>(), p.try_get::<Fade>()) {
        p.try_set::<Color>(Float4 { w: color.w - fade * p.dt(), ..color });
    }
    if let (Some(rotation), Some(spin)) = (p.try_get::<Rotation>(), p.try_get::<Spin>()) {
        p.try_set::<Rotation>(rotation + spin * p.dt());
    }
}

fn fall(p: &mut impl Layout, dt: f32) {
    *p.get_mut::<Vel>() += GRAVITY * dt;
}

fn advance(p: &mut impl Layout, dt: f32) {
    p.set::<Pos>(p.get::<Pos>() + p.get::<Vel>() * dt);
}

fn decorate_one(p: &mut impl Layout, dt: f32) {
    if let (Some(fade), Some(color)) = (p.try_get::<Fade>(), p.try_get_mut::<Color>()) {
        color.w -= fade * dt;
    }
    if let (Some(spin), Some(rotation)) = (p.try_get::<Spin>(), p.try_get_mut::<Rotation>()) {
        *rotation += spin * dt;
    }
}

/// A step over a `Vec` of structs, with the same births, deaths and bounds as a system's.
fn structs<P: Layout>(update: impl Fn(&mut P, f32)) -> impl FnMut() {
    let (mut all, mut random) = (Vec::<P>::with_capacity(LIVE * 2), SmallRng::seed_from_u64(1));
    move || {
        all.extend((0..(LIVE as f32 / 2.0 * DT) as usize).map(|_| {
            let mut newborn = P::from_defaults();
            newborn.set::<Vel>(Vec3::from_array(random.random()) * 5.0);
            newborn.set::<Life>(Life::new(random.random_range(1.0..3.0)));
            newborn
        }));
        let (dt, mut index, mut low, mut high) = (black_box(DT), 0, Vec3::MAX, Vec3::MIN);
        while let Some(p) = all.get_mut(index) {
            p.get_mut::<Life>().age += dt;
            update(p, dt);
            if p.get::<Life>().age < p.get::<Life>().lifetime {
                (low, high) = (low.min(p.get::<Pos>()), high.max(p.get::<Pos>()));
                index += 1;
            } else {
                all.swap_remove(index);
            }
        }
        black_box((low, high, &mut all));
    }
}

fn compare<P: Layout>(criterion: &mut Criterion, name: &str) {
    let mut system = System::<P>::builder(LIVE * 2)
        .on_birth((set::<Vel>(Vec3::ZERO..Vec3::splat(5.0)), Lifetime::new(1.0..3.0)))
        .on_update((Gravity(GRAVITY), Advance, decorate()))
        .build()
        .unwrap();
    system.add_emitter(Emitter::new(Rate(LIVE as f32 / 2.0))).unwrap();

    type Boxed<P> = Box<dyn Fn(&mut P, f32)>;
    let boxed: Vec<Boxed<P>> = black_box(vec![Box::new(fall), Box::new(advance), Box::new(decorate_one)]);
    let inlined = |p: &mut P, dt| {
        fall(p, dt);
        advance(p, dt);
        decorate_one(p, dt);
    };
    let contenders: [(&str, &mut dyn FnMut()); 3] = [
        ("motes", &mut || system.step(DT).unwrap()),
        ("vec of structs", &mut structs(inlined)),
        ("boxed affectors", &mut structs(|p, dt| boxed.iter().for_each(|affector| affector(p, dt)))),
    ];

    let mut group = criterion.benchmark_group(format!("{name}, {} bytes", P::BYTES));
    group.throughput(Throughput::Elements(LIVE as u64));
    for (contender, step) in contenders {
        (0..200).for_each(|_| step());
        group.bench_function(contender, |bencher| bencher.iter(&mut *step));
    }
}

criterion_group!(benches, layouts);
criterion_main!(benches);
