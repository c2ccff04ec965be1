//! A system's buffers, and the recording of its commands in an encoder.

use super::backlog::{Backlog, Command, Step};
use super::report::{Progress, ReportReader};
use crate::device::staging::Staging;
use crate::gpu::Gpu;
use crate::gpu::constants::{LOOPING_GROUPS, THREADS};
use crate::gpu::context::MapReceiver;
use crate::gpu::memory::{GrowableBuffer, STORAGE, bytes};
use crate::gpu::program::{Program, begin};
use crate::gpu::step::pages::{Page, State, mark_words};
use crate::gpu::step::upkeep::{UPKEEP, UpkeepParams};
use crate::gpu::trace::{CompiledTape, Header, Tape, Tracer};
use crate::layout::{ErasedLayout, Layout};
use crate::sim::birth::rounds;
use crate::sim::clock::Lag;
use crate::{Error, Particle};
use std::mem::offset_of;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use wgpu::{Buffer, BufferUsages, CommandEncoder, ComputePass};

/// This is small because every system has its own staging memory.
const STAGING_BYTES: u64 = 1 << 16;

static NEXT_STORE_ID: AtomicUsize = AtomicUsize::new(0);

pub(crate) struct Store {
    pub id: usize,
    pub gpu: Gpu,
    pub layout: ErasedLayout,
    pub pages: Vec<Page>,
    /// This is never replaced, because the copy into a new buffer would be lost if its encoder were dropped.
    pub state: Buffer,
    owners: GrowableBuffer,
    inputs: GrowableBuffer,
    data: GrowableBuffer,
    resident: GrowableBuffer,
    /// What `resident` holds.
    uploaded: Arc<Vec<u32>>,
    staging: Staging,
    upkeep: Arc<Program>,
    upkeep_tape: Tape,
    trace_upkeep: fn(&UpkeepParams, Tracer<'_>) -> Header,
}

impl Store {
    pub fn new<P: Particle>(gpu: &Gpu, layout: Layout<P>, capacity: usize) -> Result<Self, Error> {
        let layout = layout.erased();
        let mut traced = CompiledTape::default();
        traced.tape.record(layout, |lanes| UpkeepParams::NONE.trace::<P>(lanes));
        let pages = Page::split(gpu, capacity, layout.table.columns())?;
        let mut store = Self {
            id: NEXT_STORE_ID.fetch_add(1, Ordering::Relaxed),
            gpu: gpu.with_own_count(),
            layout,
            state: gpu.buffer(
                "a system's counts",
                State::BYTES + bytes(mark_words(pages[0].capacity.max(1))),
                STORAGE,
            )?,
            pages,
            owners: GrowableBuffer::new(gpu, "a system's owners", STORAGE)?,
            inputs: GrowableBuffer::new(gpu, "a system's parameters", BufferUsages::UNIFORM)?,
            data: GrowableBuffer::new(gpu, "a step's emitters and curves", STORAGE)?,
            resident: GrowableBuffer::new(gpu, "a system's meshes and tables", STORAGE)?,
            uploaded: Arc::default(),
            staging: Staging::new(gpu.device(), STAGING_BYTES),
            upkeep: traced.program(gpu, &UPKEEP, layout)?,
            upkeep_tape: traced.tape,
            trace_upkeep: UpkeepParams::trace::<P>,
        };
        store.inputs.reserve(gpu, bytes(store.upkeep_tape.inputs.len()))?;
        Ok(store)
    }

    /// Makes room for the step on `tape`, or returns an error if the device cannot hold it.
    pub fn reserve(&mut self, tape: &Tape) -> Result<(), Error> {
        self.inputs.reserve(&self.gpu, bytes(tape.inputs.len()))?;
        self.data.reserve(&self.gpu, bytes(tape.tables.data.len()))?;
        if self.resident.reserve(&self.gpu, bytes(tape.tables.resident.len()))? {
            self.forget_uploads();
        }
        Ok(())
    }

    /// Makes the next step upload its large tables again.
    pub fn forget_uploads(&mut self) {
        self.uploaded = Arc::default();
    }

    /// Records the commands, and then requests a report. Its bounds are for the particles as they are drawn with `lag`.
    pub fn encode(
        &mut self,
        encoder: &mut CommandEncoder,
        backlog: &Backlog,
        reports: &ReportReader,
        progress: Progress,
        lag: Lag,
    ) -> Result<MapReceiver, Error> {
        let recorded =
            backlog.commands.iter().try_for_each(|command| self.encode_command(encoder, command, &backlog.words));
        let gathered = recorded.and_then(|()| self.gather_report(encoder, progress.owner_count, lag));
        self.staging.finish(encoder);
        gathered.and_then(|()| reports.request(&self.gpu, encoder, &self.state, &self.owners.buffer, progress))
    }

