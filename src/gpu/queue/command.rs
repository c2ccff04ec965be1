//! The things that a system asks of the device, and the jobs that each becomes.

use crate::Error;
use crate::gpu::compute::Binding;
use crate::gpu::compute::recorder::{Place, Recorder, Regions};
use crate::gpu::events::export::Export;
use crate::gpu::events::link::LinkBirths;
use crate::gpu::read_back::Request;
use crate::gpu::records::{State, SurveyHeader};
use crate::gpu::step::jobs::{Jobs, QUEUE, StepJobs};
use crate::gpu::step::store::{Inputs, Store};
use crate::gpu::step::tracing::TracedStep;
use crate::gpu::step::trails::TrailRecording;
use crate::gpu::trace::Compiled;
use crate::render::ComputeStats;
use crate::sim::clock::Lag;
use std::mem::offset_of;

pub(crate) const STEP_DATA: &str = "a step's emitters and curves";

pub(crate) enum Command {
    Step(Step),
    Survey(SurveyHeader),
    /// Removes all particles and queued births.
    Clear,
    /// Also sets the totals to zero.
    Reset,
    /// Starts a frame of this many seconds, for the births that wait in the queue.
    AgeQueue(f32),
    Link(LinkBirths),
    Export(Export),
    Trails(TrailRecording),
    Read(Request),
}

/// A step, with the values that the parameters had when it was queued.
pub(crate) struct Step {
    pub traced: TracedStep,
    pub births: u32,
    /// The most births that it can take from the queue.
    pub link_births: u32,
    pub starts_frame: bool,
    /// It measures the particles where they are drawn with this lag.
    pub lag: Lag,
    /// The particles in the latest report.
    pub known_len: usize,
}

impl Command {
    /// Whether it changes anything that a report tells.
    pub fn changes_report(&self) -> bool {
        !matches!(self, Self::AgeQueue(_) | Self::Export(_) | Self::Trails(_) | Self::Read(_))
    }

    /// About how much memory it takes, until the device has run it.
    pub fn words(&self) -> usize {
        match self {
            Self::Step(step) => step.traced.sent.words() + step.traced.new_words,
            Self::Link(link) => link.words(),
            Self::Export(export) => export.words(),
            Self::Trails(trails) => trails.sent.words(),
            _ => 0,
        }
    }
}

impl Step {
    pub fn inputs(&self) -> Inputs<'_> {
        Inputs { sent: self.traced.sent.slices(), births: self.births }
    }

    /// `report` is the number of words to report, if any.
    pub fn plan(
        &self,
        store: &mut Store,
        recorder: &mut Recorder,
        command: u32,
        report: usize,
    ) -> Result<Place, Error> {
        let extra = Regions { readback: report, ..Regions::default() };
        let place = store.send(recorder, STEP_DATA, (self.inputs(), extra), |_| self.traced.header)?;
        self.traced.resident.iter().for_each(|block| recorder.hold(block));
        let resident = self.traced.resident.as_ref().map_or(&store.gpu.shared().no_tables, |block| block.memory());
        let Self { births, link_births, starts_frame, .. } = *self;
        let (program, resident) = (&self.traced.sent.compiled.program, Binding::Memory(resident.clone()));
        let depth = self.traced.depth.as_ref();
        let step = StepJobs { program, resident, depth, births, link_births, starts_frame, reports: report > 0 };
        Jobs { recorder, place, command }.step(store, &step).map(|()| place)
    }

    /// Adds the bytes that it moves, if as many particles die as are born.
    pub fn count_bytes(&self, columns: usize, stats: &mut ComputeStats) {
        let Compiled { traffic, .. } = &*self.traced.sent.compiled;
        let (rows, births) = (self.known_len as u64, u64::from(self.births));
        let stores = traffic.stores(self.traced.sent.slices()[0]) as u64;
        // A birth writes a row. A death writes and reads its mark and its hole, and moves a row there.
        let births_and_deaths = births * (3 * columns as u64 + 6);
        // Each word of marks is read twice and cleared, and gets a copy and a rank.
        let marks = 5 * rows.div_ceil(32);
        stats.update_bytes += 4 * rows * (traffic.own_loads as u64 + stores);
        stats.step_bytes += 4 * (rows * (traffic.loads as u64 + stores) + births_and_deaths + marks);
    }
}

pub(super) fn plan_clear(store: &Store, recorder: &mut Recorder, command: u32, resets: bool) -> Result<(), Error> {
    let place = store.send(recorder, STEP_DATA, Default::default(), |_| 0u32)?;
    Jobs { recorder, place, command }.clear(store, if resets { 0 } else { offset_of!(State, extent) / 4 })
}

pub(super) fn plan_ageing(store: &Store, recorder: &mut Recorder, command: u32, seconds: f32) -> Result<(), Error> {
    let place = store.send(recorder, STEP_DATA, Default::default(), |_| 0u32)?;
    let (program, groups) =
        (store.gpu.program(&QUEUE, "")?, store.gpu.device().looping_groups(store.shape.queue_size, 8));
    Jobs { recorder, place, command }.add(
        0,
        (&program, "age_queue"),
        &[store.state_binding()],
        [seconds.to_bits(), 0],
        groups,
    );
    Ok(())
}
