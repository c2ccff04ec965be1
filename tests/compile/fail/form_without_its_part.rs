use motes::prelude::*;

fn main() {
    let _ = Material::<Parts![Pos]>::additive().stretched(0.1);
}
