use motes::piece::Piece;

#[derive(Piece)]
struct Count(i64);

fn main() {
    Count::description();
}
