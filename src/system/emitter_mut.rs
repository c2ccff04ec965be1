//! The controls of one emitter.

use super::check_particle::check_particle;
use crate::emit::birth_run::Tint;
use crate::emit::live_emitter::{LiveEmitter, checked_time_scale};
use crate::emit::seed::fold_own_seed;
use crate::emit::{EmitterId, Pose, Schedule};
use crate::layout::Layout;
use crate::layout::particle::Within;
use crate::layout::table::Table;
use crate::parts::Owner;
use crate::sim::simulation::Simulation;
use crate::{Error, Has, Particle, check};
use glam::{Vec3, Vec4};
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

/// The controls of one emitter, from [`System::emitter_mut`](crate::System::emitter_mut).
///
/// If the emitter has been removed, they do nothing. The methods that act on its particles need the [`Owner`] part.
pub struct EmitterMut<'a, P> {
    sim: &'a mut Simulation,
    table: &'static Table,
    id: EmitterId,
    layout: PhantomData<fn() -> P>,
}

impl<'a, P> EmitterMut<'a, P> {
    pub(super) fn new(sim: &'a mut Simulation, table: &'static Table, id: EmitterId) -> Self {
        Self { sim, table, id, layout: PhantomData }
    }

    /// Moves it. The next step spreads its births along the path.
    ///
    /// It teleports instead:
    /// - in its first step after it is activated
    /// - while time stands still
    /// - when the pose becomes mirrored, or stops being mirrored
    pub fn move_to(&mut self, pose: impl Into<Pose>) -> Result<(), Error> {
        self.sim.move_emitters(Some(self.id), pose.into(), false)
    }

    /// Moves it, with nothing born along the path.
    pub fn teleport(&mut self, pose: impl Into<Pose>) -> Result<(), Error> {
        self.sim.move_emitters(Some(self.id), pose.into(), true)
    }

    /// Gives it the velocity that its newborns [inherit](crate::affect::InheritVelocity), in the space that the
    /// particles are stored in. It holds until the next call, and moves nothing.
    ///
    /// With `None`, which is the default, the velocity is measured from its moves. That is uneven if the game moves it
    /// less often than it steps the system.
    pub fn set_velocity(&mut self, velocity: impl Into<Option<Vec3>>) -> Result<(), Error> {
        self.sim.set_velocity(Some(self.id), velocity.into())
    }

    /// Multiplies its rate by `throttle`. Pulses are not changed.
    pub fn set_throttle(&mut self, throttle: f32) -> Result<(), Error> {
        check::non_negative("the throttle", throttle)?;
        self.change(|emitter| emitter.set_throttle(throttle));
        Ok(())
    }

    /// Replaces the [tint](crate::emit::Emitter::tint) of its later newborns.
    pub fn set_tint(&mut self, tint: impl Into<Vec4>) -> Result<(), Error> {
        let tint = Tint::checked(tint.into())?;
        self.change(|emitter| emitter.set_tint(tint));
        Ok(())
    }

    /// Gives its later newborns and rebirths these values, before the birth policy runs.
    ///
    /// The parts of earlier calls keep their values. Only the first call for an emitter can allocate.
    /// On the GPU, the step after the first call for a system builds a pipeline.
    ///
    /// ```
    /// use motes::prelude::*;
    ///
    /// #[derive(Part)]
    /// struct Heat(f32);
    ///
    /// let mut embers = System::<Parts![Pos, Heat]>::builder(10).build()?;
    /// let forge = embers.add_emitter(Emitter::new(Rate(2.0)))?;
    /// embers.emitter_mut(forge).set_values(&parts![Heat(2.0)])?;
    /// embers.step(1.0)?;
    /// assert_eq!(embers.column::<Heat>(), [2.0, 2.0]);
    /// # Ok::<(), motes::Error>(())
    /// ```
    pub fn set_values<V: Particle<Parts: Within<P>>>(&mut self, parts: &V) -> Result<(), Error> {
        check_particle(parts)?;
        let Some(row) = self.sim.emitters.values_mut(self.id, self.table.default_words())? else { return Ok(()) };
        let given = Layout::<V>::of_type();
        given.write(parts, |column, word| {
            let part = given.table().part_of(column);
            self.table.first_column(part.key).into_iter().for_each(|first| row[first + column - part.first] = word);
        });
        Ok(())
    }

    /// Multiplies the time of its schedule. With [`Owner`], it multiplies that of its particles and trails too.
    ///
    /// The velocity that those particles inherit is divided by it, so that they still keep up with the emitter.
    /// A scale below a millionth counts as 0.
    pub fn set_time_scale(&mut self, scale: f32) -> Result<(), Error> {
        let scale = checked_time_scale(scale)?;
        self.change(|emitter| emitter.set_time_scale(scale));
        Ok(())
    }

    /// Replaces its own [seed](crate::emit::Emitter::seed), for its later births.
    pub fn reseed(&mut self, seed: u64) {
        self.change(|emitter| emitter.reseed(fold_own_seed(seed)));
    }

    /// Replaces its schedule. Its time is not reset.
    pub fn set_schedule(&mut self, schedule: impl Schedule) -> Result<(), Error> {
        schedule.check()?;
        self.change(|emitter| emitter.set_schedule(Arc::new(schedule)));
        Ok(())
    }

    /// Starts its schedule from the beginning, unless it is playing already. Its particles are kept.
    ///
    /// It also ends a pause.
    pub fn activate(&mut self) {
        self.start(LiveEmitter::activate);
    }

    /// Removes its particles, and starts its schedule from the beginning. With its own seed, it repeats itself.
    pub fn restart(&mut self)
    where
        P: Has<Owner>,
    {
        self.clear();
        self.start(LiveEmitter::restart);
    }

    /// Stops its births and rebirths. Its particles continue until they die.
    ///
    /// It also ends a pause.
    pub fn deactivate(&mut self) {
        self.sim.emitters.deactivate(self.id);
    }

    /// Stops its schedule until it is resumed. With [`Owner`], its particles stop too.
    pub fn pause(&mut self) {
        self.change(|emitter| emitter.set_paused(true));
    }

    /// Ends a pause.
    pub fn resume(&mut self) {
        self.change(|emitter| emitter.set_paused(false));
    }

    /// Removes its particles now, with no death policy or event.
    pub fn clear(&mut self)
    where
        P: Has<Owner>,
    {
        if let Some(owner) = self.sim.emitters.owner(self.id) {
            self.sim.pool.clear(Some(owner));
        }
    }

    /// Makes it remove itself in the step in which it finishes.
    pub fn remove_when_finished(&mut self)
    where
        P: Has<Owner>,
    {
        self.change(|emitter| emitter.remove_when_finished = true);
    }

    /// Removes it. It is not reported as finished, and its particles continue to live.
    pub fn remove(self) {
        self.sim.emitters.remove(self.id);
    }

    fn change(&mut self, change: impl FnOnce(&mut LiveEmitter)) -> bool {
        self.sim.emitters.get_mut(self.id).map(change).is_some()
    }

    fn start(&mut self, start: fn(&mut LiveEmitter)) {
        if self.change(start) {
            self.sim.start();
        }
    }
}

impl<P> fmt::Debug for EmitterMut<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EmitterMut").field("id", &self.id).finish_non_exhaustive()
    }
}
