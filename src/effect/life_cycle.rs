//! Stepping an effect, and controlling all its systems together.

use super::reload::GameRays;
use crate::affect::collide::rays::ray_query;
use crate::affect::{Hit, Solid, Solids};
use crate::emit::birth_run::Tint;
use crate::emit::{Pose, State};
use crate::sim::clock::prewarm_frames;
use crate::sim::simulation::{Simulation, check_dt};
use crate::{Bounds, Counters, Effect, Error, check};
use glam::{Vec3, Vec4};

impl Effect {
    /// Simulates `dt` seconds in every system, as [`System::step`](crate::System::step) does, and records the trails.
    pub fn step(&mut self, dt: f32) -> Result<(), Error> {
        self.step_observed(dt, None, || {})
    }

    /// Like [`step`](Self::step), with the game's own ray query for colliders that hold [`Rays`](crate::affect::Rays).
    ///
    /// `rays` takes a start and an end, and returns the first hit between them.
    pub fn step_with_rays(&mut self, dt: f32, rays: impl Fn(Vec3, Vec3) -> Option<Hit> + Sync) -> Result<(), Error> {
        self.step_observed(dt, Some(&rays), || {})
    }

    /// Calls `stepped` after the step of each system.
    pub(crate) fn step_observed(
        &mut self,
        dt: f32,
        rays: Option<GameRays<'_>>,
        mut stepped: impl FnMut(),
    ) -> Result<(), Error> {
        check_dt(dt)?;
        let rays = rays.map(ray_query);
        self.step_systems(|simulation| {
            simulation.run_frame(dt, rays.as_ref().map(|rays| rays as _));
            stepped();
        });
        Ok(())
    }

    /// Simulates `seconds` at once, as [`System::prewarm`](crate::System::prewarm) does.
    pub fn prewarm(&mut self, seconds: f32) -> Result<(), Error> {
        prewarm_frames(seconds)?.for_each(|dt| self.step_systems(|simulation| simulation.advance(dt, None)));
        Ok(())
    }

    /// Like [`prewarm`](Self::prewarm), with a ray query as in [`step_with_rays`](Self::step_with_rays).
    pub fn prewarm_with_rays(
        &mut self,
        seconds: f32,
        rays: impl Fn(Vec3, Vec3) -> Option<Hit> + Sync,
    ) -> Result<(), Error> {
        let rays = ray_query(rays);
        prewarm_frames(seconds)?.for_each(|dt| self.step_systems(|simulation| simulation.advance(dt, Some(&rays))));
        Ok(())
    }

    /// Multiplies the `dt` of later steps, in the systems that it has now.
    pub fn set_time_scale(&mut self, scale: f32) -> Result<(), Error> {
        self.simulations_mut().try_for_each(|simulation| simulation.set_time_scale(scale))
    }

    /// Multiplies the rate of every emitter by `throttle`, on top of the emitter's own throttle.
    ///
    /// Pulses, bursts and links are not changed.
    ///
    /// ```
    /// use motes::prelude::*;
    ///
    /// let mut fire = Effect::new();
    /// let flames = fire.add(System::<Parts![Pos]>::builder(100).build()?);
    /// fire[flames].add_emitter(Emitter::new(Rate(100.0)))?;
    /// fire.set_throttle(0.25)?;
    /// fire.step(1.0)?;
    /// assert_eq!(fire[flames].len(), 25);
    /// # Ok::<(), motes::Error>(())
    /// ```
    pub fn set_throttle(&mut self, throttle: f32) -> Result<(), Error> {
        check::non_negative("the throttle", throttle)?;
        self.throttle = throttle;
        Ok(())
    }

    /// Multiplies the colour of all its draws by `tint`, a linear colour. That includes living particles and trails.
    ///
    /// The particles and the materials keep their own colours.
    pub fn set_tint(&mut self, tint: impl Into<Vec4>) -> Result<(), Error> {
        self.tint = Tint::checked(tint.into())?.linear.into();
        Ok(())
    }

    /// The colour that [`set_tint`](Self::set_tint) gave it, for a renderer of your own. The default is white.
    pub fn tint(&self) -> Vec4 {
        self.tint
    }

    /// The first of these states that any of its systems has: playing, paused, draining, finished, idle.
    pub fn state(&self) -> State {
        let states = [State::Playing, State::Paused, State::Draining, State::Finished];
        let any_has = |state: &State| self.simulations().any(|simulation| simulation.state() == *state);
        states.into_iter().find(any_has).unwrap_or(State::Idle)
    }

    /// Whether its last system finished in the last step. This is true exactly once each time that it plays.
    pub fn just_finished(&self) -> bool {
        let statuses = || self.simulations().map(|simulation| simulation.status);
        statuses().any(|status| status.just_finished) && !statuses().any(|status| status.busy && !status.just_finished)
    }

    /// Starts each emitter that is not playing, as [`System::activate`](crate::System::activate) does.
    pub fn activate(&mut self) {
        self.simulations_mut().for_each(Simulation::activate);
    }

    /// Restarts every system, as [`System::restart`](crate::System::restart) does, and removes the trails.
    pub fn restart(&mut self) {
        self.simulations_mut().for_each(Simulation::restart);
        #[cfg(feature = "render")]
        self.draw_list.clear_trails();
    }

