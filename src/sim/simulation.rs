//! The time and life cycle of one system.

use super::bounds::Bounds;
use super::clock::Clock;
use super::pool::{Counters, FrameInfo, Pool};
use super::space::OwnSpace;
use crate::affect::{Collide, Solids};
use crate::emit::emitters::Emitters;
use crate::emit::live_emitter::{LiveEmitter, Move};
use crate::emit::path::StepTime;
use crate::emit::{Burst, Emitter, EmitterId, Pose, State};
use crate::lanes::context::RayQuery;
use crate::layout::prefetch::prefetch;
use crate::{Error, check};
use glam::Vec3;

/// All the state of a system.
///
/// Its methods take the pool as `dyn Pool`, so they are compiled once for all layouts and back ends.
#[allow(missing_debug_implementations)]
pub struct Simulation<T: ?Sized = dyn Pool> {
    pub(crate) emitters: Emitters,
    pub(crate) clock: Clock,
    pub(crate) status: Status,
    /// `None` if its particles are stored in world space.
    pub(crate) space: Option<OwnSpace>,
    /// Scratch memory that says, for each `Owner`, whether it has particles.
    owners: Vec<bool>,
    pub(crate) pool: T,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Status {
    pub paused: bool,
    pub just_finished: bool,
    /// Whether it has started and not yet finished.
    pub busy: bool,
    started: bool,
    /// The serial of the last step that had births.
    last_birth: u64,
}

impl<T> Simulation<T> {
    pub(crate) fn new(emitters: Emitters, clock: Clock, space: Option<OwnSpace>, pool: T) -> Self {
        Self { emitters, clock, status: Status::default(), space, owners: Vec::new(), pool }
    }
}

/// Time.
impl Simulation {
    /// Runs one frame of the game. `dt` has been checked, and is not yet scaled.
    pub(crate) fn run_frame(&mut self, dt: f32, rays: Option<&RayQuery<'_>>) {
        prefetch(self);
        self.emitters.prefetch();
        self.simulate((dt * self.clock.scale).min(check::LARGEST), rays, true);
        self.detect_finish();
    }

    /// Runs one frame of a prewarm.
    pub(crate) fn advance(&mut self, seconds: f32, rays: Option<&RayQuery<'_>>) {
        self.simulate(seconds, rays, false);
    }

    /// Simulates `seconds`. That is one step, or any number of fixed steps.
    fn simulate(&mut self, seconds: f32, rays: Option<&RayQuery<'_>>, reports_events: bool) {
        let is_stopped = self.status.paused || seconds == 0.0;
        let (seconds, steps) = if is_stopped { (0.0, (0, 0.0)) } else { (seconds, self.clock.split(seconds)) };
        let frame = FrameInfo { seconds, lag: self.clock.lag(), space: self.space, reports_events };
        self.pool.begin_frame(frame);
        self.status.just_finished = false;
        self.emitters.finished.clear();
        if !is_stopped {
            self.emitters.begin_frame(seconds);
        }
        // Local particles are drawn at their emitter's latest pose, even in a frame that has no step.
        if (is_stopped || self.clock.fixed.is_some())
            && let Some(plan) = self.emitters.plan_moves(is_stopped)
        {
            self.pool.step(plan, None);
        }
        if !is_stopped {
            match self.space.zip(rays) {
                Some((space, rays)) => self.take_steps(steps, Some(&space.own_rays(rays))),
                None => self.take_steps(steps, rays),
            }
            self.emitters.end_frame();
        }
        self.pool.end_frame(frame);
    }

    fn take_steps(&mut self, (count, dt): (u32, f32), rays: Option<&RayQuery<'_>>) {
        for index in 0..count {
            let plan = self.emitters.plan_step(StepTime { dt, index, count, leftover: self.clock.leftover as f32 });
            if !plan.runs.is_empty() {
                self.status.last_birth = plan.serial;
            }
            self.pool.step(plan, rays);
        }
    }

