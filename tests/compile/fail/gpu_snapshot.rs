use motes::prelude::*;

fn save(system: &mut System<Parts![Pos], Gpu>) {
    let _ = system.snapshot();
    let _ = system.push(parts![Pos(Vec3::ZERO)]);
    let _ = system.iter();
}

fn main() {}
