//! Times two things in turn, since only a ratio from one run means much on a shared machine.

use std::time::{Duration, Instant};

const ROUNDS: usize = 31;
const TURN: Duration = Duration::from_millis(20);

/// Whether the command line names this row, or names none.
pub fn wanted(row: &str) -> bool {
    let filters: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    filters.is_empty() || filters.iter().any(|filter| row.contains(filter))
}

/// Prints the median ratio of the time of `ours` to that of `theirs`. Each returns how many particles it handled.
pub fn race(row: &str, mut ours: impl FnMut() -> usize, mut theirs: impl FnMut() -> usize) {
    let rounds: [_; ROUNDS] = std::array::from_fn(|_| (turn(&mut ours), turn(&mut theirs)));
    let median = |mut values: [f64; ROUNDS]| *values.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1;
    let (ours, theirs) = (median(rounds.map(|round| round.0)), median(rounds.map(|round| round.1)));
    let ratio = median(rounds.map(|(ours, theirs)| ours / theirs));
    println!(
        "{row}: {ours:.2} ns against {theirs:.2} ns = {ratio:.2} times the time, {:.2} times as fast",
        1.0 / ratio
    );
}

/// Nanoseconds a particle, after one call to win back the cache from the other side.
fn turn(work: &mut impl FnMut() -> usize) -> f64 {
    work();
    let (start, mut particles) = (Instant::now(), 0);
    while start.elapsed() < TURN {
        particles += work();
    }
    start.elapsed().as_nanos() as f64 / particles as f64
}
