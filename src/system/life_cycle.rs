//! The controls that a system and an effect share.

use super::backend::Backend;
use super::clock::prewarm_frames;
use super::control::{Control, check_dt};
use crate::emit::{Pose, State};
use crate::lanes::ops::RayQuery;
use crate::{Bounds, Counters, Effect, Error, Particle, System};
use glam::Vec3;

/// Writes the methods on a type that has `controls`, `controls_mut`, `drive` and `place`.
///
/// A type that keeps trails names the method that lists them, and they are cleared and shifted with the particles.
macro_rules! life_cycle {
    ($($trails:ident)?) => {
        /// Moves on by `dt` seconds. Zero moves nothing, and a step of any length costs bounded work.
        ///
        /// A negative or NaN `dt` is refused.
        pub fn step(&mut self, dt: f32) -> Result<(), Error> {
            check_dt(dt)?;
            self.drive(|control| control.frame(dt, None));
            Ok(())
        }

        /// Like [`step`](Self::step), lending the game's own ray query to the colliders that use one.
        ///
        /// Given a start and an end, `rays` returns the first hit between them.
        pub fn step_with_rays(
            &mut self,
            dt: f32,
            rays: impl Fn(Vec3, Vec3) -> Option<$crate::affect::Hit> + Sync,
        ) -> Result<(), Error> {
            check_dt(dt)?;
            let rays = |start, end| rays(start, end).map(|hit| (hit.point, hit.normal));
            self.drive(|control| control.frame(dt, Some(&rays as &RayQuery<'_>)));
            Ok(())
        }

        /// Runs ahead by `seconds`, whatever the time scale, so that it starts in full flow.
        ///
        /// It takes steps of 1/30 s, or 600 longer ones. Their events are not reported.
        pub fn prewarm(&mut self, seconds: f32) -> Result<(), Error> {
            for dt in prewarm_frames(seconds)?.chain([0.0]) {
                self.drive(|control| control.advance(dt, None));
            }
            Ok(())
        }

        /// Multiplies the `dt` of later steps.
        pub fn set_time_scale(&mut self, scale: f32) -> Result<(), Error> {
            self.controls_mut().try_for_each(|control| control.set_time_scale(scale))
        }

        /// Where it stands in its life cycle.
        pub fn state(&self) -> State {
            let liveliest = [State::Playing, State::Paused, State::Draining, State::Finished];
            let holds = |state: &State| self.controls().any(|control| control.state() == *state);
            liveliest.into_iter().find(holds).unwrap_or(State::Idle)
        }

        /// Whether it finished in the last step. That is so exactly once for each time that it plays.
        pub fn just_finished(&self) -> bool {
            self.controls().any(|control| control.status.just_finished)
                && !self.controls().any(|control| control.status.busy && !control.status.just_finished)
        }

        /// Starts each emitter that is not playing from the top of its schedule, and resumes. The living are kept.
        pub fn activate(&mut self) {
            self.controls_mut().for_each(Control::activate);
        }

        /// Activates with a reset: no particles, and the clock, counters and random numbers as when it was built.
        pub fn restart(&mut self) {
            self.controls_mut().for_each(Control::restart);
            $(self.$trails().for_each(|trails| trails.clear());)?
        }

        /// Stops births and rebirths, and lets the living drain. It ends a pause.
        pub fn deactivate(&mut self) {
            self.controls_mut().for_each(Control::deactivate);
        }

        /// Stops time until it is resumed. Its particles are still drawn.
        pub fn pause(&mut self) {
            self.controls_mut().for_each(|control| control.status.paused = true);
        }

        /// Ends a pause.
        pub fn resume(&mut self) {
            self.controls_mut().for_each(|control| control.status.paused = false);
        }

        /// Removes every particle and queued burst now, with no death policy or event. Emitters play on.
        ///
        /// Deactivating and clearing is the way to end particles that never die.
        pub fn clear(&mut self) {
            self.controls_mut().for_each(Control::clear);
            $(self.$trails().for_each(|trails| trails.clear());)?
        }

        /// Moves all its emitters as one. The next step spreads their births along the way.
        ///
        /// From then on, the poses of its emitters and bursts lie within this one.
        pub fn move_to(&mut self, pose: impl Into<Pose>) -> Result<(), Error> {
            self.place(pose.into(), false)
        }

        /// Like [`move_to`](Self::move_to), but nothing is born along the way.
        pub fn teleport(&mut self, pose: impl Into<Pose>) -> Result<(), Error> {
            self.place(pose.into(), true)
        }

        /// Makes the point `origin` the world's new origin: it is subtracted from the positions of particles and
        /// emitters, and from those among the parameters of the update and death policies.
        pub fn shift_origin(&mut self, origin: impl Into<Vec3>) -> Result<(), Error> {
            let origin = origin.into();
            self.controls_mut().try_for_each(|control| control.shift_origin(origin))?;
            $(self.$trails().for_each(|trails| trails.shift_origin(origin));)?
            Ok(())
        }

        /// The box round the particles where they are drawn, or `None` if there are none.
        ///
        /// It allows for each particle's `Size` and `Scale`, which are 1 in a layout without them. It knows nothing of
        /// a material's size, stretching or trails, so widen it by those before you cull by it.
        pub fn bounds(&self) -> Option<Bounds> {
            self.controls().filter_map(Control::bounds).reduce(Bounds::union)
        }

        /// How many particles are alive, born, dead and dropped.
        pub fn counters(&self) -> Counters {
            self.controls().map(Control::counters).fold(Counters::default(), Counters::plus)
        }
    };
}
#[cfg(feature = "file")]
pub(crate) use life_cycle;

impl<P: Particle, On: Backend> System<P, On> {
    life_cycle!();

    fn controls(&self) -> impl Iterator<Item = &Control> {
        std::iter::once(self.control())
    }

    fn controls_mut(&mut self) -> impl Iterator<Item = &mut Control> {
        std::iter::once(self.control_mut())
    }

    fn drive(&mut self, step: impl FnMut(&mut Control)) {
        self.controls_mut().for_each(step);
    }

    fn place(&mut self, pose: Pose, teleport: bool) -> Result<(), Error> {
        self.control_mut().set_pose(pose, teleport)
    }
}

impl Effect {
    life_cycle!();
}

impl Counters {
    pub(crate) fn plus(self, other: Self) -> Self {
        Self {
            alive: self.alive + other.alive,
            born: self.born + other.born,
            died: self.died + other.died,
            dropped: self.dropped.saturating_add(other.dropped),
            events_lost: self.events_lost + other.events_lost,
        }
    }
}
