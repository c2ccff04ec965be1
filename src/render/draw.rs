//! One system paired with one material. The type is the same for every layout and back end.

use super::bands::history::History;
use super::instances::source::{CpuSource, GpuSource};
use super::material::style::Style;
use crate::emit::Pose;
use crate::emit::group::DrawnTint;
use crate::sim::space::OwnSpace;
use glam::Vec4;
use std::fmt;

/// Something to draw: a system and its material, or a set of trails. Their `draw` methods return it.
///
/// It has no layout parameter, so draws of different systems can go in one array.
#[derive(Clone, Copy)]
pub struct Draw<'a> {
    pub(crate) source: Source<'a>,
    pub(crate) style: &'a Style,
    /// The space that the particles are stored in, unless that is the world.
    pub(crate) space: Option<OwnSpace>,
    /// A linear colour that multiplies the tint of the style.
    pub(crate) tint: Vec4,
}

#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Cpu(&'a dyn CpuSource),
    /// The trails, and the tint of each `Owner` if any has one.
    Trails(&'a History, &'a [DrawnTint]),
    #[cfg_attr(not(feature = "gpu"), allow(dead_code))]
    Gpu(&'a dyn GpuSource),
}

impl<'a> Draw<'a> {
    pub(crate) fn new(source: Source<'a>, style: &'a Style, space: Option<OwnSpace>) -> Self {
        Self { source, style, space, tint: Vec4::ONE }
    }

    /// Draws it at `pose`, in place of the pose of its [own space](crate::Builder::own_space).
    ///
    /// One system can then be drawn in many places. A system in world space is drawn as if `pose` had moved the world.
    #[must_use]
    pub fn at(self, pose: impl Into<Pose>) -> Self {
        Self { space: Some(OwnSpace(pose.into())), ..self }
    }

    /// Its source, if that is on the device.
    pub(crate) fn on_gpu(&self) -> Option<&'a dyn GpuSource> {
        match self.source {
            Source::Cpu(_) => None,
            Source::Trails(history, _) => history.on_gpu.0.as_deref().map(|trails| trails as &dyn GpuSource),
            Source::Gpu(particles) => Some(particles),
        }
    }

    /// The number of particles, or the number of trails.
    pub fn count(&self) -> usize {
        match self.source {
            Source::Cpu(particles) => particles.len(),
            Source::Trails(history, _) => history.len(),
            Source::Gpu(particles) => particles.len(),
        }
    }
}

impl fmt::Debug for Draw<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Draw").field("count", &self.count()).field("style", self.style).finish()
    }
}
