//! The stages of birth on a tile. `sim::birth::spawn` calls them in order.

use super::scratch::Scratch;
use super::update::Step;
use crate::Particle;
use crate::affect::EventKind;
use crate::cpu::kernel::placement::PlaceJob;
use crate::cpu::row_range::RowRange;
use crate::cpu::sizes::TILE;
use crate::emit::birth_run::BirthRun;
use crate::lanes::ops::WIDTH;
use crate::layout::batch::PolicyState;
use crate::layout::step_values::Dt;
use crate::parts::{Id, Owner, Seed};
use crate::sim::birth::Newborns;
use crate::sim::events::Events;

pub(super) struct NewbornTile<'a, P: Particle> {
    pub step: &'a Step<'a, P>,
    pub rows: RowRange<'a, P>,
    /// The runs, starting with the one that holds the first row.
    pub runs: &'a [BirthRun],
    /// The index of the first row among the births of `runs`.
    pub first_birth: u32,
    pub scratch: &'a mut Scratch,
    pub events: &'a mut Events<P>,
}

impl<P: Particle> NewbornTile<'_, P> {
    /// Gives each row its values for the birth policy to start from: the defaults or a template, and `id(row)`.
    ///
    /// A layout with `Seed` also gets `seed(run, row)` and its `Owner`.
    pub fn initialise(&mut self, id: impl Fn(usize) -> u32, seed: impl Fn(&BirthRun, usize) -> u32) {
        let Step { defaults, plan, .. } = self.step;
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
        if let Some(seed_column) = rows.layout().column_of::<Seed>() {
            let owner_column = rows.layout().column_of::<Owner>();
            // Many runs have one birth each. A loop for each run would end at a branch that cannot be predicted.
            let mut index = 0;
            for row in 0..count {
                index += usize::from(self.runs[index].end() <= first + row as u32);
                let run = &self.runs[index];
                rows.set_word(seed_column, row, seed(run, row));
                owner_column.into_iter().for_each(|column| rows.set_word(column, row, run.owner));
            }
        }
        if let Some(column) = rows.layout().column_of::<Id>() {
            rows.column(column)[..count].iter_mut().enumerate().for_each(|(row, word)| *word = id(row));
        }
    }
}

impl<P: Particle> Newborns for NewbornTile<'_, P> {
    /// The key of the first row.
    type Key = u32;
    /// One bit for each row.
    type Dead = [u8; TILE / WIDTH];

    fn run_birth_policy(&mut self, state: PolicyState, key: u32) {
        let Self { step, rows, scratch, .. } = self;
        rows.dead.fill(0);
        scratch.step_columns.prepare_birth_or_death(rows.count);
        step.policies.birth(step.isa, step.tile(rows, &mut scratch.step_columns, state, key));
    }

    fn place(&mut self) {
        let Self { step, rows, scratch: Scratch { step_columns, .. }, events, .. } = self;
        let tile = step.tile(rows, step_columns, PolicyState::default(), 0);
        step.isa.run(&self.runs, PlaceJob { tile, first_birth: self.first_birth });
        if events.kinds() & EventKind::Birth.bit() != 0 {
            for row in 0..rows.count {
                let lived = step_columns.get::<Dt>(row);
                events.record(EventKind::Birth.bit(), |kind| step.event(kind, rows, step_columns, row, lived));
            }
        }
    }

    fn update(&mut self, state: PolicyState, key: u32) {
        self.scratch.step_columns.mark_padding(self.rows.count);
        self.step.update(&mut self.rows, state, key, self.scratch, self.events);
    }

    fn dead(&self) -> Self::Dead {
        let mut dead = [0; TILE / WIDTH];
        dead[..self.rows.dead.len()].copy_from_slice(self.rows.dead);
        dead
    }

    fn kill(&mut self, dead: Self::Dead) {
        self.rows.dead.iter_mut().zip(dead).for_each(|(bits, more)| *bits |= more);
        self.rows.clear_padding_bits();
    }
}
