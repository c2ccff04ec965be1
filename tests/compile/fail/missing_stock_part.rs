use motes::prelude::*;

#[derive(Particle)]
struct Dust {
    pos: Pos,
}

fn main() {
    let _ = System::<Dust>::builder(1).on_update(Advance).build();
}
