use motes::prelude::*;

fn main() {
    let _ = System::<Parts![Pos]>::builder(1).on_update(each(|p, tick| p.get_mut::<Pos>().y += tick.dt()));
}