    /// Stops its emitters and rebirths, as [`System::deactivate`](crate::System::deactivate) does.
    pub fn deactivate(&mut self) {
        self.simulations_mut().for_each(Simulation::deactivate);
    }

    /// Stops its time until it is resumed. Its particles are still drawn.
    pub fn pause(&mut self) {
        self.simulations_mut().for_each(|simulation| simulation.status.paused = true);
    }

    /// Ends a pause.
    pub fn resume(&mut self) {
        self.simulations_mut().for_each(|simulation| simulation.status.paused = false);
    }

    /// Removes every particle, queued burst and trail now, with no death policy or event. Emitters keep playing.
    pub fn clear(&mut self) {
        self.simulations_mut().for_each(Simulation::clear);
        #[cfg(feature = "render")]
        self.draw_list.clear_trails();
    }

    /// Moves all its emitters together, as [`System::move_to`](crate::System::move_to) does.
    pub fn move_to(&mut self, pose: impl Into<Pose>) -> Result<(), Error> {
        self.set_pose(pose.into(), false)
    }

    /// Like [`move_to`](Self::move_to), but nothing is born along the path.
    pub fn teleport(&mut self, pose: impl Into<Pose>) -> Result<(), Error> {
        self.set_pose(pose.into(), true)
    }

    /// Gives a velocity to all its systems, as [`System::set_velocity`](crate::System::set_velocity) does.
    pub fn set_velocity(&mut self, velocity: impl Into<Option<Vec3>>) -> Result<(), Error> {
        let velocity = velocity.into();
        check::finite("the velocity", velocity.unwrap_or_default())?;
        self.velocity = velocity;
        self.simulations_mut().try_for_each(|simulation| simulation.set_velocity(None, velocity))
    }

    /// Makes `origin` the new origin of the world, as [`System::shift_origin`](crate::System::shift_origin) does.
    ///
    /// The trails move too.
    pub fn shift_origin(&mut self, origin: impl Into<Vec3>) -> Result<(), Error> {
        let origin = origin.into();
        self.simulations_mut().try_for_each(|simulation| simulation.shift_origin(origin))?;
        #[cfg(feature = "render")]
        self.draw_list.shift_trails(origin);
        Ok(())
    }

    /// The box around the [`bounds`](crate::System::bounds) of all its systems, or `None` if there are no particles.
    pub fn bounds(&self) -> Option<Bounds> {
        self.simulations().filter_map(Simulation::bounds).reduce(Bounds::union)
    }

    /// The sums of the counters of all its systems and trails.
    pub fn counters(&self) -> Counters {
        let sums = self.simulations().map(Simulation::counters).fold(Counters::default(), Counters::plus);
        #[cfg(feature = "render")]
        let sums = Counters { trail_points_dropped: self.draw_list.dropped_trail_points(), ..sums };
        sums
    }

    /// Gives `solids` to every `Collide<Solids>` in its systems, in place of those that they have.
    ///
    /// It builds no pipeline. A system with an [own space](crate::Builder::own_space) is left as it is.
    pub fn set_world(&mut self, solids: &Solids) -> Result<(), Error> {
        solids.validate()?;
        self.simulations_mut().for_each(|simulation| simulation.set_world(solids));
        self.world.clone_from(solids);
        Ok(())
    }

    /// The solids of the last [`set_world`](Self::set_world).
    pub fn world(&self) -> &Solids {
        &self.world
    }

    /// Runs one frame, with `step` for each system.
    pub(super) fn step_systems(&mut self, step: impl FnMut(&mut Simulation)) {
        self.step_linked(step);
        #[cfg(feature = "render")]
        self.draw_list.record_trails(&self.systems);
        self.end_frame();
    }

    /// Calls `step` on each system in order. A child first gets the births that its parents' events have caused.
    pub(super) fn step_linked(&mut self, mut step: impl FnMut(&mut Simulation)) {
        for link in &self.links {
            if let Err(error) = link.listen(&mut self.systems, self.links.len()) {
                self.systems[link.child].simulation().pool.fail(error);
            }
        }
        for index in 0..self.systems.len() {
            let (earlier, later) = self.systems.split_at_mut(index);
            let system = &mut *later[0];
            for link in self.links.iter().filter(|link| link.child == index) {
                link.queue_births(&*earlier[link.parent], system);
            }
            // A system does not keep the throttle, so its own snapshot does not hold it.
            let simulation = system.simulation_mut();
            simulation.emitters.throttle = self.throttle;
            step(simulation);
            simulation.emitters.throttle = 1.0;
        }
    }

    pub(super) fn end_frame(&mut self) {
        self.simulations_mut().for_each(|simulation| simulation.pool.end_effect_frame());
    }

    fn set_pose(&mut self, pose: Pose, teleport: bool) -> Result<(), Error> {
        self.pose = Some(pose.checked()?);
        self.simulations_mut().try_for_each(|simulation| simulation.set_pose(pose, teleport))
    }

    pub(crate) fn simulations(&self) -> impl Iterator<Item = &Simulation> {
        self.systems.iter().map(|system| system.simulation())
    }

    pub(crate) fn simulations_mut(&mut self) -> impl Iterator<Item = &mut Simulation> {
        self.systems.iter_mut().map(|system| system.simulation_mut())
    }
}
