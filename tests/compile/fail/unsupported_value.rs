use motes::prelude::*;

#[derive(Part)]
struct Heat(f64);

fn main() {}
