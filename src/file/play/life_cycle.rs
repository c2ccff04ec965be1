//! The controls of an instance. Each one calls the same method of its effect.

use super::instance::Instance;
use super::timeline::Timeline;
use crate::affect::{Hit, Solids};
use crate::emit::{Burst, Pose, State};
use crate::scaling::Scalable;
use crate::scaling::host::{Host, OwnRays};
use crate::{Bounds, Counters, Error};
use glam::{Vec3, Vec4};

impl Instance {
    /// Simulates `dt` seconds. See [`Effect::step`](crate::Effect::step).
    pub fn step(&mut self, dt: f32) -> Result<(), Error> {
        self.step_observed(dt, |_| {})
    }

    /// Like [`step`](Self::step), and calls `stepped` with the index of each system when that has been stepped.
    ///
    /// The library reads no clock. A profiler reads its own there.
    pub fn step_observed(&mut self, dt: f32, mut stepped: impl FnMut(usize)) -> Result<(), Error> {
        let spec = &self.state.file.spec;
        let mut order = spec.order.iter().copied();
        self.effect.step_observed(dt, spec.rays(), || order.next().into_iter().for_each(&mut stepped))
    }

    /// Simulates `dt` seconds, with this ray query in place of the one that the file names.
    ///
    /// See [`Effect::step_with_rays`](crate::Effect::step_with_rays).
    pub fn step_with_rays(&mut self, dt: f32, rays: impl Fn(Vec3, Vec3) -> Option<Hit> + Sync) -> Result<(), Error> {
        self.effect.step_with_rays(dt, rays)
    }

    /// Simulates `seconds` at once. See [`Effect::prewarm`](crate::Effect::prewarm).
    pub fn prewarm(&mut self, seconds: f32) -> Result<(), Error> {
        match &self.state.file.spec.rays {
            Some(rays) => self.effect.prewarm_with_rays(seconds, &**rays),
            None => self.effect.prewarm(seconds),
        }
    }

    /// Simulates `seconds` at once, with this ray query in place of the one that the file names.
    ///
    /// See [`Effect::prewarm_with_rays`](crate::Effect::prewarm_with_rays).
    pub fn prewarm_with_rays(
        &mut self,
        seconds: f32,
        rays: impl Fn(Vec3, Vec3) -> Option<Hit> + Sync,
    ) -> Result<(), Error> {
        self.effect.prewarm_with_rays(seconds, rays)
    }

    /// Multiplies the `dt` of later steps. See [`Effect::set_time_scale`](crate::Effect::set_time_scale).
    pub fn set_time_scale(&mut self, scale: f32) -> Result<(), Error> {
        self.effect.set_time_scale(scale)
    }

    /// Multiplies the rate of every emitter. See [`Effect::set_throttle`](crate::Effect::set_throttle).
    pub fn set_throttle(&mut self, throttle: f32) -> Result<(), Error> {
        self.effect.set_throttle(throttle)
    }

    /// Multiplies the colour of all its draws. See [`Effect::set_tint`](crate::Effect::set_tint).
    pub fn set_tint(&mut self, tint: impl Into<Vec4>) -> Result<(), Error> {
        self.effect.set_tint(tint)
    }

    /// The stage that it has reached in its life cycle. See [`Effect::state`](crate::Effect::state).
    pub fn state(&self) -> State {
        self.effect.state()
    }

    /// Whether it finished in the last step. See [`Effect::just_finished`](crate::Effect::just_finished).
    pub fn just_finished(&self) -> bool {
        self.effect.just_finished()
    }

    /// Starts each emitter that is not playing. See [`Effect::activate`](crate::Effect::activate).
    pub fn activate(&mut self) {
        self.state.timeline.activate(self.effect.time(), self.effect.is_playing());
        self.effect.activate();
    }

    /// Removes all particles and trails, and starts again with the file's prewarm. See [`Effect::restart`](crate::Effect::restart).
    pub fn restart(&mut self) {
        self.state.timeline = Timeline::default();
        self.effect.restart();
        self.prewarm_as_file_says();
    }

    pub(super) fn prewarm_as_file_says(&mut self) {
        let seconds = self.state.file.spec.prewarm;
        if seconds > 0.0 {
            self.prewarm(seconds).expect("the time was checked when the file was loaded");
        }
    }

    /// Stops its emitters and rebirths. See [`Effect::deactivate`](crate::Effect::deactivate).
    pub fn deactivate(&mut self) {
        self.state.timeline.deactivate(self.effect.time());
        self.effect.deactivate();
    }

    /// Stops its time until it is resumed. See [`Effect::pause`](crate::Effect::pause).
    pub fn pause(&mut self) {
        self.effect.pause();
    }

    /// Ends a pause. See [`Effect::resume`](crate::Effect::resume).
    pub fn resume(&mut self) {
        self.effect.resume();
    }

    /// Removes all particles and trails. Emitters keep playing. See [`Effect::clear`](crate::Effect::clear).
    pub fn clear(&mut self) {
        self.effect.clear();
    }

    /// Moves all its emitters together. See [`Effect::move_to`](crate::Effect::move_to).
    pub fn move_to(&mut self, pose: impl Into<Pose>) -> Result<(), Error> {
        self.effect.move_to(pose)
    }

    /// Moves all its emitters, with no births along the path. See [`Effect::teleport`](crate::Effect::teleport).
    pub fn teleport(&mut self, pose: impl Into<Pose>) -> Result<(), Error> {
        self.effect.teleport(pose)
    }

    /// Sets the velocity that its newborns inherit. See [`Effect::set_velocity`](crate::Effect::set_velocity).
    pub fn set_velocity(&mut self, velocity: impl Into<Option<Vec3>>) -> Result<(), Error> {
        self.effect.set_velocity(velocity)
    }

    /// Makes `origin` the new origin of the world. See [`Effect::shift_origin`](crate::Effect::shift_origin).
    pub fn shift_origin(&mut self, origin: impl Into<Vec3>) -> Result<(), Error> {
        let origin = origin.into();
        self.effect.shift_origin(origin)?;
        self.state.origin += origin;
        Ok(())
    }

    /// Gives the game's solids to each `collide_world`. See [`Effect::set_world`](crate::Effect::set_world).
    pub fn set_world(&mut self, solids: &Solids) -> Result<(), Error> {
        self.effect.set_world(solids)?;
        self.state.choices.set_world(solids, self.state.origin);
        Ok(())
    }

    /// Whether the file's `scaling` has culled it.
    pub fn is_asleep(&self) -> bool {
        self.effect.is_asleep()
    }

    /// The box around its particles, if it has any. See [`Effect::bounds`](crate::Effect::bounds).
    pub fn bounds(&self) -> Option<Bounds> {
        self.effect.bounds()
    }

    /// The sums of the counters of its systems. See [`Effect::counters`](crate::Effect::counters).
    pub fn counters(&self) -> Counters {
        self.effect.counters()
    }

    /// Queues the burst in every system that no sub-emitter feeds.
    ///
    /// See [`Effect::burst_each`](crate::Effect::burst_each).
    pub fn burst_each(&mut self, burst: Burst) -> Result<(), Error> {
        self.effect.burst_each(burst)
    }
}

impl Scalable for Instance {
    fn host(&mut self) -> &mut dyn Host {
        &mut self.effect
    }

    fn own_rays(&self) -> Option<OwnRays> {
        self.state.file.spec.rays.clone()
    }
}
