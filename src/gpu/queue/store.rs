//! A system's buffers, and the commands that follow_emitter out its commands.

use super::backlog::{Backlog, Command, Step};
use super::report::{Inbox, Stamp};
use crate::device::staging::Staging;
use crate::gpu::Gpu;
use crate::gpu::constants::{LOOPING_GROUPS, THREADS};
use crate::gpu::context::MapReceiver;
use crate::gpu::memory::{Growing, STORAGE, bytes};
use crate::gpu::program::{Program, begin};
use crate::gpu::step::pages::{Page, State, mark_words};
use crate::gpu::step::upkeep::{UPKEEP, UpkeepParams};
use crate::gpu::trace::{CompiledTape, Header, Tape, Tracer};
use crate::layout::particle::table;
use crate::layout::table::Table;
use crate::sim::birth::rounds;
use crate::sim::clock::Lag;
use crate::{Error, Particle};
use std::mem::offset_of;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use wgpu::{Buffer, BufferUsages, CommandEncoder, ComputePass};

/// Small, since every system has its own.
const STAGING_BYTES: u64 = 1 << 16;

static STORES_MADE: AtomicUsize = AtomicUsize::new(0);

pub(crate) struct Store {
    pub id: usize,
    pub gpu: Gpu,
    pub layout: &'static Table,
    pub pages: Vec<Page>,
    /// Never replaced, since the copy into a new one could be lost with its encoder.
    pub state: Buffer,
    owners: Growing,
    inputs: Growing,
    data: Growing,
    resident: Growing,
    /// What `resident` holds.
    uploaded: Arc<Vec<u32>>,
    staging: Staging,
    upkeep: Arc<Program>,
    chores: Tape,
    trace_chore: fn(&UpkeepParams, Tracer<'_>) -> Header,
}

impl Store {
    pub fn new<P: Particle>(gpu: &Gpu, capacity: usize) -> Result<Self, Error> {
        let (layout, mut chores) = (table::<P>(), CompiledTape::default());
        chores.tape.record(layout, |lanes| UpkeepParams::NONE.trace::<P>(lanes));
        let pages = Page::split(gpu, capacity, layout.columns())?;
        let mut store = Self {
            id: STORES_MADE.fetch_add(1, Ordering::Relaxed),
            gpu: gpu.with_own_count(),
            layout,
            state: gpu.buffer(
                "a system's counts",
                State::BYTES + bytes(mark_words(pages[0].capacity.max(1))),
                STORAGE,
            )?,
            pages,
            owners: Growing::new(gpu, "a system's owners", STORAGE)?,
            inputs: Growing::new(gpu, "a system's parameters", BufferUsages::UNIFORM)?,
            data: Growing::new(gpu, "a step's emitters and curves", STORAGE)?,
            resident: Growing::new(gpu, "a system's meshes and tables", STORAGE)?,
            uploaded: Arc::default(),
            staging: Staging::new(gpu.device(), STAGING_BYTES),
            upkeep: chores.program(gpu, &UPKEEP, layout)?,
            chores: chores.tape,
            trace_chore: UpkeepParams::trace::<P>,
        };
        store.inputs.reserve(gpu, bytes(store.chores.inputs.len()))?;
        Ok(store)
    }

    /// Refuses a step that the device cannot hold, and makes room for any other.
    pub fn admit(&mut self, tape: &Tape) -> Result<(), Error> {
        self.inputs.reserve(&self.gpu, bytes(tape.inputs.len()))?;
        self.data.reserve(&self.gpu, bytes(tape.tables.data.len()))?;
        if self.resident.reserve(&self.gpu, bytes(tape.tables.resident.len()))? {
            self.forget_uploads();
        }
        Ok(())
    }

    /// Has the next step send its large tables again.
    pub fn forget_uploads(&mut self) {
        self.uploaded = Arc::default();
    }

    /// Records the commands, and then a report on the particles as they are drawn with `lag`.
    pub fn encode(
        &mut self,
        encoder: &mut CommandEncoder,
        backlog: &Backlog,
        (inbox, stamp): (&Inbox, Stamp),
        lag: Lag,
    ) -> Result<MapReceiver, Error> {
        let recorded = backlog.commands.iter().try_for_each(|order| self.carry_out(encoder, order, &backlog.words));
        let surveyed = recorded.and_then(|()| self.survey(encoder, stamp.owners, lag));
        self.staging.finish(encoder);
        surveyed.and_then(|()| inbox.request(&self.gpu, encoder, [&self.state, &self.owners.buffer], stamp))
    }

    /// Each order takes at most one pass, however many pages and rounds it has. See `MAX_COMMANDS`.
    fn carry_out(&mut self, encoder: &mut CommandEncoder, order: &Command, words: &[u32]) -> Result<(), Error> {
        match *order {
            Command::Step(ref step) => self.step(encoder, step, words)?,
            Command::ClearOwner(owner) => self.clear_owner(encoder, owner)?,
            Command::Clear => self.zero(encoder, offset_of!(State, lens) as u64..State::BYTES),
            Command::Reset => self.zero(encoder, 0..State::BYTES),
            Command::ShiftOrigin(origin) => {
                self.sweep(encoder, "shift_origin", UpkeepParams { origin, ..UpkeepParams::NONE })?
            }
        }
        Ok(())
    }

