//! Hashes of the particles of some seeded runs, which show when a result changes by even one bit.
//!
//! `expected.txt` holds them, and `scripts/check-bits` compares them on other platforms. Change a line only in a commit
//! that says which wrong result it corrects, or which rounding it changes. This program prints the new file.

mod files;
mod hash;
mod systems;

use motes::__private::Isa;
use std::process::ExitCode;

const EXPECTED: &str = include_str!("expected.txt");

fn lines(isa: Isa) -> Vec<String> {
    let runs = systems::runs(isa).into_iter().chain(files::runs(isa));
    runs.map(|(name, hash)| format!("{name}: {hash}")).collect()
}

/// WebAssembly cannot print. So the exit code is the number of the first line that differs, or 0 if none does.
fn main() -> ExitCode {
    let by_isa = Vec::from_iter(Isa::available().into_iter().map(lines));
    println!("{}", by_isa[0].join("\n"));
    eprintln!("Ran with {:?}", Isa::available());
    let expected = Vec::from_iter(EXPECTED.lines());
    let differs =
        |line: usize| by_isa.iter().any(|found| found.get(line).map(String::as_str) != expected.get(line).copied());
    let first = (0..expected.len().max(by_isa[0].len())).find(|&line| differs(line));
    ExitCode::from(first.map_or(0, |line| line as u8 + 1))
}

#[test]
fn the_particles_are_the_recorded_ones_with_each_instruction_set() {
    for isa in Isa::available() {
        let found = lines(isa);
        let changed = Vec::from_iter(found.iter().filter(|line| !EXPECTED.lines().any(|old| old == *line)));
        assert!(changed.is_empty(), "these runs have changed with {isa:?}: {changed:#?}");
        assert_eq!(found.len(), EXPECTED.lines().count(), "a recorded run is missing");
    }
}
