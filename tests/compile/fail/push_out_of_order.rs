use motes::prelude::*;

fn main() {
    let mut sparks = System::<Parts![Pos, Vel]>::builder(1).build().unwrap();
    let _ = sparks.push(parts![Vel(Vec3::Y), Pos(Vec3::X)]);
}
