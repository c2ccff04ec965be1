//! The particles of a system on the GPU, as the rest of the system sees them.

use super::Gpu;
use super::context::lock;
use super::draw::trace::{DrawParams, trace_draw};
use super::program::Program;
use super::queue::backlog::Command;
use super::queue::report::{Progress, Report};
use super::queue::store::Store;
use super::queue::submission::Submission;
use super::step::policies::{STEP, Traceable};
use super::trace::{CompiledTape, Tape, wgsl};
use crate::emit::plan::Plan;
use crate::lanes::context::RayQuery;
use crate::layout::{ErasedLayout, Layout};
use crate::sim::bounds::CentreBounds;
use crate::sim::clock::Lag;
use crate::sim::policies::ErasedPolicies;
use crate::sim::pool::{Counters, Pool};
use crate::{Error, Particle};
use glam::Vec3;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[allow(missing_debug_implementations)]
pub struct GpuPool {
    pub(super) layout: ErasedLayout,
    policies: Box<dyn Traceable>,
    traced: CompiledTape,
    /// [`trace_draw`] for the layout of this pool.
    pub(super) trace_draw: fn(&mut Tape, &DrawParams<'_>) -> usize,
    /// The latest report from the device.
    report: Report,
    /// This is in a mutex because drawing has only a shared reference to the system.
    submission: Mutex<Submission>,
}

impl GpuPool {
    pub(crate) fn new<P: Particle>(
        gpu: &Gpu,
        layout: Layout<P>,
        capacity: usize,
        policies: Box<dyn Traceable>,
    ) -> Result<Self, Error> {
        let mut pool = Self {
            layout: layout.erased(),
            policies,
            traced: CompiledTape::default(),
            trace_draw: trace_draw::<P>,
            report: Report::empty(Progress::default()),
            submission: Mutex::new(Submission::new(Store::new(gpu, layout, capacity)?)),
        };
        pool.check().map(|()| pool)
    }

    /// Records the steps that are waiting.
    pub(crate) fn encode(&self, encoder: &mut wgpu::CommandEncoder, lag: Lag) -> Result<(), Error> {
        self.submission().encode(encoder, lag)
    }

    /// Copies every particle from the device. Call [`wait`](Self::wait) first.
    pub(crate) fn read_particles<P: Particle>(&self, layout: Layout<P>) -> Result<Vec<P>, Error> {
        let store = &self.submission().store;
        let mut particles = Vec::with_capacity(self.counters().alive);
        for (page, len) in store.pages.iter().zip(self.report.state.lens.map(|len| len as usize)) {
            let words = page.read(&store.gpu, layout.columns(), len)?;
            particles.extend((0..len).map(|row| layout.read(|column| words[column * len + row])));
        }
        Ok(particles)
    }

    /// The source of the step shader.
    pub(crate) fn wgsl(&self) -> &str {
        &self.traced.compiled().1.source
    }

    /// How many columns the update loads for each particle, and how many it stores.
    pub(crate) fn traffic(&self) -> (usize, usize) {
        wgsl::traffic(self.traced.compiled().0, "update")
    }

    pub(super) fn submission(&self) -> MutexGuard<'_, Submission> {
        lock(&self.submission)
    }

    /// Submits the backlog, and waits for the report on it.
    pub(crate) fn wait(&mut self, lag: Lag) -> Result<(), Error> {
        let submission = get_mut(&mut self.submission);
        submission.wait_for_encoder()?;
        let receiver = submission.submit(lag)?;
        submission.store.gpu.wait(&receiver)?;
        let pending_error = submission.pending_error.take();
        self.begin_frame();
        pending_error.map_or(Ok(()), Err)
    }

    /// Traces the policies to record their parameters for `plan`, and returns their program.
    fn trace(&mut self, plan: &Plan) -> Result<Arc<Program>, Error> {
        let store = &mut get_mut(&mut self.submission).store;
        let can_revive = self.policies.can_revive();
        self.traced.tape.record(store.layout, |lanes| self.policies.trace(lanes, plan, can_revive));
        store.reserve(&self.traced.tape)?;
        self.traced.program(&store.gpu, &STEP, store.layout)
    }

    /// Whether the latest report shows no particles, and no births have been requested since.
    fn is_idle(&mut self) -> bool {
        let requested_births = get_mut(&mut self.submission).progress.requested_births;
        self.report.progress.requested_births == requested_births && self.report.counters().alive == 0
    }

    /// Queues `command`, unless there are no particles for it to act on.
    fn enqueue_unless_idle(&mut self, command: Command) {
        if !self.is_idle() {
            get_mut(&mut self.submission).enqueue(|backlog| backlog.push(command));
        }
    }
}

fn get_mut(submission: &mut Mutex<Submission>) -> &mut Submission {
    submission.get_mut().unwrap_or_else(PoisonError::into_inner)
}

impl Pool for GpuPool {
    fn begin_frame(&mut self) {
        let submission = get_mut(&mut self.submission);
        let is_newer = |report: &Report| report.progress.report_number > self.report.progress.report_number;
        let Some(report) = submission.reports.take().filter(is_newer) else { return };
        let births_since = submission.progress.requested_births - report.progress.requested_births;
        for (page, &len) in submission.store.pages.iter_mut().zip(&report.state.lens) {
            page.max_len = (u64::from(len) + births_since).min(page.max_len.into()) as u32;
        }
        self.report = report;
    }

    fn step(&mut self, plan: &Plan, _: Option<&RayQuery<'_>>) {
        if plan.runs.is_empty() && self.is_idle() {
            return;
        }
        let program = self.trace(plan);
        let submission = get_mut(&mut self.submission);
        submission.progress.serial = plan.serial;
        submission.progress.requested_births += u64::from(plan.births());
        match program {
            Ok(program) => submission.enqueue(|backlog| backlog.push_step(program, plan.births(), &self.traced.tape)),
            Err(error) => {
                submission.pending_error = Some(error);
                submission.needs_report = true;
            }
        }
    }

    fn find_owners(&mut self, owners: &mut [bool], latest: u64) -> u64 {
        if self.is_idle() {
            return latest;
        }
        let submission = get_mut(&mut self.submission);
        submission.needs_report |= owners.len() > submission.progress.owner_count;
        submission.progress.owner_count = owners.len();
        owners.iter_mut().enumerate().for_each(|(owner, alive)| *alive = self.report.may_hold(owner));
        self.report.progress.serial
    }

    fn counters(&self) -> Counters {
        self.report.counters()
    }

    fn extent(&self, _: Lag) -> CentreBounds {
        self.report.extent()
    }

    fn clear(&mut self, owner: Option<u32>) {
        self.enqueue_unless_idle(owner.map_or(Command::Clear, Command::ClearOwner));
    }

    fn reset(&mut self) {
        let submission = get_mut(&mut self.submission);
        submission.progress.requested_before_reset = submission.progress.requested_births;
        // Reports that have not arrived yet have numbers no higher than this one, so they are ignored.
        self.report = Report::empty(submission.progress);
        submission.enqueue(|backlog| backlog.push(Command::Reset));
    }

    fn shift_origin(&mut self, origin: Vec3) {
        self.enqueue_unless_idle(Command::ShiftOrigin(origin));
    }

    fn policies_mut(&mut self) -> &mut dyn ErasedPolicies {
        self.traced.tape.tables.invalidate();
        &mut *self.policies
    }

    fn check(&mut self) -> Result<(), Error> {
        self.policies.check()?;
        self.trace(&Plan::default()).map(drop)
    }

    fn clone_policies(&self) -> Box<dyn ErasedPolicies> {
        self.policies.copy()
    }
}