    /// Each command takes at most one compute pass, for any number of pages and rounds. See `MAX_COMMANDS`.
    fn encode_command(&mut self, encoder: &mut CommandEncoder, command: &Command, words: &[u32]) -> Result<(), Error> {
        match *command {
            Command::Step(ref step) => self.step(encoder, step, words)?,
            Command::ClearOwner(owner) => self.clear_owner(encoder, owner)?,
            Command::Clear => self.zero_state(encoder, offset_of!(State, lens) as u64..State::BYTES),
            Command::Reset => self.zero_state(encoder, 0..State::BYTES),
            Command::ShiftOrigin(origin) => {
                self.run_on_all_pages(encoder, "shift_origin", UpkeepParams { origin, ..UpkeepParams::NONE })?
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
        self.zero_state(encoder, 0..size_of::<u32>() as u64);

        // Particles that die in this step make room for its births in later rounds.
        // A pool with enough free room skips those rounds.
        let mut births_left = step.births;
        let mut pass = begin(encoder, &step.program);
        let capacity = self.pages.iter().map(|page| page.capacity as usize).sum();
        for is_first_round in (0..rounds(step.births, capacity)).map(|round| round == 0) {
            for index in 0..self.pages.len() {
                let page = &mut self.pages[index];
                let old_rows = if is_first_round { page.max_len } else { 0 };
                let births = births_left.min(page.capacity);
                births_left -= births_left.min(page.capacity - page.max_len);
                page.max_len = (page.max_len + births).min(page.capacity);
                if old_rows + births > 0 {
                    self.bind_step(&mut pass, index, &step.program);
                    step.program.run(&mut pass, "update_old", old_rows.div_ceil(THREADS));
                    step.program.run(&mut pass, "spawn", births.div_ceil(THREADS));
                    self.bind_upkeep(&mut pass, index);
                    self.remove_dead(&mut pass, index);
                }
            }
        }
        Ok(())
    }

    fn clear_owner(&mut self, encoder: &mut CommandEncoder, owner: u32) -> Result<(), Error> {
        self.upload_upkeep_params(encoder, UpkeepParams { owner, ..UpkeepParams::NONE })?;
        self.zero_state(encoder, 0..size_of::<u32>() as u64);
        let mut pass = begin(encoder, &self.upkeep);
        for index in 0..self.pages.len() {
            self.bind_upkeep(&mut pass, index);
            self.upkeep.run(&mut pass, "clear_owner", self.pages[index].max_len.div_ceil(THREADS));
            self.remove_dead(&mut pass, index);
        }
        Ok(())
    }

    /// Removes the marked rows of the page that is bound for upkeep.
    fn remove_dead(&self, pass: &mut ComputePass<'_>, index: usize) {
        let rows = self.pages[index].max_len;
        self.upkeep.run(pass, "count_dead", 1);
        self.upkeep.run(pass, "fill_holes", looping_groups(rows));
        self.upkeep.run(pass, "clear_marks", looping_groups(mark_words(rows) as u32));
    }

    /// Finds the bounds, and which owners have particles.
    fn gather_report(&mut self, encoder: &mut CommandEncoder, owner_count: usize, lag: Lag) -> Result<(), Error> {
        self.owners.reserve(&self.gpu, bytes(owner_count.div_ceil(32)))?;
        encoder.clear_buffer(&self.owners.buffer, 0, None);
        self.zero_state(encoder, offset_of!(State, extent) as u64..offset_of!(State, lens) as u64);
        self.run_on_all_pages(
            encoder,
            "gather_report",
            UpkeepParams { lag, owner_count: owner_count as u32, ..UpkeepParams::NONE },
        )
    }

    /// Runs a kernel whose threads loop over the rows, on every page.
    fn run_on_all_pages(
        &mut self,
        encoder: &mut CommandEncoder,
        kernel: &str,
        params: UpkeepParams,
    ) -> Result<(), Error> {
        self.upload_upkeep_params(encoder, params)?;
        let mut pass = begin(encoder, &self.upkeep);
        for index in 0..self.pages.len() {
            self.bind_upkeep(&mut pass, index);
            self.upkeep.run(&mut pass, kernel, looping_groups(self.pages[index].max_len));
        }
        Ok(())
    }

    fn upload_upkeep_params(&mut self, encoder: &mut CommandEncoder, params: UpkeepParams) -> Result<(), Error> {
        self.upkeep_tape.record(self.layout, |lanes| (self.trace_upkeep)(&params, lanes));
        self.staging.write(encoder, &self.inputs.buffer, &self.upkeep_tape.inputs)
    }

    fn bind_step(&mut self, pass: &mut ComputePass<'_>, index: usize, program: &Program) {
        let Self { gpu, state, inputs, data, resident, .. } = self;
        let Page { columns, constants, step_bind_group, .. } = &mut self.pages[index];
        step_bind_group.bind(
            gpu,
            pass,
            program,
            &[&inputs.buffer, constants, columns, state, &data.buffer, &resident.buffer],
        );
    }

    fn bind_upkeep(&mut self, pass: &mut ComputePass<'_>, index: usize) {
        let Self { gpu, state, inputs, owners, upkeep, .. } = self;
        let Page { columns, constants, upkeep_bind_group, .. } = &mut self.pages[index];
        upkeep_bind_group.bind(gpu, pass, upkeep, &[&inputs.buffer, constants, columns, state, &owners.buffer]);
    }

    fn zero_state(&self, encoder: &mut CommandEncoder, range: std::ops::Range<u64>) {
        encoder.clear_buffer(&self.state, range.start, Some(range.end - range.start));
    }
}

/// The workgroups for a kernel whose threads loop over `count` things.
fn looping_groups(count: u32) -> u32 {
    count.div_ceil(8 * THREADS).min(LOOPING_GROUPS)
}
