//! Limiting the births of a step to what a pool could hold.

use super::birth_run::BirthRun;

/// Numbers the births of `runs`, and removes those that cannot fit. Returns how many it removed.
///
/// The first `bursts` runs are the game's own bursts, and the rest come from emitters.
pub(super) fn admit(runs: &mut Vec<BirthRun>, bursts: usize, capacity: u32) -> u64 {
    let wanted = total(runs, |run| run.count);
    if wanted > u64::from(capacity) {
        keep_newest(&mut runs[bursts..], capacity);
    }
    // A step spawns both before and after its deaths, so twice the capacity may find room.
    let mut admitted = 0;
    runs.retain_mut(|run| {
        run.first = admitted;
        run.count = run.count.min(2 * capacity - admitted);
        admitted += run.count;
        run.count > 0
    });
    wanted - u64::from(admitted)
}

fn total(runs: &[BirthRun], count: impl Fn(&BirthRun) -> u32) -> u64 {
    runs.iter().map(|run| u64::from(count(run))).sum()
}

/// After a long step, the oldest newborns are already dead.
/// So every emitter keeps only its births up to one age: the lowest age that still fills the pool.
fn keep_newest(runs: &mut [BirthRun], capacity: u32) {
    let up_to = |run: &BirthRun, age: f32| {
        let older = if run.interval > 0.0 { ((age - run.lived) / run.interval) as u32 } else { u32::MAX };
        if age < run.lived { 0 } else { run.count.min(older.saturating_add(1)) }
    };
    // Positive floats are in the order of their bits, so this binary search ends in 31 rounds.
    let (mut low, mut high) = (0, f32::INFINITY.to_bits());
    while low < high {
        let middle = low.midpoint(high);
        if total(runs, |run| up_to(run, f32::from_bits(middle))) >= u64::from(capacity) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    runs.iter_mut().for_each(|run| run.count = up_to(run, f32::from_bits(high)));
}
