//! The particles of a system on the GPU, as the rest of the system sees them.

use super::Gpu;
use super::draw::trace::DrawTrace;
use super::events::arrivals::Arrivals;
use super::events::export::{Export, ExportedList};
use super::events::link::LinkTrace;
use super::queue::command::{Command, STEP_DATA, Step};
use super::queue::report::Report;
use super::queue::submission::{Inbox, Submission};
use super::queue::system_queue::SystemQueue;
use super::read_back::ReadBack;
use super::records::{FEW_TIES, StepHeader, SurveyHeader};
use super::step::jobs::{ADMISSION, EVENTS, REMOVAL};
use super::step::policies::Traceable;
use super::step::store::Store;
use super::step::survey::trace_survey;
use super::step::tracing::TracedPolicies;
use super::trace::Tracer;
use crate::affect::EventKind;
use crate::device::lock::lock;
use crate::emit::plan::Plan;
use crate::lanes::context::RayQuery;
use crate::layout::{ErasedLayout, Layout};
use crate::sim::bounds::CentreBounds;
use crate::sim::clock::Lag;
use crate::sim::events::Limits;
use crate::sim::policies::ErasedPolicies;
use crate::sim::pool::{Counters, FrameInfo, Pool, TypedPool};
use crate::{Error, Event, Particle};
use glam::Vec3;
use std::ops::Range;

/// Every frame copies room for the limit of events, so the plays of a pool do not multiply it past this.
const MAX_POOL_EVENTS: usize = 1 << 16;

#[allow(missing_debug_implementations)]
pub struct GpuPool {
    pub(super) layout: ErasedLayout,
    pub(super) traces: Traces,
    pub(super) queue: SystemQueue,
    /// For each link into it, the salt of that link and how many events of a frame it takes.
    pub(super) links: Vec<(u32, u32)>,
    /// Whether the current frame has had a step on the device, so that it can have events.
    pub(super) has_stepped: bool,
    /// Whether its last sort found few particles with the same main key.
    pub(super) has_few_ties: bool,
    /// The seconds of all its frames, even those of a prewarm. It is never reset.
    pub(super) time: f64,
    defaults: Vec<u32>,
    policies: TracedPolicies,
    inbox: Inbox,
    /// The latest report from the device.
    report: Report,
    /// It is copied with each report, because drawing reads the counters while the queue is locked.
    encoders_lost: u64,
    arrivals: Arrivals,
    frame: FrameInfo,
    /// If groups share it, the serial of the last step in which each had births, and the owners of one.
    group_births: Vec<u64>,
    group_size: u32,
}

/// The functions that trace code for the layout of a pool.
pub(super) struct Traces {
    pub draw: fn(&DrawTrace<'_>, Tracer<'_>) -> usize,
    pub link: fn(&LinkTrace<'_>, Tracer<'_>),
}

impl GpuPool {
    /// `lag` is that of its clock. The caller must build its pipelines.
    pub(crate) fn new<P: Particle>(
        gpu: &Gpu,
        layout: Layout<P>,
        capacity: usize,
        lag: Lag,
        policies: Box<dyn Traceable>,
    ) -> Result<Self, Error> {
        let submission = Submission::new(Store::new(gpu, layout.erased(), capacity)?, lag, trace_survey::<P>)?;
        gpu.program(&REMOVAL, "")?;
        Ok(Self {
            layout: layout.erased(),
            traces: Traces { draw: |it, lanes| it.trace::<P>(lanes), link: |it, lanes| it.trace::<P>(lanes) },
            links: Vec::new(),
            has_stepped: false,
            has_few_ties: false,
            time: 0.0,
            defaults: layout.table().default_row(),
            policies: TracedPolicies::new(policies),
            inbox: submission.inbox.clone(),
            report: Report::default(),
            encoders_lost: 0,
            arrivals: Arrivals::new(layout),
            frame: FrameInfo { seconds: 0.0, lag, space: None, reports_events: false },
            group_births: Vec::new(),
            group_size: 0,
            queue: SystemQueue::new(submission),
        })
    }

    /// Records the steps that are waiting.
    pub(crate) fn encode(&self, encoder: &mut wgpu::CommandEncoder) -> Result<(), Error> {
        self.queue.encode(encoder)
    }

    /// Submits the steps that are waiting, and waits for a report with this lag.
    pub(crate) fn wait(&mut self, lag: Lag) -> Result<(), Error> {
        let mut submission = self.queue.lock();
        submission.lag = lag;
        submission.needs_report |= lag != Lag::NONE;
        drop(submission);
        self.queue.wait()?;
        self.take_report();
        self.queue.take_error()
    }

    pub(crate) fn start_read_back<P: Particle>(&mut self, layout: Layout<P>) -> ReadBack<P> {
        let (read_back, request) = ReadBack::new(layout);
        self.queue.enqueue(Command::Read(request));
        read_back
    }

    /// The source of the step shader.
    pub(crate) fn wgsl(&self) -> &str {
        &self.policies.last().0.program.source
    }

