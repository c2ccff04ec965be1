use motes::prelude::*;

fn main() {
    let _ = System::<Parts![Pos, Vel], Gpu>::builder(1).on_update((Advance, Collide::new(Rays)));
}
