//! A system's memory on the device, and the record that tells a job where it is.

use super::pages::Page;
use super::shape::{Listener, Offsets, Shape};
use crate::Error;
use crate::gpu::Gpu;
use crate::gpu::compute::Binding;
use crate::gpu::compute::heap::Block;
use crate::gpu::compute::record::{size_in_words, words_of};
use crate::gpu::compute::recorder::{Place, Recorder, Regions};
use crate::gpu::compute::transfer::{Contents, Transfers};
use crate::gpu::records::{EventList, EventRecord, Pool, State};
use crate::layout::ErasedLayout;
use bytemuck::Pod;
use std::sync::Arc;

/// A list has room for an event in each of this many rows, so that the same ones are kept when it passes its limit.
const ORDERED_EVENTS: u32 = 1 << 16;

pub(crate) struct Store {
    pub gpu: Gpu,
    pub layout: ErasedLayout,
    pub pages: Vec<Page>,
    pub state: Arc<Block>,
    pub shape: Shape,
    pub offsets: Offsets,
    pub transfers: Transfers,
    /// The last recording that has used it.
    recording: Option<u64>,
}

/// The parameters and the tables of a job, and the births of its runs.
#[derive(Clone, Copy, Default)]
pub(crate) struct Inputs<'a> {
    pub sent: [&'a [u32]; 2],
    pub births: u32,
}

impl Store {
    pub fn new(gpu: &Gpu, layout: ErasedLayout, capacity: usize) -> Result<Self, Error> {
        gpu.device().check_not_lost()?;
        let pages = Page::split(gpu, capacity, layout.table.columns())?;
        let offsets = Shape::default().offsets(Pool {
            capacity: capacity as u32,
            columns: layout.table.columns() as u32,
            page_rows: pages[0].capacity,
            page_count: pages.len() as u32,
            ..Pool::default()
        });
        let state = gpu.shared().states.allocate(gpu.device(), offsets.words as usize)?;
        let mut transfers = Transfers::default();
        transfers.push(&state, Contents::Zeros);
        Ok(Self {
            gpu: gpu.clone(),
            layout,
            pages,
            state,
            shape: Shape::default(),
            offsets,
            transfers,
            recording: None,
        })
    }

    pub fn capacity(&self) -> u32 {
        self.offsets.pool.capacity
    }

    /// The words of an event with its particle.
    pub fn event_words(&self) -> usize {
        size_in_words::<EventRecord>() + self.layout.table.columns()
    }

    /// How many things of `words` each can be taken from one buffer without crowding out the rest of a state.
    pub fn share_of_buffer(&self, words: usize) -> u32 {
        (self.gpu.device().largest_words() / 8 / words) as u32
    }

    /// Records the events with this bit. Returns whether that changes the step's shader.
    pub fn listen(&mut self, bit: u32, limit: Option<u32>) -> Result<bool, Error> {
        let known = self.shape.list_of(bit);
        if known.is_some_and(|index| self.shape.listeners[index].limit >= limit) {
            return Ok(false);
        }
        let ordered = self.capacity().min(ORDERED_EVENTS).min(self.share_of_buffer(self.event_words()));
        let listener = Listener { bit, limit, room: ordered.max(limit.unwrap_or(0)).max(1) };
        let mut shape = self.shape.clone();
        shape.listeners.splice(known.map_or(shape.listeners.len()..shape.listeners.len(), |it| it..it + 1), [listener]);
        self.reshape(shape).map(|()| known.is_none())
    }

    /// Counts this many owners, or this many groups of `group_size` owners if that is not 0.
    pub fn count_owners(&mut self, count: usize, group_size: usize) -> Result<(), Error> {
        if count as u32 > self.shape.owner_room {
            let owner_room = (count + count / 2) as u32;
            self.reshape(Shape { owner_room, has_groups: group_size > 0, ..self.shape.clone() })?;
        }
        self.offsets.pool = Pool { owner_count: count as u32, group_size: group_size as u32, ..self.offsets.pool };
        Ok(())
    }

