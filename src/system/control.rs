//! A system with its layout and back end erased, so that its life cycle is compiled once.

use super::backend::{Counters, Pool};
use super::bounds::Bounds;
use super::clock::Clock;
use crate::emit::emitters::Emitters;
use crate::emit::slot::Slot;
use crate::emit::{Burst, Emitter, EmitterId, Pose, State};
use crate::lanes::ops::RayQuery;
use crate::{Error, check};
use glam::Vec3;
use std::any::Any;

pub(crate) struct Control<T: ?Sized = dyn Pool> {
    pub emitters: Emitters,
    pub clock: Clock,
    pub status: Status,
    /// By `Owner`, whether the last census found any particle.
    pub owners: Vec<bool>,
    pub pool: T,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Status {
    pub paused: bool,
    pub just_finished: bool,
    /// Whether it has started and not yet finished.
    pub busy: bool,
    started: bool,
    /// The last step in which anything may have been born.
    last_birth: u64,
}

impl Control {
    pub fn state(&self) -> State {
        match self.status {
            Status { started: false, .. } => State::Idle,
            Status { busy: false, .. } => State::Finished,
            Status { paused: true, .. } => State::Paused,
            _ if self.emitters.any_playing() || self.emitters.revives_alone() => State::Playing,
            _ => State::Draining,
        }
    }

    pub fn counters(&self) -> Counters {
        let counters = self.pool.counters();
        Counters { dropped: counters.dropped.saturating_add(self.emitters.dropped), ..counters }
    }

    pub fn bounds(&self) -> Option<Bounds> {
        self.pool.extent(self.clock.lag()).bounds()
    }

    /// Notes that there is something to finish.
    pub fn start(&mut self) {
        (self.status.busy, self.status.started) = (true, true);
    }

    pub fn add_emitter(&mut self, emitter: Emitter, local: bool) -> Result<EmitterId, Error> {
        let id = self.emitters.add(emitter, local)?;
        if self.emitters.get(id).is_some_and(|slot| slot.state() == State::Playing) {
            self.start();
        }
        Ok(id)
    }

    pub fn burst(&mut self, burst: Burst) -> Result<(), Error> {
        self.emitters.enqueue(burst.run(self.emitters.parent)?);
        self.start();
        Ok(())
    }

    pub fn activate(&mut self) {
        (self.status.paused, self.emitters.stopped) = (false, false);
        self.emitters.iter_mut().for_each(Slot::activate);
        if self.emitters.any_playing() {
            self.start();
        }
    }

    pub fn restart(&mut self) {
        self.pool.reset();
        let emitters = &mut self.emitters;
        emitters.clear_queue();
        emitters.finished.clear();
        emitters.iter_mut().for_each(Slot::rewind);
        (emitters.plan.time, emitters.plan.step, emitters.next_id, emitters.dropped) = (0.0, 0, 0, 0);
        (self.clock.owed, self.status) = (0.0, Status::default());
        self.activate();
    }

    pub fn deactivate(&mut self) {
        self.status.paused = false;
        self.emitters.deactivate_all();
    }

    pub fn clear(&mut self) {
        self.emitters.clear_queue();
        self.pool.clear(None);
    }

    pub fn set_pose(&mut self, pose: Pose, teleport: bool) -> Result<(), Error> {
        let parent = Some(pose.checked()?);
        self.emitters.parent = parent;
        self.emitters.iter_mut().for_each(|slot| slot.aim(None, parent, teleport));
        Ok(())
    }

    pub fn shift_origin(&mut self, origin: Vec3) -> Result<(), Error> {
        check::finite("the new origin", origin)?;
        self.emitters.shift_origin(origin);
        self.pool.shift_origin(origin);
        self.pool.parameters().shift_origin(origin);
        Ok(())
    }

    pub fn set_time_scale(&mut self, scale: f32) -> Result<(), Error> {
        check::non_negative("the time scale", scale)?;
        self.clock.scale = scale;
        Ok(())
    }

    /// Takes a frame of the caller's time, which has been checked.
    pub fn frame(&mut self, dt: f32, rays: Option<&RayQuery<'_>>) {
        self.advance((dt * self.clock.scale).min(check::LARGEST), rays);
        self.settle();
    }

    /// Moves the particles on by `seconds` of their own time.
    pub fn advance(&mut self, seconds: f32, rays: Option<&RayQuery<'_>>) {
        self.pool.begin_frame();
        self.status.just_finished = false;
        self.emitters.finished.clear();
        if self.status.paused {
            // No time passes, so no particle is born on the way that an emitter is moved.
            self.emitters.iter_mut().for_each(Slot::skip_path);
        }
        if self.status.paused || seconds == 0.0 {
            return;
        }
        let (steps, dt) = self.clock.split(seconds);
        for later in (0..steps).rev() {
            let plan = self.emitters.plan(dt, later);
            if !plan.runs.is_empty() {
                self.status.last_birth = plan.serial;
            }
            self.pool.step(plan, rays);
        }
        if !self.emitters.has_queue() {
            self.emitters.clear_queue();
        }
    }

    /// Finds what has finished.
    fn settle(&mut self) {
        if self.status.paused {
            return;
        }
        self.owners.clear();
        self.owners.resize(self.emitters.owners_to_count(), false);
        let counted = self.pool.census(&mut self.owners, self.emitters.plan.serial);
        let empty = self.pool.counters().alive == 0 && counted >= self.status.last_birth && !self.emitters.has_queue();
        self.emitters.settle(counted, |owner| self.owners.get(owner).copied().unwrap_or(!empty));
        if self.status.busy && empty && !self.emitters.any_playing() {
            (self.status.busy, self.status.just_finished) = (false, true);
        }
    }

    /// Calls `f` on the affector of type `A` that has `nth` others before it.
    pub fn tune<A: Clone + 'static>(&mut self, nth: usize, f: impl FnOnce(&mut A)) -> Result<(), Error> {
        let parameters = self.pool.parameters();
        let (before, ()) = with_nth(|v| parameters.visit(v), nth, |affector: &mut A| (affector.clone(), f(affector)))?;
        let (checked, parameters) = (self.pool.check(), self.pool.parameters());
        if let Err(error) = checked {
            with_nth(|v| parameters.visit(v), nth, |affector| *affector = before)?;
            return Err(error);
        }
        self.emitters.revives = parameters.revives();
        Ok(())
    }
}

pub(super) fn with_nth<A: 'static, R>(
    visit: impl FnOnce(&mut dyn FnMut(&mut dyn Any)),
    nth: usize,
    f: impl FnOnce(&mut A) -> R,
) -> Result<R, Error> {
    let (mut seen, mut f, mut result) = (0, Some(f), None);
    visit(&mut |affector| {
        if let Some(affector) = affector.downcast_mut() {
            if seen == nth {
                result = f.take().map(|f| f(affector));
            }
            seen += 1;
        }
    });
    result.ok_or(Error::NoSuchAffector { name: std::any::type_name::<A>() })
}

pub(crate) fn check_dt(dt: f32) -> Result<(), Error> {
    check::non_negative("the time step", dt)
}
