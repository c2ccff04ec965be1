use motes::prelude::*;

struct Ember(Pos);

fn step(_: System<Ember>) {}

fn main() {}
