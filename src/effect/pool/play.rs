//! A slot of a pool, and the handle of the play in it.

use std::sync::atomic::{AtomicU64, Ordering};

/// Names one play of an [`EffectPool`](crate::EffectPool). Once that has finished, using its id does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlayId {
    pub(crate) index: usize,
    /// Unique in the process, so that an id is also harmless in another pool, or after a restore.
    generation: u64,
    number: u64,
}

impl PlayId {
    /// How many plays its pool had started before it. A replay gives the same numbers, but never equal ids.
    pub fn number(self) -> u64 {
        self.number
    }

    pub(super) fn new(index: usize, number: u64) -> Self {
        static GENERATIONS: AtomicU64 = AtomicU64::new(0);
        Self { index, generation: GENERATIONS.fetch_add(1, Ordering::Relaxed), number }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slot {
    /// Its latest play, even if that has finished.
    pub id: Option<PlayId>,
    pub is_in_use: bool,
    /// Whether the play has had a playing emitter or a burst. Until then it cannot finish.
    pub has_started: bool,
    /// The seconds that the play has simulated since it was started or restarted, up to `aged_at`.
    pub age: f64,
    /// The time of its pool. It falls behind while the play is dormant.
    pub aged_at: f64,
}
