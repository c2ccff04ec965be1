//! The stages of birth on a tile. `sim::birth::spawn` calls them in order.

use super::listener::{EventRow, Listener};
use super::scratch::Scratch;
use super::update::{Loop, Step};
use crate::affect::EventKind;
use crate::cpu::kernel::lane_runs::LaneRuns;
use crate::cpu::row_range::RowRange;
use crate::cpu::sizes::TILE;
use crate::emit::birth_run::BirthRun;
use crate::lanes::ops::WIDTH;
use crate::layout::batch::PolicyState;
use crate::layout::step_values::Dt;
use crate::sim::birth::Newborns;

pub(super) struct NewbornTile<'a, 'l> {
    pub step: &'a Step<'a>,
    pub rows: RowRange<'a>,
    /// The runs, starting with the one that holds the first row.
    pub runs: &'a [BirthRun],
    /// The index of the first row among the births of `runs`.
    pub first_birth: u32,
    pub scratch: &'a mut Scratch,
    pub listener: &'a mut Listener<'l>,
}

impl NewbornTile<'_, '_> {
    /// Gives each row its values for the birth policy to start from: the defaults or a template, and `id(row)`.
    ///
    /// A layout with `Seed` also gets `seed(run, row)` and its `Owner`.
    pub fn initialise(&mut self, id: impl Fn(usize) -> u32, seed: impl Fn(&BirthRun, usize) -> u32) {
        let Step { defaults, plan, layout, .. } = self.step;
        let RowRange { ref mut rows, count, .. } = self.rows;
        for (column, &default) in defaults.iter().enumerate() {
            rows.column(column).as_chunks_mut().0.fill([default; WIDTH]);
        }
        let (first, end) = (self.first_birth, self.first_birth + count as u32);
        let rows_of = |run: &BirthRun| (run.first.max(first) - first) as usize..(run.end().min(end) - first) as usize;
        if plan.has_templates() {
            for run in self.runs.iter().take_while(|run| run.first < end) {
                let template = plan.template_of(run, defaults.len()).unwrap_or(&[]);
                template.iter().enumerate().for_each(|(column, &word)| rows.column(column)[rows_of(run)].fill(word));
            }
        }
        if let Some(seed_column) = layout.seed {
            // Many runs have one birth each. A loop for each run would end at a branch that cannot be predicted.
            let mut index = 0;
            for row in 0..count {
                index += usize::from(self.runs[index].end() <= first + row as u32);
                let run = &self.runs[index];
                rows.set_word(seed_column, row, seed(run, row));
                layout.owner.into_iter().for_each(|column| rows.set_word(column, row, run.owner));
            }
        }
        if let Some(column) = layout.id {
            rows.column(column)[..count].iter_mut().enumerate().for_each(|(row, word)| *word = id(row));
        }
    }
}

impl Newborns for NewbornTile<'_, '_> {
    /// The key of the first row.
    type Key = u32;
    /// One bit for each row, if any is set. Few birth policies kill.
    type Dead = Option<[u8; TILE / WIDTH]>;

    fn run_birth_policy(&mut self, state: PolicyState, key: u32) {
        let Self { step, rows, scratch, .. } = self;
        rows.dead.fill(0);
        scratch.step_columns.prepare_birth_or_death(rows.count);
        step.loops.run(step, Loop::Birth, rows, &mut scratch.step_columns, state, key);
    }

    fn place(&mut self) {
        let Self { step, rows, scratch: Scratch { step_columns, run_words, .. }, listener, .. } = self;
        let place = Loop::Place { runs: LaneRuns::new(self.runs, run_words), first_birth: self.first_birth };
        step.loops.run(step, place, rows, step_columns, PolicyState::default(), 0);
        if listener.wants(EventKind::Birth) {
            for row in 0..rows.count {
                let seconds_ago = step_columns.get::<Dt>(row);
                let birth = EventRow { rows: &rows.rows, step_columns, row, seconds_ago, overshoot: 0.0 };
                (listener.record)(EventKind::Birth.bit(), &birth);
            }
        }
    }

    fn update(&mut self, state: PolicyState, key: u32) {
        self.scratch.step_columns.mark_padding(self.rows.count);
        self.step.update(&mut self.rows, state, key, self.scratch, self.listener);
    }

    fn dead(&self) -> Self::Dead {
        self.rows.dead.iter().any(|&bits| bits != 0).then(|| {
            let mut dead = [0; TILE / WIDTH];
            dead[..self.rows.dead.len()].copy_from_slice(self.rows.dead);
            dead
        })
    }

    fn kill(&mut self, dead: Self::Dead) {
        let Some(dead) = dead else { return };
        self.rows.dead.iter_mut().zip(dead).for_each(|(bits, more)| *bits |= more);
        self.rows.clear_padding_bits();
    }
}
