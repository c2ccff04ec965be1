use motes::prelude::*;

#[derive(Particle)]
struct Spark {
    pos: Pos,
    vel: Vel,
}

fn main() {
    let _ = System::<Parts![Pos, Vel]>::builder(1).build().unwrap().push(parts![Pos(Vec3::X)]);
    let _ = System::<Spark>::builder(1).build().unwrap().push(parts![Pos(Vec3::X)]);
}
