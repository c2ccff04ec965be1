//! Each system has only the parts that its pieces need.

use crate::support::*;

fn bytes(fields: &str) -> usize {
    run(&load(ron("", fields)), 0, 0.0).bytes_per_particle(0)
}

#[test]
fn a_piece_adds_only_its_own_parts() {
    // A position, a life, a colour, a size and an id.
    assert_eq!(bytes("update: []"), 44);
    assert_eq!(bytes("update: [gravity((0, -1)), advance]"), 44 + 12);
    assert_eq!(bytes("birth: [spin(1)], update: [advance, spin]"), 56 + 8);
    assert_eq!(bytes("update: [advance, color_to_end]"), 56 + 32);
}

#[test]
fn a_particle_past_the_limit_is_refused() {
    let parts = ["velocity", "acceleration", "color", "scale", "angular_velocity", "size", "mass", "fade", "spin"];
    let update = parts.map(|part| format!("{part}_to_end")).join(", ");
    assert_says(refusal(ron("", &format!("update: [{update}]"))), "256");
}
