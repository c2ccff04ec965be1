use motes::piece::Piece;
use motes::prelude::*;

#[derive(Clone, Piece)]
struct Lift;

impl<P: Has<Vel>> Affector<P> for Lift {
    fn apply<L: Lanes>(&self, p: &mut Batch<P, L>) {
        p.set::<Vel>(Vec3::Y);
    }
}

fn main() {}
