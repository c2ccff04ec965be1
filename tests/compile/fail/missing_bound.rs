use motes::prelude::*;

#[affector]
fn brake<P: Has<Pos>, L: Lanes>(p: &mut Batch<P, L>) {
    p.set::<Vel>(Vec3::ZERO);
}

fn main() {}
