//! Leaving emitters out of every step, while they would do nothing but count time.
//!
//! Any change to a dormant emitter reactivates it first, so it acts as if it had been stepped all along.

use super::State;
use super::emitters::Emitters;
use super::live_emitter::LiveEmitter;
use std::ops::Range;

impl Emitters {
    /// The emitters at `indices`, to be changed.
    #[inline]
    pub(super) fn active_mut(&mut self, indices: Range<usize>) -> &mut [LiveEmitter] {
        for (index, emitter) in indices.clone().zip(&mut self.list[indices.clone()]) {
            if self.dormant.remove(index) && emitter.state == State::Playing {
                emitter.clock += self.plan.time - emitter.dormant_since;
            }
        }
        &mut self.list[indices]
    }

    pub fn can_lie_dormant(&self, indices: Range<usize>) -> bool {
        let only_counts_time = |emitter: &LiveEmitter| emitter.density.is_none() && emitter.is_endless();
        self.list[indices].iter().all(|it| it.is_at_rest() && (it.state != State::Playing || only_counts_time(it)))
    }

    /// They must be [able to](Self::can_lie_dormant).
    pub fn make_dormant(&mut self, indices: Range<usize>) {
        let now = self.plan.time;
        self.active_mut(indices.clone()).iter_mut().for_each(|emitter| emitter.dormant_since = now);
        indices.for_each(|index| self.dormant.insert(index));
    }

    /// The next groups from `rest` that are not dormant, which are removed from it. Without groups, each emitter is one.
    #[inline]
    pub fn next_active(&self, rest: &mut Range<usize>) -> Option<Range<usize>> {
        let size = self.groups.size().max(1);
        let gap = self.dormant.take_gap(&mut (rest.start * size..rest.end * size))?;
        rest.start = gap.end.div_ceil(size);
        Some(gap.start / size..rest.start)
    }

    /// Whether any of these emitters is playing, and is past the start of its schedule.
    pub fn has_run(&self, mut indices: Range<usize>) -> bool {
        indices.any(|index| {
            let emitter = &self.list[index];
            let has_waited = self.dormant.contains(index) && self.plan.time > emitter.dormant_since;
            emitter.state == State::Playing && (emitter.clock > 0.0 || has_waited)
        })
    }

    /// Moves the schedules on by `seconds`, with no births.
    pub fn skip_time(&mut self, indices: Range<usize>, seconds: f64) {
        let playing = self.active_mut(indices).iter_mut().filter(|emitter| emitter.state == State::Playing);
        playing.for_each(|emitter| emitter.clock += seconds);
    }
}

impl LiveEmitter {
    fn is_endless(&self) -> bool {
        self.last_birth == f64::INFINITY && (self.emitter.duration.is_none() || self.emitter.loops == f64::INFINITY)
    }
}
