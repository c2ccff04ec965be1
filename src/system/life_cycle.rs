//! Stepping a system, and controlling it as a whole.

use crate::affect::Hit;
use crate::affect::collide::rays::ray_query;
use crate::emit::{Pose, State};
use crate::sim::clock::prewarm_frames;
use crate::sim::simulation::check_dt;
use crate::{Backend, Bounds, Counters, Error, Particle, System};
use glam::Vec3;

impl<P: Particle, On: Backend> System<P, On> {
    /// Simulates `dt` seconds. Call it once in each frame.
    ///
    /// With a `dt` of zero no time passes. The work is limited, however large `dt` is. A negative or NaN `dt` is refused.
    pub fn step(&mut self, dt: f32) -> Result<(), Error> {
        check_dt(dt)?;
        self.erased_mut().run_frame(dt, None);
        Ok(())
    }

    /// Like [`step`](Self::step), with the game's own ray query for colliders that hold [`Rays`](crate::affect::Rays).
    ///
    /// `rays` takes a start and an end, and returns the first hit between them.
    pub fn step_with_rays(&mut self, dt: f32, rays: impl Fn(Vec3, Vec3) -> Option<Hit> + Sync) -> Result<(), Error> {
        check_dt(dt)?;
        self.erased_mut().run_frame(dt, Some(&ray_query(rays)));
        Ok(())
    }

    /// Simulates `seconds` at once, so that the first frame is not empty. It ignores the time scale.
    ///
    /// It takes steps of 1/30 s. If that would be more than 600 steps, it takes 600 longer ones.
    /// Their events are not reported.
    pub fn prewarm(&mut self, seconds: f32) -> Result<(), Error> {
        prewarm_frames(seconds)?.for_each(|dt| self.erased_mut().advance(dt, None));
        Ok(())
    }

    /// Like [`prewarm`](Self::prewarm), with a ray query as in [`step_with_rays`](Self::step_with_rays).
    pub fn prewarm_with_rays(
        &mut self,
        seconds: f32,
        rays: impl Fn(Vec3, Vec3) -> Option<Hit> + Sync,
    ) -> Result<(), Error> {
        let rays = ray_query(rays);
        prewarm_frames(seconds)?.for_each(|dt| self.erased_mut().advance(dt, Some(&rays)));
        Ok(())
    }

    /// Multiplies the `dt` of later steps.
    pub fn set_time_scale(&mut self, scale: f32) -> Result<(), Error> {
        self.erased_mut().set_time_scale(scale)
    }

    /// The stage that it has reached in its life cycle.
    pub fn state(&self) -> State {
        self.erased().state()
    }

    /// Whether it finished in the last step. This is true exactly once each time that it plays.
    pub fn just_finished(&self) -> bool {
        self.sim.status.just_finished
    }

    /// Starts each emitter that is not playing from the start of its schedule. Living particles are kept.
    ///
    /// It also ends a pause.
    pub fn activate(&mut self) {
        self.erased_mut().activate();
    }

    /// Removes all particles, resets the clock, the counters and the random numbers, and starts every emitter again.
    pub fn restart(&mut self) {
        self.erased_mut().restart();
    }

    /// Stops births and rebirths. Living particles continue until they die.
    ///
    /// It also ends a pause.
    pub fn deactivate(&mut self) {
        self.erased_mut().deactivate();
    }

    /// Stops its time until it is resumed. Its particles are still drawn.
    pub fn pause(&mut self) {
        self.sim.status.paused = true;
    }

    /// Ends a pause.
    pub fn resume(&mut self) {
        self.sim.status.paused = false;
    }

    /// Removes every particle and every queued burst now, with no death policy or event. Emitters keep playing.
    ///
    /// To end particles that never die, deactivate the system and then clear it.
    pub fn clear(&mut self) {
        self.erased_mut().clear();
    }

    /// Moves all its emitters together. The next step spreads their births along the path.
    ///
    /// From now on, the poses of its emitters and bursts are relative to this pose.
    pub fn move_to(&mut self, pose: impl Into<Pose>) -> Result<(), Error> {
        self.erased_mut().set_pose(pose.into(), false)
    }

    /// Like [`move_to`](Self::move_to), but nothing is born along the path.
    pub fn teleport(&mut self, pose: impl Into<Pose>) -> Result<(), Error> {
        self.erased_mut().set_pose(pose.into(), true)
    }

    /// Gives a velocity to its bursts and to all its emitters, as [`EmitterMut::set_velocity`](crate::EmitterMut::set_velocity) does.
    ///
    /// It does nothing to a system with an [own space](crate::Builder::own_space), which its particles move with.
    pub fn set_velocity(&mut self, velocity: impl Into<Option<Vec3>>) -> Result<(), Error> {
        self.erased_mut().set_velocity(None, velocity.into())
    }

    /// Makes the point `origin` the new origin of the world.
    ///
    /// It is subtracted from the positions of particles and emitters.
    /// It is also subtracted from the positions in the update and death policies, such as that of a collider.
    /// In a system with an [own space](crate::Builder::own_space), only its pose changes.
    pub fn shift_origin(&mut self, origin: impl Into<Vec3>) -> Result<(), Error> {
        self.erased_mut().shift_origin(origin.into())
    }

    /// The box around the particles where they are drawn, or `None` if there are no particles.
    ///
    /// It includes each particle's `Size` and `Scale`, which are 1 in a layout without them.
    /// It does not include a material's size, stretching or trails. Add those before you use it for culling.
    pub fn bounds(&self) -> Option<Bounds> {
        self.erased().bounds()
    }

    /// How many particles are alive, and how many have been born, have died and were dropped.
    pub fn counters(&self) -> Counters {
        self.erased().counters()
    }
}
