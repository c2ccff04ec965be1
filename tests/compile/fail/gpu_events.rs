use motes::prelude::*;

fn main() {
    let _ = System::<Parts![Pos], Gpu>::builder(1).listen([EventKind::Death], 8);
}
