//! Cutting a step's births down to what a pool could hold.

use super::run::Run;

/// Numbers the births of `runs`, of which the first `bursts` were asked for by hand. Returns how many it dropped.
pub(super) fn admit(runs: &mut Vec<Run>, bursts: usize, capacity: u32) -> u64 {
    let wanted = total(runs, |run| run.count);
    if wanted > capacity.into() {
        keep_newest(&mut runs[bursts..], capacity);
    }
    // A step admits births before its deaths and after them, so twice the capacity may find room.
    let mut admitted = 0;
    runs.retain_mut(|run| {
        (run.first, run.count) = (admitted, run.count.min(2 * capacity - admitted));
        admitted += run.count;
        run.count > 0
    });
    wanted - u64::from(admitted)
}

/// How often a step looks for room for its births: before its deaths and after them. When the births alone would fill
/// the pool, many may be dead on arrival, and each further round takes the room that those leave.
pub(crate) fn rounds(births: u32, capacity: usize) -> usize {
    if (births as usize) < capacity { 2 } else { 16 }
}

fn total(runs: &[Run], count: impl Fn(&Run) -> u32) -> u64 {
    runs.iter().map(|run| u64::from(count(run))).sum()
}

/// After a long step the oldest births are dead on arrival. So all emitters keep theirs up to one age: the least that
/// still fills the pool.
fn keep_newest(runs: &mut [Run], capacity: u32) {
    let up_to = |run: &Run, age: f32| {
        let older = if run.interval > 0.0 { ((age - run.lived) / run.interval) as u32 } else { u32::MAX };
        if age < run.lived { 0 } else { run.count.min(older.saturating_add(1)) }
    };
    // Positive floats are in the order of their bits, so this bisection ends in 31 rounds.
    let (mut low, mut high) = (0, f32::INFINITY.to_bits());
    while low < high {
        let middle = low.midpoint(high);
        if total(runs, |run| up_to(run, f32::from_bits(middle))) >= capacity.into() {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    runs.iter_mut().for_each(|run| run.count = up_to(run, f32::from_bits(high)));
}
