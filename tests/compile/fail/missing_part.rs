use motes::prelude::*;

#[derive(Part)]
struct Heat(f32);

#[affector]
fn cool<P: Has<Heat>, L: Lanes>(p: &mut Batch<P, L>) {
    p.set::<Heat>(p.get::<Heat>() - p.dt());
}

fn main() {
    let _ = System::<Parts![Pos, Vel]>::builder(1).on_update((Advance, cool()));
}
