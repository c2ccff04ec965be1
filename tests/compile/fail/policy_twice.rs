use motes::prelude::*;

fn main() {
    let _ = System::<Parts![Pos, Vel]>::builder(1).on_update(Gravity::EARTH).on_update(Advance);
}
