//! The working memory of a step. It belongs to the thread, so a small system is small.

use super::holes::HoleList;
use crate::cpu::kernel::bounds::LaneBounds;
use crate::cpu::kernel::lane_runs::RunWords;
use crate::cpu::kernel::step_columns::StepColumns;
use crate::layout::column_set::ColumnSet;
use std::cell::Cell;

thread_local! {
    static SPARE: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

pub(crate) struct Scratch {
    pub step_columns: StepColumns,
    pub run_words: RunWords,
    pub bounds: LaneBounds,
    /// The columns that this thread has stored to, as of the last call of `collect_stores`.
    pub stored: ColumnSet,
    pub holes: HoleList,
    /// The row and the `Halted` of each particle that has one. The death pass needs them for its events.
    pub halts: Vec<(usize, f32)>,
    /// Memory for the columns of the death pass.
    pub group_words: Box<[u32]>,
}

impl Scratch {
    /// Takes that of this thread. It is a new one if a step is running here already, as it may be in a ray query.
    pub fn take() -> Box<Self> {
        let mut scratch = SPARE.try_with(Cell::take).ok().flatten().unwrap_or_else(Self::new);
        scratch.bounds = LaneBounds::EMPTY;
        scratch.stored = ColumnSet::default();
        scratch
    }

    pub fn give_back(self: Box<Self>) {
        // It fails only while the thread ends.
        SPARE.try_with(|spare| spare.set(Some(self))).ok();
    }

    #[cold]
    fn new() -> Box<Self> {
        Box::new(Self {
            step_columns: StepColumns::new(),
            run_words: RunWords::default(),
            bounds: LaneBounds::EMPTY,
            stored: ColumnSet::default(),
            holes: [0; _],
            halts: Vec::new(),
            group_words: Box::default(),
        })
    }

    /// Returns the columns that the loops have stored to since the last call, and adds them to `stored`.
    #[inline]
    pub fn collect_stores(&mut self) -> ColumnSet {
        let latest = std::mem::take(&mut self.step_columns.stored);
        self.stored = self.stored.union(latest);
        latest
    }
}
