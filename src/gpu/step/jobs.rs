//! The jobs that step the pages of a system and remove its dead.

use super::pages::MAX_PAGES;
use super::store::Store;
use crate::Error;
use crate::gpu::compute::program::{Program, ShaderSpec, WRITE};
use crate::gpu::compute::recorder::{Place, Recorder};
use crate::gpu::compute::{Binding, Job, Order};
use crate::gpu::records::{ENDS_COMMAND, EVENT_SITES, REPORTS, SECTION_MARKS};
use crate::sim::birth::rounds;
use std::sync::Arc;

pub(crate) const REMOVAL: ShaderSpec = ShaderSpec {
    label: "motes removal",
    files: shaders!["state", "page", "marks", "removal"],
    bindings: &[WRITE, WRITE, WRITE],
    kernels: &["rank_dead", "fill_holes", "clear"],
    depth: None,
};

pub(crate) const EVENTS: ShaderSpec = ShaderSpec {
    label: "motes events",
    files: shaders!["state", "marks", "event_list", "events"],
    bindings: &[WRITE, WRITE],
    kernels: &["reset_events", "rank_events", "order_events", "export_events"],
    depth: None,
};

pub(crate) const QUEUE: ShaderSpec = ShaderSpec {
    label: "motes queue",
    files: shaders!["state", "queue"],
    bindings: &[WRITE, WRITE],
    kernels: &["extend_queue", "age_queue", "take_due"],
    depth: None,
};

pub(crate) const ADMISSION: ShaderSpec = ShaderSpec {
    label: "motes admission",
    files: shaders!["state", "marks", "runs", "admission"],
    bindings: &[WRITE, WRITE],
    kernels: &["admit_births", "rank_births"],
    depth: None,
};

/// What is done to a page in one round, in order.
#[derive(Clone, Copy)]
enum Stage {
    /// These two are for the whole system, before its first page.
    Begin,
    RankBirths,
    Update,
    Spawn,
    RankEvents,
    RankDead,
    OrderEvents,
    FillHoles,
}

/// Adds the jobs of one command. They all read the record at the start of `place`.
pub(crate) struct Jobs<'a> {
    pub recorder: &'a mut Recorder,
    pub place: Place,
    pub command: u32,
}

/// The shader of a step, and what it needs besides its record.
pub(crate) struct StepJobs<'a> {
    pub program: &'a Arc<Program>,
    pub resident: Binding,
    pub depth: Option<&'a wgpu::BindGroup>,
    pub births: u32,
    /// The most births that it can take from the queue.
    pub link_births: u32,
    /// Whether the events of an earlier frame are removed first.
    pub starts_frame: bool,
    pub reports: bool,
}