    /// Takes one step of the emitters that are catching up. With no `dt`, it only forgets the events of the last.
    pub(crate) fn catch_up(&mut self, dt: Option<f32>, rays: Option<&RayQuery<'_>>) {
        let frame = FrameInfo { seconds: 0.0, lag: self.clock.lag(), space: self.space, reports_events: false };
        self.pool.begin_frame(frame);
        if let Some(dt) = dt {
            let plan = self.emitters.plan_catch_up(dt);
            self.status.last_birth = plan.serial;
            match self.space.zip(rays) {
                Some((space, rays)) => self.pool.step(plan, Some(&space.own_rays(rays))),
                None => self.pool.step(plan, rays),
            }
            self.emitters.end_frame();
        }
        self.pool.end_frame(frame);
    }

    /// The seconds of all its frames since it was restarted.
    pub(crate) fn time(&self) -> f64 {
        self.emitters.plan.time + self.clock.leftover
    }

    /// Whether it may have particles.
    pub(crate) fn has_played(&self) -> bool {
        self.time() > 0.0 || self.counters().alive > 0
    }

    /// Finds out which emitters have finished, and whether the system has.
    fn detect_finish(&mut self) {
        if self.status.paused {
            return;
        }
        // The emitters of a group do not finish one by one.
        let is_grouped = !self.emitters.groups.is_empty();
        self.owners.clear();
        self.owners.resize(if is_grouped { 0 } else { self.emitters.owners_to_find() }, false);
        let as_of = self.pool.find_owners(&mut self.owners, self.emitters.plan.serial);
        let has_queue = self.emitters.has_queue() || self.pool.expects_births();
        let empty = self.pool.counters().alive == 0 && as_of >= self.status.last_birth && !has_queue;
        if !is_grouped {
            self.emitters.finish_drained(as_of, |owner| self.owners.get(owner).copied().unwrap_or(!empty));
        }
        if self.status.busy && empty && !self.emitters.any_playing() {
            self.status.busy = false;
            self.status.just_finished = true;
        }
    }

    pub(crate) fn set_time_scale(&mut self, scale: f32) -> Result<(), Error> {
        check::non_negative("the time scale", scale)?;
        self.clock.scale = scale;
        Ok(())
    }
}

/// The life cycle.
impl Simulation {
    pub(crate) fn state(&self) -> State {
        match self.status {
            Status { started: false, .. } => State::Idle,
            Status { busy: false, .. } => State::Finished,
            Status { paused: true, .. } => State::Paused,
            _ if self.emitters.any_playing() || self.emitters.revives_without_emitter() => State::Playing,
            _ => State::Draining,
        }
    }

    pub(crate) fn counters(&self) -> Counters {
        let counters = self.pool.counters();
        Counters { dropped: counters.dropped.saturating_add(self.emitters.dropped), ..counters }
    }

    pub(crate) fn bounds(&self) -> Option<Bounds> {
        let bounds = self.pool.extent(self.clock.lag()).bounds()?;
        Some(self.space.map_or(bounds, |space| space.bounds_in_world(bounds)))
    }

    /// Records that it has particles, or soon will.
    pub(crate) fn start(&mut self) {
        self.status.busy = true;
        self.status.started = true;
    }

    pub(crate) fn add_emitter(&mut self, emitter: Emitter, local: bool) -> Result<EmitterId, Error> {
        let id = self.emitters.add(emitter, local)?;
        if self.emitters.get(id).is_some_and(|emitter| emitter.state() == State::Playing) {
            self.start();
        }
        Ok(id)
    }

    pub(crate) fn burst(&mut self, burst: Burst) -> Result<(), Error> {
        let (due, run) = self.emitters.burst_run(burst)?;
        self.emitters.enqueue(due, run);
        self.start();
        Ok(())
    }

    pub(crate) fn activate(&mut self) {
        self.status.paused = false;
        self.emitters.stopped = false;
        self.emitters.iter_mut().for_each(LiveEmitter::activate);
        if self.emitters.any_playing() {
            self.start();
        }
    }

