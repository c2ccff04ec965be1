//! One system paired with one material, whatever its layout or back end.

use std::fmt;

use super::format::Out;
use super::history::History;
use super::keeper::Kept;
use super::staging::Staging;
use super::style::Style;
use super::upload::Run;
use super::view::Sight;
use crate::Error;
use crate::system::bounds::Extent;

/// Something to draw: a system and its material, or a set of trails. Made by their `draw` methods.
///
/// It names no layout, so draws of different systems go in one array.
#[derive(Clone, Copy)]
pub struct Draw<'a> {
    pub(crate) source: Source<'a>,
    pub(crate) style: &'a Style,
}

#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Host(&'a dyn OnHost),
    Trails(&'a History),
    #[cfg_attr(not(feature = "gpu"), allow(dead_code))]
    Device(&'a dyn OnDevice),
}

/// Particles in main memory.
pub(crate) trait OnHost: Sync {
    fn len(&self) -> usize;

    /// Where the particles are drawn, and how large.
    fn extent(&self) -> Extent;

    /// The moment that is drawn, by the system's clock.
    fn time(&self) -> f64;

    fn column(&self, index: usize) -> &[u32];

    /// Fills `out` with the instances from `first` on, which is a multiple of `WIDTH`.
    fn pack(&self, style: &Style, first: usize, out: Out<'_>);
}

/// Particles that already live on the device.
pub(crate) trait OnDevice: Sync {
    /// No other system has the same.
    fn id(&self) -> usize;

    /// The latest known count.
    fn len(&self) -> usize;

    /// Builds the pipelines that `prepare` will need for `style`.
    fn preload(&self, style: &Style) -> Result<(), Error>;

    /// Records the passes that step, sort and write instances of `style.format()`, and adds the runs to draw.
    ///
    /// Returns how many resources it had to build.
    fn prepare(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        staging: &mut Staging,
        style: &Style,
        sight: &Sight,
        kept: &mut Kept,
        runs: &mut Vec<Run>,
    ) -> Result<usize, Error>;
}

impl Draw<'_> {
    /// How many particles there are, or how many trails.
    pub fn count(&self) -> usize {
        match self.source {
            Source::Host(particles) => particles.len(),
            Source::Trails(history) => history.len(),
            Source::Device(particles) => particles.len(),
        }
    }
}

impl fmt::Debug for Draw<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Draw").field("count", &self.count()).field("style", self.style).finish()
    }
}
