//! The particles of a system on the GPU, as the rest of the system sees them.

use super::Gpu;
use super::backlog::Order;
use super::context::lock;
use super::policies::{STEP, Traceable};
use super::program::{Program, Traced};
use super::report::{Report, Stamp};
use super::store::Store;
use super::work::Work;
use crate::emit::plan::Plan;
use crate::lanes::ops::RayQuery;
use crate::system::backend::{Backend, Counters, Pool};
use crate::system::bounds::Extent;
use crate::system::clock::Lag;
use crate::system::policies::Parameters;
use crate::{Error, Particle};
use glam::Vec3;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

impl Backend for Gpu {
    type Pool<P: Particle> = GpuPool;

    fn draw<'a, P: crate::Has<crate::parts::Pos>>(
        system: &'a crate::System<P, Self>,
        material: &'a crate::render::Material<P>,
    ) -> crate::render::Draw<'a> {
        system.draw_from_device(material)
    }
}

#[allow(missing_debug_implementations)]
pub struct GpuPool {
    policies: Box<dyn Traceable>,
    pub(super) traced: Traced,
    /// The latest that the device has said.
    pub(super) known: Report,
    /// Drawing has only a shared reference to the system.
    work: Mutex<Work>,
}

impl GpuPool {
    pub(super) fn new(policies: Box<dyn Traceable>, store: Store) -> Result<Self, Error> {
        let (known, work) = (Report::blank(Stamp::default()), Mutex::new(Work::new(store)));
        let mut pool = Self { policies, traced: Traced::default(), known, work };
        pool.check().map(|()| pool)
    }

    pub(super) fn work(&self) -> MutexGuard<'_, Work> {
        lock(&self.work)
    }

    /// Submits the backlog, and waits for the report on it.
    pub(super) fn wait(&mut self, lag: Lag) -> Result<(), Error> {
        let work = exclusive(&mut self.work);
        work.wait_for_encoder()?;
        let arrival = work.submit(lag)?;
        work.store.gpu.wait(&arrival)?;
        let refusal = work.refusal.take();
        self.begin_frame();
        refusal.map_or(Ok(()), Err)
    }

    /// Runs the policies for the numbers that they have in `plan`, and returns their program.
    fn trace(&mut self, plan: &Plan) -> Result<Arc<Program>, Error> {
        let (store, revives) = (&mut exclusive(&mut self.work).store, self.policies.can_revive());
        self.traced.tape.record(store.layout, |lanes| self.policies.trace(lanes, plan, revives));
        store.admit(&self.traced.tape)?;
        self.traced.program(&store.gpu, &STEP, store.layout)
    }

    /// Whether the device is known to hold no particles, and has none coming.
    fn is_idle(&mut self) -> bool {
        self.known.stamp.offered == exclusive(&mut self.work).stamp.offered && self.known.counters().alive == 0
    }

    fn order(&mut self, order: Order) {
        if !self.is_idle() {
            exclusive(&mut self.work).order(|backlog| backlog.push(order));
        }
    }
}

fn exclusive(work: &mut Mutex<Work>) -> &mut Work {
    work.get_mut().unwrap_or_else(PoisonError::into_inner)
}

impl Pool for GpuPool {
    fn begin_frame(&mut self) {
        let work = exclusive(&mut self.work);
        let Some(report) = work.inbox.take().filter(|report| report.stamp.number > self.known.stamp.number) else {
            return;
        };
        let since = work.stamp.offered - report.stamp.offered;
        for (page, &len) in work.store.pages.iter_mut().zip(&report.state.lens) {
            page.most = (u64::from(len) + since).min(page.most.into()) as u32;
        }
        self.known = report;
    }

    fn step(&mut self, plan: &Plan, _: Option<&RayQuery<'_>>) {
        if plan.runs.is_empty() && self.is_idle() {
            return;
        }
        let (program, work) = (self.trace(plan), exclusive(&mut self.work));
        work.stamp.serial = plan.serial;
        work.stamp.offered += u64::from(plan.births());
        match program {
            Ok(program) => work.order(|backlog| backlog.push_step(program, plan.births(), &self.traced.tape)),
            Err(error) => (work.refusal, work.stale) = (Some(error), true),
        }
    }

    fn census(&mut self, owners: &mut [bool], latest: u64) -> u64 {
        if self.is_idle() {
            return latest;
        }
        let work = exclusive(&mut self.work);
        work.stale |= owners.len() > work.stamp.owners;
        work.stamp.owners = owners.len();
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
        self.order(owner.map_or(Order::Clear, Order::ClearOwner));
    }

    fn reset(&mut self) {
        let work = exclusive(&mut self.work);
        work.stamp.offered_before_reset = work.stamp.offered;
        // Reports that are still on their way have numbers no higher than this one's, so they are ignored.
        self.known = Report::blank(work.stamp);
        work.order(|backlog| backlog.push(Order::Reset));
    }

    fn shift_origin(&mut self, origin: Vec3) {
        self.order(Order::ShiftOrigin(origin));
    }

    fn parameters(&mut self) -> &mut dyn Parameters {
        self.traced.tape.tables.distrust();
        &mut *self.policies
    }

    fn check(&mut self) -> Result<(), Error> {
        self.policies.check()?;
        self.trace(&Plan::default()).map(drop)
    }

    fn copy_parameters(&self) -> Box<dyn Parameters> {
        self.policies.copy()
    }
}
