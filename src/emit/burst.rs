//! Births on demand.

use super::Pose;
use super::run::{Run, Tint, WHOLE_STEP};
use crate::{Error, check};
use glam::Vec4;

/// Particles to be born together in the next step, with no emitter to keep or remove.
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

    /// Places it: in the world, or within the system's own pose if that has been set.
    pub fn at(self, pose: impl Into<Pose>) -> Self {
        Self { pose: pose.into(), ..self }
    }

    /// Multiplies its particles' offsets, speeds and sizes.
    pub const fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Multiplies its particles' colour by a linear one.
    pub fn tint(self, tint: impl Into<Vec4>) -> Self {
        Self { tint: Tint::new(tint.into()), ..self }
    }

    /// Has it born at the end of the step and not at the start, so that it is drawn once however short its life.
    pub const fn seen(self) -> Self {
        Self { seen: true, ..self }
    }

    pub(crate) fn run(self, parent: Option<Pose>) -> Result<Run, Error> {
        check::non_negative("the scale of a burst", self.scale)?;
        self.tint.check()?;
        let pose = Pose { scale: self.pose.scale * self.scale, ..self.pose }.checked()?.within(parent);
        let (lived, least_life) = if self.seen { (0.0, 1e-6) } else { (WHOLE_STEP, 0.0) };
        Ok(Run { count: self.count, lived, least_life, ..Run::at(pose, self.tint) })
    }
}
