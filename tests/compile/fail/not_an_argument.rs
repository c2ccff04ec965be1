use motes::piece::Piece;

#[derive(Piece)]
#[piece(not_affector)]
struct Count(i64);

fn main() {
    Count::description();
}
