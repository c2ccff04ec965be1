use motes::piece::{Argument, Piece};

#[derive(Piece)]
enum Choice {}

#[derive(Piece)]
struct Limits(f32, f32);

#[derive(Piece)]
struct Lift(#[param(nonnegative)] f32);

#[derive(Argument)]
struct Unnamed(f32);

#[derive(Argument)]
enum Zone {
    Ring(f32, f32),
}

fn main() {}
