use motes::prelude::*;

#[derive(Part)]
enum Team {
    Red,
}

#[derive(Particle)]
enum Debris {
    Spark(Pos),
}

fn main() {}
