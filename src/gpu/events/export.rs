//! Copies the events of a frame out of a system's state.

use crate::Error;
use crate::device::lock::lock;
use crate::gpu::compute::recorder::{Place, Recorder, Regions};
use crate::gpu::compute::{Job, Order};
use crate::gpu::records::ExportHeader;
use crate::gpu::step::jobs::EVENTS;
use crate::gpu::step::store::{Inputs, Store};
use crate::sim::space::OwnSpace;
use glam::Vec3;
use std::sync::{Arc, Mutex};

/// The frame that some events are from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct FrameStamp {
    /// The seconds of all frames, up to its end.
    pub time: f64,
    /// The sum of the shifts of the origin before it.
    pub origin: Vec3,
    pub space: Option<OwnSpace>,
    pub restarts: u64,
    pub number: u64,
}

/// The events of one kind in one frame, as `export_events` in events.wgsl writes them.
pub(crate) struct Exported {
    pub frame: FrameStamp,
    pub bit: u32,
    /// How many there were within the limit of their list.
    pub count: usize,
    /// The first of them.
    pub records: Vec<u32>,
}

pub(crate) type Arrived = Arc<Mutex<Vec<Exported>>>;

/// The command that sends the events of one kind to the CPU.
pub(crate) struct Export {
    pub list: ExportedList,
    pub bit: u32,
    pub frame: FrameStamp,
    pub arrived: Arrived,
}

/// The first `room` events of the list with this `index`.
#[derive(Clone, Copy)]
pub(crate) struct ExportedList {
    pub index: usize,
    pub room: u32,
    pub event_words: usize,
}

impl ExportedList {
    pub fn words(self) -> usize {
        1 + self.room as usize * self.event_words
    }

    /// Adds the job that copies them. Its record is written at `offset` in `place`.
    pub fn plan(
        self,
        store: &Store,
        recorder: &mut Recorder,
        (place, offset): (Place, usize),
        order: Order,
        is_for_cpu: bool,
    ) -> Result<(), Error> {
        let start = if is_for_cpu { place.start.readback } else { place.start.scratch } as u32;
        let header = ExportHeader { start, is_for_cpu: is_for_cpu.into(), room: self.room };
        store.write(recorder, place, offset, &header, Inputs::default());
        let job = Job {
            order,
            program: &store.gpu.program(&EVENTS, "")?,
            kernel: "export_events",
            bindings: &[store.state_binding()],
            depth: None,
            arguments: [self.index as u32, 0],
            groups: store.gpu.device().looping_groups(self.words() as u32, 16),
        };
        recorder.add(place, offset, job);
        Ok(())
    }
}

impl Export {
    pub fn words(&self) -> usize {
        self.list.words()
    }

    pub fn plan(&self, store: &Store, recorder: &mut Recorder, command: u32) -> Result<(), Error> {
        let Self { list, bit, frame, .. } = *self;
        let upload = store.upload_words::<ExportHeader>(Inputs::default());
        let place =
            recorder.reserve("the events of a frame", Regions { upload, scratch: 0, readback: list.words() })?;
        let arrived = self.arrived.clone();
        recorder.deliver(place, list.words(), move |words| {
            let count = words[0] as usize;
            let records = words[1..][..count.min(list.room as usize) * list.event_words].to_vec();
            lock(&arrived).push(Exported { frame, bit, count, records });
        });
        list.plan(store, recorder, (place, 0), Order { command, stage: 0 }, true)
    }
}
