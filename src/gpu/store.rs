//! A system's buffers, and the commands that carry out its orders.

use super::Gpu;
use super::backlog::{Backlog, Order, Step};
use super::context::Arrival;
use super::memory::{Growing, STORAGE, Uploads, bytes};
use super::pages::{Page, State, mark_words};
use super::program::{LOOPING_GROUPS, Program, THREADS, Traced, begin};
use super::report::{Inbox, Stamp};
use super::trace::{Header, Tape, Tracer};
use super::upkeep::{Chore, UPKEEP};
use crate::emit::admit::rounds;
use crate::layout::particle::table;
use crate::layout::table::Table;
use crate::system::clock::Lag;
use crate::{Error, Particle};
use std::mem::offset_of;
use std::sync::Arc;
use wgpu::{BufferUsages, CommandEncoder, ComputePass};

pub(super) struct Store {
    pub gpu: Gpu,
    pub layout: &'static Table,
    pub pages: Vec<Page>,
    pub state: Growing,
    inputs: Growing,
    data: Growing,
    resident: Growing,
    /// What `resident` holds.
    uploaded: Arc<Vec<u32>>,
    uploads: Uploads,
    upkeep: Arc<Program>,
    chores: Tape,
    trace_chore: fn(&Chore, Tracer<'_>) -> Header,
}

impl Store {
    pub fn new<P: Particle>(gpu: &Gpu, capacity: usize) -> Result<Self, Error> {
        let (layout, mut chores) = (table::<P>(), Traced::default());
        chores.tape.record(layout, |lanes| Chore::NONE.trace::<P>(lanes));
        let mut store = Self {
            gpu: gpu.clone(),
            layout,
            pages: Page::split(gpu, capacity, layout.columns())?,
            state: Growing::new(gpu, "a system's counts", STORAGE)?,
            inputs: Growing::new(gpu, "a system's parameters", BufferUsages::UNIFORM)?,
            data: Growing::new(gpu, "a step's emitters and curves", STORAGE)?,
            resident: Growing::new(gpu, "a system's meshes and tables", STORAGE)?,
            uploaded: Arc::default(),
            uploads: Uploads::new(gpu),
            upkeep: chores.program(gpu, &UPKEEP, layout)?,
            chores: chores.tape,
            trace_chore: Chore::trace::<P>,
        };
        store.state.reserve(gpu, store.owners_at() + 4)?;
        store.inputs.reserve(gpu, bytes(store.chores.inputs.len()))?;
        Ok(store)
    }

    /// Refuses a step that the device cannot hold, and makes room for any other.
    pub fn admit(&mut self, tape: &Tape) -> Result<(), Error> {
        self.inputs.reserve(&self.gpu, bytes(tape.inputs.len()))?;
        self.data.reserve(&self.gpu, bytes(tape.tables.data.len()))?;
        if self.resident.reserve(&self.gpu, bytes(tape.tables.resident.len()))?.is_some() {
            self.forget_uploads();
        }
        Ok(())
    }

    /// Has the next step send its large tables again.
    pub fn forget_uploads(&mut self) {
        self.uploaded = Arc::default();
    }

    /// Records the orders, and then a report on the particles as they are drawn with `lag`.
    pub fn encode(
        &mut self,
        encoder: &mut CommandEncoder,
        backlog: &Backlog,
        (inbox, stamp): (&Inbox, Stamp),
        lag: Lag,
    ) -> Result<Arrival, Error> {
        for order in &backlog.orders {
            match *order {
                Order::Step(ref step) => self.step(encoder, step, &backlog.words),
                Order::ClearOwner(owner) => self.clear_owner(encoder, owner),
                Order::Clear => self.zero(encoder, offset_of!(State, lens) as u64..State::BYTES),
                Order::Reset => self.zero(encoder, 0..State::BYTES),
                Order::ShiftOrigin(origin) => self.sweep(encoder, "shift_origin", Chore { origin, ..Chore::NONE }),
            }
        }
        let surveyed = self.survey(encoder, stamp.owners, lag);
        self.uploads.finish(encoder);
        surveyed.and_then(|()| inbox.request(&self.gpu, encoder, (&self.state.buffer, self.owners_at()), stamp))
    }

