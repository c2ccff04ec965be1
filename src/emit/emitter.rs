//! An emitter's description, and its handle.

use super::birth_run::Tint;
use super::seed::fold_own_seed;
use super::{Pose, Schedule};
use crate::{Error, check};
use glam::Vec4;
use std::sync::Arc;

/// Says where and when the particles of a system are born. The system's birth policy gives them their values.
///
/// By default it is at the origin. It starts when it is added, and plays until its schedule ends.
#[derive(Clone, Debug)]
#[must_use = "an emitter does nothing until it is added to a system"]
pub struct Emitter {
    pub(super) schedule: Arc<dyn Schedule>,
    pub(super) delay: f32,
    pub(super) duration: Option<f32>,
    /// Infinite for an endless emitter.
    pub(super) loops: f64,
    pub(super) idle: bool,
    pub(super) random_phase: bool,
    /// It is 0 if the emitter has none.
    pub(super) seed: u32,
    pub(super) pose: Pose,
    pub(super) tint: Tint,
}

impl Emitter {
    /// An emitter that follows `schedule`. Its clones share the schedule, so they are cheap.
    pub fn new(schedule: impl Schedule) -> Self {
        let schedule = Arc::new(schedule);
        Self {
            schedule,
            delay: 0.0,
            duration: None,
            loops: 1.0,
            idle: false,
            random_phase: false,
            seed: 0,
            pose: Pose::IDENTITY,
            tint: Tint::WHITE,
        }
    }

    /// Sets its pose. If the system has been given a pose, this one is relative to it.
    pub fn at(self, pose: impl Into<Pose>) -> Self {
        Self { pose: pose.into(), ..self }
    }

    /// Multiplies the colour of its newborns by `tint`, a linear colour.
    pub fn tint(self, tint: impl Into<Vec4>) -> Self {
        Self { tint: Tint::new(tint.into()), ..self }
    }

    /// Waits for `seconds` before the first loop.
    pub fn delay(self, seconds: f32) -> Self {
        Self { delay: seconds, ..self }
    }

    /// Ends the schedule after `seconds`. That is the length of one loop.
    pub fn duration(self, seconds: f32) -> Self {
        Self { duration: Some(seconds), ..self }
    }

    /// Plays the schedule `count` times. It needs a [`duration`](Self::duration).
    pub fn loops(self, count: u32) -> Self {
        Self { loops: count.into(), ..self }
    }

    /// Plays the schedule again and again, until deactivated. It needs a [`duration`](Self::duration).
    pub fn endless(self) -> Self {
        Self { loops: f64::INFINITY, ..self }
    }

    /// Keeps it from playing until it is activated.
    pub fn idle(self) -> Self {
        Self { idle: true, ..self }
    }

    /// Starts its rate at a random point between two births, each time that it is activated.
    ///
    /// Without this, equal emitters that start together spawn in the same frames. Pulses keep their times.
    pub fn random_phase(self) -> Self {
        Self { random_phase: true, ..self }
    }

    /// Gives it a seed of its own, for its schedule and its random phase.
    ///
    /// With the [`Seed`](crate::parts::Seed) part, it then gives the same particles whatever other emitters do.
    /// The seed of the system still changes them.
    ///
    /// ```
    /// use motes::parts::Seed;
    /// use motes::prelude::*;
    ///
    /// let mut sparks = System::<Parts![Size, Seed]>::builder(10).on_birth(set::<Size>(0.0..1.0)).build()?;
    /// sparks.add_emitter(Emitter::new(Pulse::new(1)).seed(7))?;
    /// sparks.add_emitter(Emitter::new(Pulse::new(1)).seed(7))?;
    /// sparks.step(0.1)?;
    /// assert_eq!(sparks.column::<Size>()[0], sparks.column::<Size>()[1]);
    /// # Ok::<(), motes::Error>(())
    /// ```
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: fold_own_seed(seed), ..self }
    }

    pub(crate) fn checked(self) -> Result<Self, Error> {
        self.schedule.check()?;
        self.tint.check()?;
        check::non_negative("the delay", self.delay)?;
        check::that(self.loops >= 1.0, "the number of loops", self.loops as f32, "at least 1")?;
        match self.duration {
            Some(duration) => check::positive("the duration", duration)?,
            None => check::that(self.loops == 1.0, "the number of loops", self.loops as f32, "1 without a duration")?,
        }
        Ok(Self { pose: self.pose.checked()?, ..self })
    }
}

/// Names an emitter of one system. Once the emitter is removed, using its id does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EmitterId {
    pub(super) index: u32,
    /// Unique in the process, so that an id is also harmless in another system, or after a restore.
    pub(super) serial: u64,
}
