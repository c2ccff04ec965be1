use motes::prelude::*;

fn main() {
    let mut system = System::<Parts![Pos]>::builder(1).build().unwrap();
    let _ = system.burst_with(Burst::new(1), &parts![Size(2.0)]);
}
