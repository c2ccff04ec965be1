//! One system paired with one material. The type is the same for every layout and back end.

use super::bands::history::History;
use super::instances::source::{CpuSource, GpuSource};
use super::material::style::Style;
use std::fmt;

/// Something to draw: a system and its material, or a set of trails. Their `draw` methods return it.
///
/// It has no layout parameter, so draws of different systems can go in one array.
#[derive(Clone, Copy)]
pub struct Draw<'a> {
    pub(crate) source: Source<'a>,
    pub(crate) style: &'a Style,
}

#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Cpu(&'a dyn CpuSource),
    Trails(&'a History),
    #[cfg_attr(not(feature = "gpu"), allow(dead_code))]
    Gpu(&'a dyn GpuSource),
}

impl Draw<'_> {
    /// The number of particles, or the number of trails.
    pub fn count(&self) -> usize {
        match self.source {
            Source::Cpu(particles) => particles.len(),
            Source::Trails(history) => history.len(),
            Source::Gpu(particles) => particles.len(),
        }
    }
}

impl fmt::Debug for Draw<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Draw").field("count", &self.count()).field("style", self.style).finish()
    }
}