    /// Moves the state to a new block with this shape.
    pub fn reshape(&mut self, shape: Shape) -> Result<(), Error> {
        let (old, offsets) = (self.offsets.pool, shape.offsets(self.offsets.pool));
        self.gpu.device().check_words("a system's counts and events", offsets.words)?;
        let state = self.gpu.shared().states.allocate(self.gpu.device(), offsets.words as usize)?;
        let kept = match () {
            () if shape.queue_size != self.shape.queue_size => old.queue,
            () if shape.listeners != self.shape.listeners || shape.has_groups != self.shape.has_groups => old.due,
            () => old.owners,
        };
        let old_state = std::mem::replace(&mut self.state, state);
        self.transfers.push(&self.state, Contents::Zeros);
        if self.recording.is_some() {
            self.transfers.push(&self.state, Contents::Copy(old_state, kept as usize));
        }
        (self.shape, self.offsets) = (shape, offsets);
        Ok(())
    }

    /// Makes its memory ready for jobs in `recorder`.
    pub fn prepare(&mut self, recorder: &mut Recorder) -> Result<(), Error> {
        // Moves come before the whole pass, so none can be added once it has jobs for the old blocks.
        if self.recording == Some(recorder.recording) {
            return Ok(());
        }
        if self.state.is_outgrown() {
            self.reshape(self.shape.clone())?;
        }
        for page in &mut self.pages {
            if page.columns.is_outgrown() {
                let columns = self.gpu.shared().columns.allocate(self.gpu.device(), page.columns.words())?;
                let old = std::mem::replace(&mut page.columns, columns);
                if page.max_len > 0 {
                    self.transfers.push(&page.columns, Contents::Copy(old, page.columns.words()));
                }
            }
            recorder.hold(&page.columns);
        }
        self.recording = Some(recorder.recording);
        recorder.hold(&self.state);
        self.transfers.each_waiting(|transfer| recorder.transfer(transfer));
        Ok(())
    }

    /// The words of a report.
    pub fn report_words(&self) -> usize {
        size_in_words::<State>() + self.pages.len() + self.offsets.pool.owner_count as usize
    }

    /// The words that [`write`](Self::write) uploads.
    pub fn upload_words<Header>(&self, inputs: Inputs<'_>) -> usize {
        let lists = self.offsets.event_lists.len() * size_in_words::<EventList>();
        size_in_words::<Pool>() + size_in_words::<Header>() + lists + inputs.sent[0].len() + inputs.sent[1].len()
    }

    /// Uploads all that its jobs read, from `offset` on in `place`.
    pub fn write<H: Pod>(&self, recorder: &mut Recorder, place: Place, offset: usize, header: &H, inputs: Inputs<'_>) {
        let lists: &[u32] = bytemuck::cast_slice(&self.offsets.event_lists);
        let event_lists = (place.start.upload + offset + size_in_words::<Pool>() + size_in_words::<H>()) as u32;
        let parameters = event_lists + lists.len() as u32;
        let pool = Pool {
            state: self.state.start(),
            births: inputs.births,
            report: place.start.readback as u32,
            event_lists,
            parameters,
            tables: parameters + inputs.sent[0].len() as u32,
            ..self.offsets.pool
        };
        recorder.upload(place, offset, &[words_of(&pool), words_of(header), lists, inputs.sent[0], inputs.sent[1]]);
    }

    /// Reserves the `extra` scratch and readback, and uploads the `header` for where they start.
    pub fn send<H: Pod>(
        &self,
        recorder: &mut Recorder,
        name: &'static str,
        (inputs, extra): (Inputs<'_>, Regions),
        header: impl FnOnce(Regions) -> H,
    ) -> Result<Place, Error> {
        let place = recorder.reserve(name, Regions { upload: self.upload_words::<H>(inputs), ..extra })?;
        self.write(recorder, place, 0, &header(place.start), inputs);
        Ok(place)
    }

    pub fn state_binding(&self) -> Binding {
        Binding::Memory(self.state.memory().clone())
    }

    /// The state and the columns of a page, and the arguments that name that page.
    pub fn page_bindings(&self, index: usize) -> (Binding, Binding, [u32; 2]) {
        let columns = &self.pages[index].columns;
        (self.state_binding(), Binding::Memory(columns.memory().clone()), [columns.start(), index as u32])
    }
}
