//! Hashes of the particles of some seeded runs, which show when a result changes by even one bit.
//!
//! `expected.txt` holds them. Change a line only in a commit that says which wrong result it corrects, or which
//! rounding it changes. `UPDATE_HASHES=1 cargo test --all-features --test hashes` rewrites the file.

mod files;
mod hash;
mod systems;

const EXPECTED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/hashes/expected.txt");

#[test]
#[cfg_attr(
    not(all(target_arch = "x86_64", target_os = "linux")),
    ignore = "glam and the maths library round differently on other platforms"
)]
fn the_particles_are_the_recorded_ones() {
    let runs = systems::runs().into_iter().chain(files::runs());
    let found: String = runs.map(|(name, hash)| format!("{name}: {hash}\n")).collect();
    if std::env::var_os("UPDATE_HASHES").is_some() {
        std::fs::write(EXPECTED, &found).unwrap();
    }
    let expected = std::fs::read_to_string(EXPECTED).unwrap();
    let changed: Vec<_> = found.lines().filter(|line| !expected.lines().any(|old| old == *line)).collect();
    assert!(changed.is_empty(), "these runs have changed:\n{}", changed.join("\n"));
    assert_eq!(found.lines().count(), expected.lines().count(), "a recorded run is missing");
}
