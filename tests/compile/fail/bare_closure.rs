use motes::prelude::*;

fn main() {
    let _ = System::<Parts![Pos]>::builder(1).on_update(|_: &mut Parts![Pos], _: &mut Tick| {});
}
