//! Pieces that share a loop give the particles that they give in loops of their own.

use crate::support::*;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// Every piece that can share a loop, and some that cannot but use the same parts.
const PIECES: [&str; 20] = [
    "gravity((0, -3))",
    "gravity((1, -3))",
    "wind(velocity: (2, 0), drag: 0.7)",
    "drag(0.4)",
    "advance",
    "advance",
    "spin",
    "rotation_over_life([0, 90])",
    "size_over_life([0.5, 3])",
    "size_over_life([0, 4, 1])",
    "size_factor_over_life([1, 2])",
    "size_to_end",
    "color_over_life([(1, 1, 1, 1), (0, 0.5, 1, 0)])",
    "color_factor_over_life([(1, 1, 1, 1), (0, 0.5, 1, 0), (1, 0, 0, 1)])",
    "color_to_end",
    "mass_over_life([1, 3])",
    "scale_over_life([(1, 1, 1), (2, 5, 1)])",
    "size_over_speed([(0, 1), (5, 2)])",
    "kill_inside([sphere(center: (0, 1), radius: 0.3)])",
    "collide(solids: [plane()])",
];

fn outcome(birth: &str, update: impl Iterator<Item = String>, more: &str) -> (Vec<Seen>, Option<motes::Bounds>) {
    let birth = format!("birth: [spray(angle: 40, speed: (1, 4)), lifetime((0.4, 0.8)), spin((0, 90)), {birth}]");
    let update = Vec::from_iter(update).join(", ");
    let system = format!("capacity: 4000, emitters: [(rate: 5000)], {birth}, update: [{update}], {more}");
    let mut effect = run(&load(ron("", &system)), 12, 0.07);
    (effect.particles(0).unwrap(), effect.bounds())
}

#[test]
fn any_order_of_pieces_gives_the_particles_and_bounds_of_separate_loops() {
    let mut random = StdRng::seed_from_u64(1);
    for _ in 0..400 {
        let pieces = Vec::from_iter((0..random.random_range(1..6)).map(|_| *PIECES.choose(&mut random).unwrap()));
        let birth = ["", "size((2, 3))"].choose(&mut random).unwrap();
        let more = ["", "", "fixed_step: 0.05"].choose(&mut random).unwrap();
        let together = outcome(birth, pieces.iter().map(|piece| piece.to_string()), more);
        // A piece in a switch always has its own loop.
        let apart = outcome(birth, pieces.iter().map(|piece| format!("switch(on: true, piece: {piece})")), more);
        assert!(together.0.len() > 1024, "{pieces:?} should fill a tile");
        assert!(together == apart, "{pieces:?} differ, with {birth:?} and {more:?}");
    }
}
