use motes::prelude::*;

#[derive(Particle)]
struct Beam {
    from: Pos,
    to: Pos,
}

fn main() {}
