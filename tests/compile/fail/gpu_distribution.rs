use motes::prelude::*;

fn main() {
    let _ = System::<Parts![Size], Gpu>::builder(1).on_birth(set_from::<Size>(motes::rand_distr::Exp1));
}
