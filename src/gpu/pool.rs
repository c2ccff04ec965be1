//! The particles of a system on the GPU, as the rest of the system sees them.

use super::Gpu;
use super::context::lock;
use super::draw::trace::{DrawParams, trace_draw};
use super::program::Program;
use super::queue::backlog::Command;
use super::queue::report::{Report, Stamp};
use super::queue::store::Store;
use super::queue::submission::Submission;
use super::step::policies::{STEP, Traceable};
use super::trace::{CompiledTape, Tape, wgsl};
use crate::emit::plan::Plan;
use crate::lanes::context::RayQuery;
use crate::layout::particle::{columns, read};
use crate::sim::bounds::Extent;
use crate::sim::clock::Lag;
use crate::sim::policies::{ErasedPolicies, Policies};
use crate::sim::pool::{Counters, Pool};
use crate::{Affector, Error, Particle};
use glam::Vec3;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[allow(missing_debug_implementations)]
pub struct GpuPool {
    policies: Box<dyn Traceable>,
    traced: CompiledTape,
    /// [`trace_draw`] for the layout of this pool.
    pub(super) trace_draw: fn(&mut Tape, &DrawParams<'_>) -> usize,
    /// The latest that the device has said.
    known: Report,
    /// Drawing has only a shared reference to the system.
    submission: Mutex<Submission>,
}

impl GpuPool {
    pub(crate) fn new<P: Particle, B, U, D>(
        gpu: &Gpu,
        capacity: usize,
        policies: Policies<P, Gpu, B, U, D>,
    ) -> Result<Self, Error>
    where
        B: Affector<P, Gpu>,
        U: Affector<P, Gpu>,
        D: Affector<P, Gpu>,
    {
        let mut pool = Self {
            policies: Box::new(policies),
            traced: CompiledTape::default(),
            trace_draw: trace_draw::<P>,
            known: Report::blank(Stamp::default()),
            submission: Mutex::new(Submission::new(Store::new::<P>(gpu, capacity)?)),
        };
        pool.check().map(|()| pool)
    }

    /// Records the steps that are waiting.
    pub(crate) fn encode(&self, encoder: &mut wgpu::CommandEncoder, lag: Lag) -> Result<(), Error> {
        self.submission().encode(encoder, lag)
    }

    /// Copies every particle from the device. Call [`wait`](Self::wait) first.
    pub(crate) fn read_particles<P: Particle>(&self) -> Result<Vec<P>, Error> {
        let store = &self.submission().store;
        let mut particles = Vec::with_capacity(self.counters().alive);
        for (page, len) in store.pages.iter().zip(self.known.state.lens.map(|len| len as usize)) {
            let words = page.read(&store.gpu, columns::<P>(), len)?;
            particles.extend((0..len).map(|row| read::<P>(|column| words[column * len + row])));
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
        let submission = exclusive(&mut self.submission);
        submission.wait_for_encoder()?;
        let arrival = submission.submit(lag)?;
        submission.store.gpu.wait(&arrival)?;
        let refusal = submission.refusal.take();
        self.begin_frame();
        refusal.map_or(Ok(()), Err)
    }

    /// Runs the policies for the numbers that they have in `plan`, and returns their program.
    fn trace(&mut self, plan: &Plan) -> Result<Arc<Program>, Error> {
        let (store, revives) = (&mut exclusive(&mut self.submission).store, self.policies.can_revive());
        self.traced.tape.record(store.layout, |lanes| self.policies.trace(lanes, plan, revives));
        store.admit(&self.traced.tape)?;
        self.traced.program(&store.gpu, &STEP, store.layout)
    }

    /// Whether the device is known to hold no particles, and has none coming.
    fn is_idle(&mut self) -> bool {
        self.known.stamp.offered == exclusive(&mut self.submission).stamp.offered && self.known.counters().alive == 0
    }

    fn order(&mut self, order: Command) {
        if !self.is_idle() {
            exclusive(&mut self.submission).order(|backlog| backlog.push(order));
        }
    }
}

fn exclusive(submission: &mut Mutex<Submission>) -> &mut Submission {
    submission.get_mut().unwrap_or_else(PoisonError::into_inner)
}

impl Pool for GpuPool {
    fn begin_frame(&mut self) {
        let submission = exclusive(&mut self.submission);
        let Some(report) = submission.inbox.take().filter(|report| report.stamp.number > self.known.stamp.number)
        else {
            return;
        };
        let since = submission.stamp.offered - report.stamp.offered;
        for (page, &len) in submission.store.pages.iter_mut().zip(&report.state.lens) {
            page.most = (u64::from(len) + since).min(page.most.into()) as u32;
        }
        self.known = report;
    }

    fn step(&mut self, plan: &Plan, _: Option<&RayQuery<'_>>) {
        if plan.runs.is_empty() && self.is_idle() {
            return;
        }
        let (program, submission) = (self.trace(plan), exclusive(&mut self.submission));
        submission.stamp.serial = plan.serial;
        submission.stamp.offered += u64::from(plan.births());
        match program {
            Ok(program) => submission.order(|backlog| backlog.push_step(program, plan.births(), &self.traced.tape)),
            Err(error) => (submission.refusal, submission.stale) = (Some(error), true),
        }
    }

    fn find_owners(&mut self, owners: &mut [bool], latest: u64) -> u64 {
        if self.is_idle() {
            return latest;
        }
        let submission = exclusive(&mut self.submission);
        submission.stale |= owners.len() > submission.stamp.owners;
        submission.stamp.owners = owners.len();
        owners.iter_mut().enumerate().for_each(|(owner, alive)| *alive = self.known.may_hold(owner));
        self.known.stamp.serial
    }

    fn counters(&self) -> Counters {
        self.known.counters()
    }

    fn extent(&self, _: Lag) -> Extent {
        self.known.extent()
    }

    fn clear(&mut self, owner: Option<u32>) {
        self.order(owner.map_or(Command::Clear, Command::ClearOwner));
    }

    fn reset(&mut self) {
        let submission = exclusive(&mut self.submission);
        submission.stamp.offered_before_reset = submission.stamp.offered;
        // Reports that are still on their way have numbers no higher than this one's, so they are ignored.
        self.known = Report::blank(submission.stamp);
        submission.order(|backlog| backlog.push(Command::Reset));
    }

    fn shift_origin(&mut self, origin: Vec3) {
        self.order(Command::ShiftOrigin(origin));
    }

    fn policies_mut(&mut self) -> &mut dyn ErasedPolicies {
        self.traced.tape.tables.distrust();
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