    fn step(&mut self, encoder: &mut CommandEncoder, step: &Step, words: &[u32]) {
        self.uploads.write(encoder, &self.inputs.buffer, &words[step.inputs.clone()]);
        self.uploads.write(encoder, &self.data.buffer, &words[step.data.clone()]);
        if !Arc::ptr_eq(&self.uploaded, &step.resident) {
            self.uploads.write(encoder, &self.resident.buffer, &step.resident);
            self.uploaded = step.resident.clone();
        }
        self.zero(encoder, 0..size_of::<u32>() as u64);

        // The dead of this step make room for its births, in later rounds that a pool with room to spare skips.
        let mut left = step.births;
        let capacity = self.pages.iter().map(|page| page.capacity as usize).sum();
        for updates in (0..rounds(step.births, capacity)).map(|round| round == 0) {
            for index in 0..self.pages.len() {
                let page = &mut self.pages[index];
                let (old, births) = (if updates { page.most } else { 0 }, left.min(page.capacity));
                left -= left.min(page.capacity - page.most);
                page.most = (page.most + births).min(page.capacity);
                if old + births > 0 {
                    self.cull(encoder, index, |pass| {
                        step.program.run(pass, "update_old", old.div_ceil(THREADS));
                        step.program.run(pass, "bear", births.div_ceil(THREADS));
                    });
                }
            }
        }
    }

    fn clear_owner(&mut self, encoder: &mut CommandEncoder, owner: u32) {
        self.set_chore(encoder, Chore { owner, ..Chore::NONE });
        self.zero(encoder, 0..size_of::<u32>() as u64);
        let upkeep = self.upkeep.clone();
        for index in 0..self.pages.len() {
            let groups = self.pages[index].most.div_ceil(THREADS);
            self.cull(encoder, index, |pass| upkeep.run(pass, "clear_owner", groups));
        }
    }

    /// Has `mark` run the kernels that mark the dead of one page, and removes them.
    fn cull(&mut self, encoder: &mut CommandEncoder, index: usize, mark: impl FnOnce(&mut ComputePass<'_>)) {
        let rows = self.pages[index].most;
        self.zero(encoder, State::BYTES..State::BYTES + bytes(mark_words(rows)));
        let mut pass = begin(encoder, &self.upkeep);
        self.bind(&mut pass, index);
        mark(&mut pass);
        self.upkeep.run(&mut pass, "count_dead", 1);
        self.upkeep.run(&mut pass, "fill_holes", rows.div_ceil(8 * THREADS).min(LOOPING_GROUPS));
    }

    fn survey(&mut self, encoder: &mut CommandEncoder, owners: usize, lag: Lag) -> Result<(), Error> {
        let bits = self.owners_at()..self.owners_at() + bytes(owners.div_ceil(32));
        if let Some(old) = self.state.reserve(&self.gpu, bits.end)? {
            encoder.copy_buffer_to_buffer(&old, 0, &self.state.buffer, 0, State::BYTES);
        }
        self.zero(encoder, bits);
        self.zero(encoder, offset_of!(State, extent) as u64..offset_of!(State, lens) as u64);
        let (owners, owners_start) = (owners as u32, mark_words(self.pages[0].capacity) as u32);
        self.sweep(encoder, "survey", Chore { lag, owners, owners_start, ..Chore::NONE });
        Ok(())
    }

    /// Runs a kernel whose threads loop over the rows, on every page.
    fn sweep(&mut self, encoder: &mut CommandEncoder, kernel: &str, chore: Chore) {
        self.set_chore(encoder, chore);
        let mut pass = begin(encoder, &self.upkeep);
        for index in 0..self.pages.len() {
            self.bind(&mut pass, index);
            self.upkeep.run(&mut pass, kernel, self.pages[index].most.div_ceil(8 * THREADS).min(LOOPING_GROUPS));
        }
    }

    fn set_chore(&mut self, encoder: &mut CommandEncoder, chore: Chore) {
        self.chores.record(self.layout, |lanes| (self.trace_chore)(&chore, lanes));
        self.uploads.write(encoder, &self.inputs.buffer, &self.chores.inputs);
    }

    fn bind(&mut self, pass: &mut ComputePass<'_>, index: usize) {
        let Self { gpu, state, inputs, data, resident, upkeep, .. } = self;
        let Page { columns, constants, bound, .. } = &mut self.pages[index];
        bound.bind(
            gpu,
            pass,
            upkeep,
            &[&inputs.buffer, constants, columns, &state.buffer, &data.buffer, &resident.buffer],
        );
    }

    fn zero(&self, encoder: &mut CommandEncoder, range: std::ops::Range<u64>) {
        encoder.clear_buffer(&self.state.buffer, range.start, Some(range.end - range.start));
    }

    /// Where the owners' bits start in `state`.
    fn owners_at(&self) -> u64 {
        State::BYTES + bytes(mark_words(self.pages[0].capacity))
    }
}
