use motes::prelude::*;

fn main() {
    let mut system = System::<Parts![Pos]>::builder(1).build().unwrap();
    let _ = system.add_local_emitter(Emitter::new(Rate(1.0)));
}
