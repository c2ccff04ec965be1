//! The controls of one emitter.

use super::control::Control;
use crate::emit::slot::Slot;
use crate::emit::{EmitterId, Pose, Schedule};
use crate::parts::Owner;
use crate::{Error, Has, check};
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

/// The controls of one emitter, from [`System::emitter_mut`](crate::System::emitter_mut).
///
/// If the emitter has been removed they do nothing. Those that must tell its particles from others need [`Owner`].
pub struct EmitterMut<'a, P> {
    control: &'a mut Control,
    id: EmitterId,
    layout: PhantomData<fn() -> P>,
}

impl<'a, P> EmitterMut<'a, P> {
    pub(super) fn new(control: &'a mut Control, id: EmitterId) -> Self {
        Self { control, id, layout: PhantomData }
    }

    /// Moves it. The next step spreads its births along the way, unless that is its first since it was activated.
    pub fn move_to(&mut self, pose: impl Into<Pose>) -> Result<(), Error> {
        self.aim(pose.into(), false)
    }

    /// Moves it, with nothing born along the way.
    pub fn teleport(&mut self, pose: impl Into<Pose>) -> Result<(), Error> {
        self.aim(pose.into(), true)
    }

    /// Multiplies its rate, like a throttle. Pulses are not changed.
    pub fn set_throttle(&mut self, throttle: f32) -> Result<(), Error> {
        check::non_negative("the throttle", throttle)?;
        self.change(|slot| slot.throttle = throttle);
        Ok(())
    }

    /// Replaces its schedule, keeping its clock.
    pub fn set_schedule(&mut self, schedule: impl Schedule) -> Result<(), Error> {
        schedule.check()?;
        self.change(|slot| slot.set_schedule(Arc::new(schedule)));
        Ok(())
    }

    /// Starts it from the top of its schedule unless it is playing, and resumes it. The living are kept.
    pub fn activate(&mut self) {
        self.start(Slot::activate);
    }

    /// Activates with a reset: its particles go, and its schedule starts again.
    pub fn restart(&mut self)
    where
        P: Has<Owner>,
    {
        self.clear();
        self.start(Slot::rewind);
    }

    /// Stops its births and rebirths, and lets the living drain. It ends a pause.
    pub fn deactivate(&mut self) {
        self.control.emitters.deactivate(self.id);
    }

    /// Stops its schedule until it is resumed. With [`Owner`], its particles stand still too.
    pub fn pause(&mut self) {
        self.change(|slot| slot.set_paused(true));
    }

    /// Ends a pause.
    pub fn resume(&mut self) {
        self.change(|slot| slot.set_paused(false));
    }

    /// Removes its particles now, with no death policy or event.
    pub fn clear(&mut self)
    where
        P: Has<Owner>,
    {
        if let Some(owner) = self.control.emitters.owner(self.id) {
            self.control.pool.clear(Some(owner));
        }
    }

    /// Has it remove itself in the step that reports it finished.
    pub fn remove_when_finished(&mut self)
    where
        P: Has<Owner>,
    {
        self.change(|slot| slot.self_removing = true);
    }

    /// Removes it, with no report that it finished. Its particles live on where they are.
    pub fn remove(self) {
        self.control.emitters.remove(self.id);
    }

    fn change(&mut self, change: impl FnOnce(&mut Slot)) -> bool {
        self.control.emitters.get_mut(self.id).map(change).is_some()
    }

    fn start(&mut self, start: fn(&mut Slot)) {
        if self.change(start) {
            self.control.start();
        }
    }

    fn aim(&mut self, pose: Pose, teleport: bool) -> Result<(), Error> {
        let (pose, parent) = (pose.checked()?, self.control.emitters.parent);
        self.change(|slot| slot.aim(Some(pose), parent, teleport));
        Ok(())
    }
}

impl<P> fmt::Debug for EmitterMut<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EmitterMut").field("id", &self.id).finish_non_exhaustive()
    }
}
