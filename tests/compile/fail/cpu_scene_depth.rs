use motes::affect::SceneDepth;
use motes::prelude::*;

fn main() {
    let _ = System::<Parts![Pos, Vel]>::builder(1).on_update(Collide::new(SceneDepth::new(0.5)));
}
