//! The controls of one emitter.

use crate::emit::live_emitter::LiveEmitter;
use crate::emit::{EmitterId, Pose, Schedule};
use crate::parts::Owner;
use crate::sim::simulation::Simulation;
use crate::{Error, Has, check};
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

/// The controls of one emitter, from [`System::emitter_mut`](crate::System::emitter_mut).
///
/// If the emitter has been removed, they do nothing. The methods that act on its particles need the [`Owner`] part.
pub struct EmitterMut<'a, P> {
    sim: &'a mut Simulation,
    id: EmitterId,
    layout: PhantomData<fn() -> P>,
}

impl<'a, P> EmitterMut<'a, P> {
    pub(super) fn new(sim: &'a mut Simulation, id: EmitterId) -> Self {
        Self { sim, id, layout: PhantomData }
    }

    /// Moves it. The next step spreads its births along the path.
    ///
    /// In its first step after it is activated, it teleports instead.
    pub fn move_to(&mut self, pose: impl Into<Pose>) -> Result<(), Error> {
        self.set_target(pose.into(), false)
    }

    /// Moves it, with nothing born along the path.
    pub fn teleport(&mut self, pose: impl Into<Pose>) -> Result<(), Error> {
        self.set_target(pose.into(), true)
    }

    /// Multiplies its rate by `throttle`. Pulses are not changed.
    pub fn set_throttle(&mut self, throttle: f32) -> Result<(), Error> {
        check::non_negative("the throttle", throttle)?;
        self.change(|emitter| emitter.throttle = throttle);
        Ok(())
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

    /// Removes its particles, and starts its schedule from the beginning.
    pub fn restart(&mut self)
    where
        P: Has<Owner>,
    {
        self.clear();
        self.start(LiveEmitter::rewind);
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

    fn set_target(&mut self, pose: Pose, teleport: bool) -> Result<(), Error> {
        let pose = pose.checked()?;
        let parent = self.sim.emitters.parent;
        self.change(|emitter| emitter.set_target(Some(pose), parent, teleport));
        Ok(())
    }
}

impl<P> fmt::Debug for EmitterMut<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EmitterMut").field("id", &self.id).finish_non_exhaustive()
    }
}
