use motes::prelude::*;

#[affector]
fn no_batch(lift: f32) {}

#[affector]
fn returns<P: Has<Pos>, L: Lanes>(p: &mut Batch<P, L>) -> f32 {}

#[affector]
fn counts<P: Has<Pos>, L: Lanes>(p: &mut Batch<P, L>, calls: &mut u32) {}

#[affector]
fn unnamed<P: Has<Pos>, L: Lanes>(p: &mut Batch<P, L>, (low, high): (f32, f32)) {}

fn main() {}
