//! Finding the emitters that have work to do in a step.
//!
//! With many emitters, most only add to their fraction of a birth, and the processor cannot predict which do more.
//! So a first pass lists those without a branch. The `targets` benchmark shows the gain.

use super::State;
use super::emission::{Emission, Flow};
use super::index_set::IndexSet;
use super::live_emitter::LiveEmitter;

/// How many emitters are listed together. They stay in the L1 cache until their work is done.
const CHUNK: usize = IndexSet::MAX_GAP;

/// Most systems have no more emitters than this.
const FEW: usize = 4;

#[derive(Clone, Copy, Default)]
pub(super) struct Task {
    /// The index of the emitter in its chunk.
    pub index: u32,
    /// How many steady spans the first pass has played since the task before.
    pub spans_before: u32,
    /// What is left of a step that the first pass has taken. With `None`, the emitter needs its whole step.
    pub flow: Option<Flow>,
}

pub(super) struct Tasks<'a> {
    /// It has room for a task of each emitter in a chunk.
    list: &'a mut [Task],
    len: usize,
    /// The steady spans after the last task.
    spans: u32,
}

/// Memory for a list of tasks. Only as much is cleared as a system needs, which counts in a small system's step.
#[derive(Default)]
pub(super) struct TaskMemory {
    few: [Task; FEW],
    many: Option<[Task; CHUNK]>,
}

impl<'a> Tasks<'a> {
    #[inline]
    pub fn new(memory: &'a mut TaskMemory, emitters: usize) -> Self {
        let list: &mut [Task] =
            if emitters <= FEW { &mut memory.few } else { memory.many.insert([Task::default(); CHUNK]) };
        Self { list, len: 0, spans: 0 }
    }

    /// Replaces the list with the tasks of up to [`CHUNK`] emitters. Returns whether any of those is draining.
    ///
    /// `serial` is that of the step.
    #[inline(never)]
    pub fn find(&mut self, emitters: &mut [LiveEmitter], emission: &Emission<'_>, serial: u64) -> bool {
        let Emission { throttle, revives, .. } = *emission;
        let dt = f64::from(emission.step.dt);
        let (mut len, mut spans, mut draining) = (0, self.spans, false);
        for (index, emitter) in (0..).zip(emitters) {
            let is_at_rest = emitter.is_at_rest();
            let flow = if is_at_rest && !revives { emitter.try_flow_steadily(dt, throttle) } else { None };
            let has_work = if flow.is_some() {
                emitter.last_played = serial;
                spans += 1;
                emitter.has_whole_birth()
            } else {
                draining |= emitter.state == State::Draining;
                !is_at_rest | (emitter.state == State::Playing)
            };
            self.list[len] = Task { index, spans_before: spans, flow };
            len += usize::from(has_work);
            spans *= u32::from(!has_work);
        }
        (self.len, self.spans) = (len, spans);
        draining
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &Task> {
        self.list[..self.len].iter()
    }
}