    pub(crate) fn restart(&mut self) {
        self.pool.reset();
        self.emitters.rewind();
        self.clock.leftover = 0.0;
        self.status = Status::default();
        self.activate();
    }

    pub(crate) fn deactivate(&mut self) {
        self.status.paused = false;
        self.emitters.deactivate_all();
    }

    pub(crate) fn clear(&mut self) {
        self.emitters.clear_queue();
        self.pool.clear(None);
    }

    /// Removes the particles and the queued bursts of a group.
    pub(crate) fn clear_group(&mut self, group: usize) {
        self.emitters.clear_group_queue(group);
        self.pool.clear_group(group, self.emitters.groups.owners(group));
    }

    /// The pose of the whole system, once it has one.
    pub(crate) fn pose(&self) -> Option<Pose> {
        self.space.map(|space| space.0).or(self.emitters.parent)
    }

    pub(crate) fn set_pose(&mut self, pose: Pose, teleport: bool) -> Result<(), Error> {
        match &mut self.space {
            Some(space) => *space = OwnSpace(pose.checked()?),
            None => self.move_emitters(None, pose, teleport)?,
        }
        Ok(())
    }

    /// Moves one emitter, or with no `id` all of them together.
    pub(crate) fn move_emitters(&mut self, id: Option<EmitterId>, pose: Pose, teleport: bool) -> Result<(), Error> {
        self.emitters.set_pose(id, pose.checked()?, self.way_to_move(teleport));
        Ok(())
    }

    pub(crate) fn way_to_move(&self, teleport: bool) -> Move {
        if teleport {
            Move::Teleport
        } else if self.status.paused || self.clock.scale == 0.0 {
            Move::WhileStopped
        } else {
            Move::AlongPath
        }
    }

    /// Sets the velocity of one emitter, or with no `id` of the whole system.
    pub(crate) fn set_velocity(&mut self, id: Option<EmitterId>, velocity: Option<Vec3>) -> Result<(), Error> {
        check::finite("the velocity", velocity.unwrap_or_default())?;
        // A system does not move within its own space.
        if id.is_some() || self.space.is_none() {
            self.emitters.set_velocity(id, velocity);
        }
        Ok(())
    }

    pub(crate) fn shift_origin(&mut self, origin: Vec3) -> Result<(), Error> {
        check::finite("the new origin", origin)?;
        if let Some(OwnSpace(pose)) = &mut self.space {
            pose.position -= origin;
            self.pool.shift_late_events(origin);
            return Ok(());
        }
        self.emitters.shift_origin(origin);
        self.pool.shift_origin(origin);
        self.pool.policies_mut().shift_origin(origin);
        Ok(())
    }

    /// Gives checked `solids` to each collider that holds a set. Those of an own space are not in the world.
    pub(crate) fn set_world(&mut self, solids: &Solids) {
        if self.space.is_none() {
            self.pool.policies_mut().visit_pieces(&mut |affector| {
                let collider = affector.downcast_mut::<Collide<Solids>>();
                collider.into_iter().for_each(|collider| collider.solid.0.clone_from(&solids.0));
            });
        }
    }

    /// Changes the affector of type `A` that has `nth` others before it. A change that is refused is undone.
    pub(crate) fn tune<A: Clone + 'static>(&mut self, nth: usize, change: impl FnOnce(&mut A)) -> Result<(), Error> {
        // A copy is changed, so that a panic in `change` leaves nothing unchecked behind.
        let mut changed = self.pool.policies_mut().with_affector(nth, |affector: &mut A| affector.clone())?;
        change(&mut changed);
        let before = self.pool.policies_mut().with_affector(nth, |affector| std::mem::replace(affector, changed))?;
        if let Err(error) = self.pool.check() {
            self.pool.policies_mut().with_affector(nth, |affector| *affector = before)?;
            return Err(error);
        }
        self.emitters.revives = self.pool.policies_mut().revives();
        Ok(())
    }
}

pub(crate) fn check_dt(dt: f32) -> Result<(), Error> {
    check::non_negative("the time step", dt)
}
