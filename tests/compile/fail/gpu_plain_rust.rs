use motes::prelude::*;

fn main() {
    let _ = System::<Parts![Pos], Gpu>::builder(1).on_update(each(|_: &mut Parts![Pos], _: &mut Tick| ()));
}