    fn step(&mut self, encoder: &mut CommandEncoder, step: &Step, words: &[u32]) -> Result<(), Error> {
        self.staging.write(encoder, &self.inputs.buffer, &words[step.inputs.clone()])?;
        self.staging.write(encoder, &self.data.buffer, &words[step.data.clone()])?;
        if !Arc::ptr_eq(&self.uploaded, &step.resident) {
            self.staging.write(encoder, &self.resident.buffer, &step.resident)?;
            self.uploaded = step.resident.clone();
        }
        self.zero(encoder, 0..size_of::<u32>() as u64);

        // The dead of this step make room for its births, in later rounds that a pool with room to spare skips.
        let (mut left, mut pass) = (step.births, begin(encoder, &step.program));
        let capacity = self.pages.iter().map(|page| page.capacity as usize).sum();
        for updates in (0..rounds(step.births, capacity)).map(|round| round == 0) {
            for index in 0..self.pages.len() {
                let page = &mut self.pages[index];
                let (old, births) = (if updates { page.most } else { 0 }, left.min(page.capacity));
                left -= left.min(page.capacity - page.most);
                page.most = (page.most + births).min(page.capacity);
                if old + births > 0 {
                    self.bind_step(&mut pass, index, &step.program);
                    step.program.run(&mut pass, "update_old", old.div_ceil(THREADS));
                    step.program.run(&mut pass, "spawn", births.div_ceil(THREADS));
                    self.bind_upkeep(&mut pass, index);
                    self.remove_dead(&mut pass, index);
                }
            }
        }
        Ok(())
    }

    fn clear_owner(&mut self, encoder: &mut CommandEncoder, owner: u32) -> Result<(), Error> {
        self.set_chore(encoder, UpkeepParams { owner, ..UpkeepParams::NONE })?;
        self.zero(encoder, 0..size_of::<u32>() as u64);
        let mut pass = begin(encoder, &self.upkeep);
        for index in 0..self.pages.len() {
            self.bind_upkeep(&mut pass, index);
            self.upkeep.run(&mut pass, "clear_owner", self.pages[index].most.div_ceil(THREADS));
            self.remove_dead(&mut pass, index);
        }
        Ok(())
    }

    /// Removes the marked rows of the page that is bound for upkeep.
    fn remove_dead(&self, pass: &mut ComputePass<'_>, index: usize) {
        let rows = self.pages[index].most;
        self.upkeep.run(pass, "count_dead", 1);
        self.upkeep.run(pass, "fill_holes", looping_groups(rows));
        self.upkeep.run(pass, "clear_marks", looping_groups(mark_words(rows) as u32));
    }

    fn survey(&mut self, encoder: &mut CommandEncoder, owners: usize, lag: Lag) -> Result<(), Error> {
        self.owners.reserve(&self.gpu, bytes(owners.div_ceil(32)))?;
        encoder.clear_buffer(&self.owners.buffer, 0, None);
        self.zero(encoder, offset_of!(State, extent) as u64..offset_of!(State, lens) as u64);
        self.sweep(encoder, "survey", UpkeepParams { lag, owners: owners as u32, ..UpkeepParams::NONE })
    }

    /// Runs a kernel whose threads loop over the rows, on every page.
    fn sweep(&mut self, encoder: &mut CommandEncoder, kernel: &str, chore: UpkeepParams) -> Result<(), Error> {
        self.set_chore(encoder, chore)?;
        let mut pass = begin(encoder, &self.upkeep);
        for index in 0..self.pages.len() {
            self.bind_upkeep(&mut pass, index);
            self.upkeep.run(&mut pass, kernel, looping_groups(self.pages[index].most));
        }
        Ok(())
    }

    fn set_chore(&mut self, encoder: &mut CommandEncoder, chore: UpkeepParams) -> Result<(), Error> {
        self.chores.record(self.layout, |lanes| (self.trace_chore)(&chore, lanes));
        self.staging.write(encoder, &self.inputs.buffer, &self.chores.inputs)
    }

    fn bind_step(&mut self, pass: &mut ComputePass<'_>, index: usize, program: &Program) {
        let Self { gpu, state, inputs, data, resident, .. } = self;
        let Page { columns, constants, step_bound, .. } = &mut self.pages[index];
        step_bound.bind(
            gpu,
            pass,
            program,
            &[&inputs.buffer, constants, columns, state, &data.buffer, &resident.buffer],
        );
    }

    fn bind_upkeep(&mut self, pass: &mut ComputePass<'_>, index: usize) {
        let Self { gpu, state, inputs, owners, upkeep, .. } = self;
        let Page { columns, constants, upkeep_bound, .. } = &mut self.pages[index];
        upkeep_bound.bind(gpu, pass, upkeep, &[&inputs.buffer, constants, columns, state, &owners.buffer]);
    }

    fn zero(&self, encoder: &mut CommandEncoder, range: std::ops::Range<u64>) {
        encoder.clear_buffer(&self.state, range.start, Some(range.end - range.start));
    }
}

/// The workgroups for a kernel whose threads loop over `count` things.
fn looping_groups(count: u32) -> u32 {
    count.div_ceil(8 * THREADS).min(LOOPING_GROUPS)
}