    /// How many columns the update loads for each particle, and how many it stores.
    pub(crate) fn traffic(&self) -> (usize, usize) {
        let (compiled, parameters) = self.policies.last();
        (compiled.traffic.own_loads, compiled.traffic.stores(parameters))
    }

    pub(super) fn restarts(&self) -> u64 {
        self.arrivals.now.restarts
    }

    /// Whether the latest report shows no particles, and no births have been requested since.
    pub(super) fn is_idle(&self) -> bool {
        let requested_births = self.queue.lock().progress.requested_births;
        self.report.progress.requested_births == requested_births
            && self.counters().alive == 0
            && !self.expects_births()
    }

    /// Records up to `limit` events with this bit in each frame.
    pub(super) fn listen(&mut self, bit: u32, limit: u32) -> Result<(), Error> {
        let is_new = self.queue.lock().store.listen(bit, Some(limit))?;
        if is_new { self.queue.gpu().program(&EVENTS, "").and_then(|_| self.build_pipelines()) } else { Ok(()) }
    }

    /// The limit of a link is not the game's choice, so it is lowered to what the device can hold.
    pub(super) fn limit_for_links(&self, limit: usize) -> u32 {
        let store = &self.queue.lock().store;
        (limit as u32).min(store.share_of_buffer(store.event_words()))
    }

    fn take_report(&mut self) {
        self.encoders_lost = self.queue.lock().encoders.count_lost();
        let is_newer = |report: &Report| report.progress.report_number > self.report.progress.report_number;
        let Some(report) = lock(&self.inbox).take().filter(is_newer) else { return };
        if report.state.ties != 0 {
            self.has_few_ties = report.state.ties == FEW_TIES;
        }
        self.report = report;
        if !self.expects_births() {
            let mut submission = self.queue.lock();
            let births_since = submission.progress.requested_births - self.report.progress.requested_births;
            for (page, &len) in submission.store.pages.iter_mut().zip(&self.report.lens) {
                page.max_len = (u64::from(len) + births_since).min(page.max_len.into()) as u32;
            }
        }
    }

    /// The command for `plan`, with the values that the parameters have now.
    fn trace(&mut self, plan: &Plan) -> Result<Step, Error> {
        // The device alone knows how many births its links have queued.
        let takes_from_queue = self.expects_births() && !plan.only_moves;
        let store = &mut self.queue.lock().store;
        let step = Step {
            traced: self.policies.step(store, plan, self.frame, !self.links.is_empty())?,
            births: plan.births(),
            link_births: if takes_from_queue { store.capacity() } else { 0 },
            starts_frame: !(self.has_stepped || plan.only_moves),
            lag: self.frame.lag,
            known_len: self.report.counters().alive,
        };
        store.gpu.device().check_words(STEP_DATA, store.upload_words::<StepHeader>(step.inputs()) as u64)?;
        Ok(step)
    }

    /// Queues `command`, unless there are no particles for it to act on.
    fn enqueue_unless_idle(&mut self, command: Command) {
        if !self.is_idle() {
            self.queue.enqueue(command);
        }
    }

    /// Queues the commands that send the events of this frame to the game.
    fn export_events(&self) {
        let Arrivals { limits, arrived, now, .. } = &self.arrivals;
        for bit in limits.bits() {
            let list = {
                let store = &self.queue.lock().store;
                let Some(index) = store.shape.list_of(bit) else { continue };
                let room = limits.room(bit, 0).min(store.shape.listeners[index].room as usize) as u32;
                ExportedList { index, room, event_words: store.event_words() }
            };
            self.queue.enqueue(Command::Export(Export { list, bit, frame: *now, arrived: arrived.clone() }));
        }
    }
}

impl Pool for GpuPool {
    fn begin_frame(&mut self, frame: FrameInfo) {
        self.take_report();
        (self.frame, self.has_stepped) = (frame, false);
        self.time += f64::from(frame.seconds);
        self.arrivals.begin_frame(if frame.reports_events { frame.seconds } else { 0.0 }, frame.space);
        self.queue.lock().lag = frame.lag;
        // Without a fixed step, no birth waits past its own frame.
        if frame.seconds > 0.0 && frame.lag.step > 0.0 && self.expects_births() {
            self.queue.enqueue(Command::AgeQueue(frame.seconds));
        }
    }

    fn step(&mut self, plan: &Plan, _: Option<&RayQuery<'_>>) {
        if plan.runs.is_empty() && self.is_idle() {
            return;
        }
        for run in plan.runs.iter().filter(|_| self.group_size > 0) {
            let group = run.owner.wrapping_sub(1) / self.group_size;
            self.group_births.get_mut(group as usize).into_iter().for_each(|serial| *serial = plan.serial);
        }
        let traced = self.trace(plan);
        let mut submission = self.queue.lock();
        submission.progress.serial = plan.serial;
        submission.progress.requested_births += u64::from(plan.births());
        let queued = traced.map(|step| submission.enqueue(Command::Step(step)));
        drop(submission);
        match queued {
            Ok(()) => self.has_stepped |= !plan.only_moves,
            Err(error) => self.fail(error),
        }
        self.queue.submit_if_full(false);
    }

