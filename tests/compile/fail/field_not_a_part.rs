use motes::prelude::*;

#[derive(Particle)]
struct Ember {
    pos: Pos,
    heat: f32,
}

fn main() {}
