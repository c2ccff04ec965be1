use motes::prelude::*;

#[derive(Part)]
struct Range(f32, f32);

#[derive(Part)]
struct Any<T>(T);

#[derive(Part)]
#[part(start = 1.0)]
struct Heat(f32);

#[derive(Part)]
#[part(pose = rotation)]
struct Lean(f32);

#[derive(Part)]
#[part(pose = vector)]
struct Speed(f32);

#[derive(Particle)]
struct Ember(#[particle(inline)] Parts![Pos]);

fn main() {}
