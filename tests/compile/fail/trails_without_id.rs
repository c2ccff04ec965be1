use motes::prelude::*;

fn main() {
    let _ = Trails::<Parts![Pos]>::new(1.0, Material::additive());
}