    fn end_frame(&mut self, frame: FrameInfo) {
        if frame.reports_events && self.arrivals.limits.kinds != 0 {
            if self.has_stepped {
                self.export_events();
            }
            self.arrivals.receive();
        }
    }

    fn end_effect_frame(&mut self) {
        self.queue.submit_if_full(true);
    }

    fn find_owners(&mut self, owners: &mut [bool], latest: u64) -> u64 {
        if self.is_idle() {
            return latest;
        }
        if self.group_size == 0 {
            let mut submission = self.queue.lock();
            submission.needs_report |= owners.len() > submission.store.offsets.pool.owner_count as usize;
            let counted = submission.store.count_owners(owners.len(), 0);
            submission.pending_error = submission.pending_error.take().or(counted.err());
        }
        owners.iter_mut().enumerate().for_each(|(owner, alive)| *alive = self.report.may_hold(owner));
        self.report.progress.serial
    }

    fn expects_births(&self) -> bool {
        !self.links.is_empty()
            && (self.report.state.waiting > 0
                || self.report.progress.link_frames != self.queue.lock().progress.link_frames)
    }

    fn fail(&self, error: Error) {
        let mut submission = self.queue.lock();
        submission.pending_error = Some(error);
        submission.needs_report = true;
    }

    fn is_occupied(&self, group: usize) -> bool {
        self.group_births[group] > self.report.progress.serial || self.report.may_hold(group)
    }

    fn counters(&self) -> Counters {
        let counters = self.report.counters();
        Counters {
            events_lost: counters.events_lost + self.arrivals.lost,
            encoders_lost: self.encoders_lost,
            ..counters
        }
    }

    fn extent(&self, _: Lag) -> CentreBounds {
        self.report.extent()
    }

    fn clear(&mut self, owner: Option<u32>) {
        match owner {
            Some(owner) => self.clear_group(0, owner..owner + 1),
            None => {
                self.arrivals.clear();
                self.enqueue_unless_idle(Command::Clear);
            }
        }
    }

    fn clear_group(&mut self, _: usize, owners: Range<u32>) {
        let (first_cleared, cleared_owners) = (owners.start, owners.end - owners.start);
        self.enqueue_unless_idle(Command::Survey(SurveyHeader { origin: Vec3::ZERO, first_cleared, cleared_owners }));
    }

    fn reset(&mut self) {
        let mut submission = self.queue.lock();
        submission.progress.requested_before_reset = submission.progress.requested_births;
        // Reports that have not arrived yet have numbers no higher than this one, so they are ignored.
        self.report = Report::empty(submission.progress);
        submission.encoders = Default::default();
        self.encoders_lost = 0;
        drop(submission);
        self.has_stepped = false;
        self.arrivals.reset();
        self.queue.enqueue(Command::Reset);
    }

    fn shift_late_events(&mut self, origin: Vec3) {
        self.arrivals.now.origin += origin;
    }

    fn shift_origin(&mut self, origin: Vec3) {
        self.shift_late_events(origin);
        self.enqueue_unless_idle(Command::Survey(SurveyHeader { origin, ..SurveyHeader::default() }));
    }

    fn policies(&self) -> &dyn ErasedPolicies {
        self.policies.policies()
    }

    fn policies_mut(&mut self) -> &mut dyn ErasedPolicies {
        self.policies.policies_mut()
    }

    fn build_pipelines(&mut self) -> Result<(), Error> {
        self.trace(&Plan::default()).map(drop)
    }

    fn clone_policies(&self) -> Box<dyn ErasedPolicies> {
        self.policies.policies().copy()
    }
}

impl<P: Particle> TypedPool<P> for GpuPool {
    fn defaults(&self) -> &[u32] {
        &self.defaults
    }

    fn events(&self, _: bool) -> &[Event<P>] {
        self.arrivals.events()
    }

    fn limits(&self) -> Limits {
        self.arrivals.limits
    }

    fn listen(&mut self, limits: Limits) -> Result<(), Error> {
        limits.bits().try_for_each(|bit| self.listen(bit, limits.limit as u32))?;
        self.arrivals.limits.include(limits);
        Ok(())
    }

    fn listen_for_link(&mut self, kind: EventKind, limit: usize) {
        let limit = self.limit_for_links(limit);
        self.arrivals.limits.include_link(kind, limit as usize);
        self.listen(kind.bit(), limit).unwrap_or_else(|error| self.fail(error));
    }

    fn shared(&self, groups: usize, group_size: usize, capacity: usize) -> Result<Self, Error> {
        let layout = self.arrivals.layout::<P>();
        let mut pool =
            Self::new(self.queue.gpu(), layout, groups * capacity, self.frame.lag, self.policies.policies().copy())?;
        pool.queue.lock().store.count_owners(groups, group_size)?;
        (pool.group_births, pool.group_size) = (vec![0; groups], group_size as u32);
        self.queue.gpu().program(&ADMISSION, "")?;
        let limits = self.arrivals.limits;
        TypedPool::<P>::listen(&mut pool, limits.times(groups.min(MAX_POOL_EVENTS / limits.limit.max(1)).max(1)))?;
        pool.build_pipelines().map(|()| pool)
    }
}