impl Jobs<'_> {
    pub fn add(
        &mut self,
        stage: u32,
        (program, kernel): (&Arc<Program>, &'static str),
        bindings: &[Binding],
        arguments: [u32; 2],
        groups: u32,
    ) {
        let order = Order { command: self.command, stage };
        self.recorder.add(self.place, 0, Job { order, program, kernel, bindings, depth: None, arguments, groups });
    }

    pub fn step(&mut self, store: &mut Store, step: &StepJobs<'_>) -> Result<(), Error> {
        self.begin_step(store, step)?;
        // Particles that die in this step make room for its births in later rounds.
        // A pool with enough free room skips those rounds.
        // The groups of a pool need their counts first, so all their births are in the second round.
        let (all_births, has_groups) = (step.births + step.link_births, store.shape.has_groups);
        let mut births_left = 0;
        let mut visits = Vec::new();
        for round in 0..if has_groups { 2 } else { rounds(step.births, store.capacity() as usize) } {
            if round == usize::from(has_groups) {
                births_left = all_births;
            }
            for (index, page) in store.pages.iter_mut().enumerate() {
                let old_groups = if round == 0 { page.groups() } else { 0 };
                let births = births_left.min(page.capacity);
                births_left -= births_left.min(page.capacity - page.max_len);
                page.max_len = (page.max_len + births).min(page.capacity);
                if old_groups + births > 0 || visits.is_empty() {
                    visits.push((round, index, old_groups, births));
                }
            }
        }
        if has_groups && all_births > 0 {
            self.admit(store, all_births)?;
        }
        for (number, &(round, index, old_groups, births)) in (1..).zip(&visits) {
            let (state, columns, arguments) = store.page_bindings(index);
            let bindings = &[state, columns, step.resident.clone()];
            // The births of links are seldom near their bound.
            let spawn_groups = store.gpu.device().looping_groups(births, if step.link_births > 0 { 4 } else { 1 });
            let kernels =
                [(Stage::Update, "update_old", old_groups), (Stage::Spawn, "spawn", spawn_groups.min(births))];
            for (stage, kernel, groups) in kernels {
                let order = Order { command: self.command, stage: stage.at(round, index) };
                let job = Job { order, program: step.program, kernel, bindings, depth: step.depth, arguments, groups };
                self.recorder.add(self.place, 0, job);
            }
            self.order_events(store, round, index)?;
            self.remove_dead(store, round, index, ending(number == visits.len(), step.reports))?;
        }
        Ok(())
    }

    /// Runs the kernel `survey` on each page.
    pub fn survey(&mut self, store: &Store, program: &Arc<Program>, reports: bool) -> Result<(), Error> {
        let last = store.pages.iter().rposition(|page| page.max_len > 0).unwrap_or(0);
        for index in 0..=last {
            let (state, columns, arguments) = store.page_bindings(index);
            let groups = store.pages[index].groups().max(1);
            self.add(Stage::Update.at(0, index), (program, "survey"), &[state, columns], arguments, groups);
            self.remove_dead(store, 0, index, ending(index == last, reports))?;
        }
        Ok(())
    }

    /// Zeroes the state from this word to the end of the pages' lengths.
    pub fn clear(&mut self, store: &Store, first_word: usize) -> Result<(), Error> {
        let (state, columns, _) = store.page_bindings(0);
        self.add(0, (&store.gpu.program(&REMOVAL, "")?, "clear"), &[state, columns], [first_word as u32, 0], 1);
        Ok(())
    }

    fn begin_step(&mut self, store: &Store, step: &StepJobs<'_>) -> Result<(), Error> {
        let (stage, state) = (Stage::Begin.at(0, 0), &[store.state_binding()]);
        for list in (0..store.shape.listeners.len() as u32).filter(|_| step.starts_frame) {
            self.add(stage, (&store.gpu.program(&EVENTS, "")?, "reset_events"), state, [list, 0], 1);
        }
        if step.link_births > 0 {
            self.add(stage, (&store.gpu.program(&QUEUE, "")?, "take_due"), state, [0, 0], 1);
        }
        Ok(())
    }

    fn admit(&mut self, store: &Store, births: u32) -> Result<(), Error> {
        let (program, state) = (&store.gpu.program(&ADMISSION, "")?, &[store.state_binding()]);
        let groups = store.gpu.device().looping_groups(births, 4);
        self.add(Stage::Begin.at(1, 0), (program, "admit_births"), state, [0, 0], groups);
        self.add(Stage::RankBirths.at(1, 0), (program, "rank_births"), state, [0, 0], births.div_ceil(SECTION_MARKS));
        Ok(())
    }

    fn order_events(&mut self, store: &Store, round: usize, index: usize) -> Result<(), Error> {
        let sections = (store.pages[index].max_len * EVENT_SITES).div_ceil(SECTION_MARKS).max(1);
        for (list, listener) in (0..).zip(&store.shape.listeners) {
            let (program, state) = (&store.gpu.program(&EVENTS, "")?, &[store.state_binding()]);
            let groups = store.gpu.device().looping_groups(listener.room, 8);
            self.add(Stage::RankEvents.at(round, index), (program, "rank_events"), state, [list, 0], sections);
            self.add(Stage::OrderEvents.at(round, index), (program, "order_events"), state, [list, 0], groups);
        }
        Ok(())
    }

    fn remove_dead(&mut self, store: &Store, round: usize, index: usize, flags: u32) -> Result<(), Error> {
        let (program, rows) = (&store.gpu.program(&REMOVAL, "")?, store.pages[index].max_len);
        let (state, columns, [first, second]) = store.page_bindings(index);
        let (bindings, arguments) = (&[state, columns], [first, second | flags]);
        let sections = rows.div_ceil(SECTION_MARKS).max(1);
        self.add(Stage::RankDead.at(round, index), (program, "rank_dead"), bindings, arguments, sections);
        let groups = store.gpu.device().looping_groups(rows, 8).min(rows);
        self.add(Stage::FillHoles.at(round, index), (program, "fill_holes"), bindings, arguments, groups);
        Ok(())
    }
}

impl Stage {
    fn at(self, round: usize, page: usize) -> u32 {
        ((round * MAX_PAGES + page) * (Self::FillHoles as usize + 1) + self as usize) as u32
    }
}

/// The flags for `rank_dead`.
fn ending(is_last: bool, reports: bool) -> u32 {
    match (is_last, reports) {
        (false, _) => 0,
        (true, false) => ENDS_COMMAND,
        (true, true) => ENDS_COMMAND | REPORTS,
    }
}
