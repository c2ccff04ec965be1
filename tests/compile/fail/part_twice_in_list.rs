use motes::prelude::*;

fn step(_: System<Parts![Pos, Vel, Pos]>) {}

fn main() {}
