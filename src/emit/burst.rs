//! Births on demand.

use super::Pose;
use super::birth_run::{BirthRun, Tint};
use super::queue::Due;
use super::world_pose::WorldPose;
use crate::{Error, check};
use glam::Vec4;

/// Particles that are born together in the next step. A burst needs no emitter.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "a burst does nothing until it is given to a system"]
pub struct Burst {
    count: u32,
    pose: Pose,
    scale: f32,
    tint: Tint,
    seen: bool,
}

impl Burst {
    /// `count` particles at the origin.
    pub const fn new(count: u32) -> Self {
        Self { count, pose: Pose::IDENTITY, scale: 1.0, tint: Tint::WHITE, seen: false }
    }

    /// Sets its pose. If the system has been given a pose, this one is relative to it.
    pub fn at(self, pose: impl Into<Pose>) -> Self {
        Self { pose: pose.into(), ..self }
    }

    /// Multiplies its particles' offsets, speeds and sizes.
    pub const fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Multiplies its particles' colour by `tint`, a linear colour.
    pub fn tint(self, tint: impl Into<Vec4>) -> Self {
        Self { tint: Tint::new(tint.into()), ..self }
    }

    /// Spawns the burst at the end of the step, and not at the start. It is then drawn once, even if its life is short.
    pub const fn seen(self) -> Self {
        Self { seen: true, ..self }
    }

    pub(crate) fn birth_run(self, parent: Option<Pose>) -> Result<(Due, BirthRun), Error> {
        check::non_negative("the scale of a burst", self.scale)?;
        self.tint.check()?;
        let pose = WorldPose::new(Pose { scale: self.pose.scale * self.scale, ..self.pose }.checked()?, parent);
        let (due, min_lifetime) = if self.seen { (Due::EndOfSteps, 1e-6) } else { (Due::StartOfStep, 0.0) };
        Ok((
            due,
            BirthRun { count: self.count, min_lifetime_or_travel: min_lifetime, ..BirthRun::at(&pose, self.tint) },
        ))
    }
}
