//! One system paired with one material. The type is the same for every layout and back end.

use super::bands::history::History;
use super::instances::source::{CpuSource, GpuSource, Origin};
use super::instances::upload::DrawRange;
use super::interleave::Slices;
use super::material::style::Style;
use crate::emit::Pose;
use crate::emit::group::DrawnTint;
use crate::layout::prefetch::prefetch;
use crate::sim::bounds::CentreBounds;
use crate::sim::space::OwnSpace;
use crate::{Bounds, Error};
use glam::Vec4;
use std::fmt;
use std::sync::Arc;

/// Something to draw: a system and its material, or a set of trails. Their `draw` methods return it.
///
/// It has no layout parameter, so draws of different systems can go in one array.
#[derive(Clone, Copy)]
pub struct Draw<'a> {
    pub(crate) source: Source<'a>,
    pub(crate) style: &'a Arc<Style>,
    /// The space that the particles are stored in, unless that is the world.
    pub(crate) space: Option<OwnSpace>,
    /// A linear colour that multiplies the tint of the style.
    pub(crate) tint: Vec4,
    /// Whether it has been given a pose of its own, so that other draws may have the same particles.
    pub(crate) is_copy: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Cpu(&'a dyn CpuSource),
    /// The trails, and the tint of each `Owner` if any has one.
    Trails(&'a History, &'a [DrawnTint]),
    Gpu(&'a dyn GpuSource),
    Packed(&'a PackedSource),
}

/// Instances that a packer has already put on the device, and what their source said of itself.
#[derive(Debug)]
pub(crate) struct PackedSource {
    pub device: wgpu::Device,
    pub ranges: Vec<DrawRange>,
    pub count: usize,
    pub extent: CentreBounds,
    pub origin: Origin,
    pub slices: Option<Slices>,
}

impl<'a> Draw<'a> {
    pub(crate) fn new(source: Source<'a>, style: &'a Arc<Style>, space: Option<OwnSpace>) -> Self {
        Self { source, style, space, tint: Vec4::ONE, is_copy: false }
    }

    /// Draws it at `pose`, in place of the pose of its [own space](crate::Builder::own_space).
    ///
    /// One system can then be drawn in many places. A system in world space is drawn as if `pose` had moved the world.
    ///
    /// Each copy is culled by itself, and takes a draw call. The copies of a CPU system share one upload, unless its
    /// material is sorted or culls each particle.
    #[must_use]
    pub fn at(self, pose: impl Into<Pose>) -> Self {
        Self { space: Some(OwnSpace(pose.into())), is_copy: true, ..self }
    }

    /// Its source, if that is on the device.
    pub(crate) fn on_gpu(&self) -> Option<&'a dyn GpuSource> {
        match self.source {
            Source::Cpu(_) | Source::Packed(_) => None,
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
            Source::Packed(packed) => packed.count,
        }
    }

    /// The box in the world around its particles as they are drawn, to sort it among your own transparent things.
    ///
    /// It leaves out the tails of stretched particles and lines, and the ends of beams. On the GPU it is a few frames old.
    /// It is `None` for trails, and if there are no particles.
    pub fn bounds(&self) -> Option<Bounds> {
        let CentreBounds { centres: Bounds { min, max }, side } = self.extent();
        let radius = if self.style.options().is_in_pixels { 0.0 } else { self.style.bounding_radius(side, 0.0) };
        let bounds = min.cmple(max).all().then_some(Bounds { min: min - radius, max: max + radius })?;
        Some(self.checked_space().ok()?.map_or(bounds, |space| space.bounds_in_world(bounds)))
    }

    /// Whether its material is opaque or a cutout. It then writes depth, and belongs before all transparent things.
    pub fn is_opaque(&self) -> bool {
        self.style.blend.is_solid()
    }

    /// Whether its material [distorts](super::Material::distortion) the scene. It then belongs after that has been copied.
    pub fn distorts(&self) -> bool {
        self.style.distorts()
    }

    /// Refuses a material, a pose or trails whose settings are not valid.
    ///
    /// One such draw fails a whole list. A host that draws other people's effects can use this to leave it out.
    pub fn check(&self) -> Result<(), Error> {
        self.style.check()?;
        self.checked_space()?;
        if let Source::Trails(history, _) = self.source { history.check() } else { Ok(()) }
    }

    pub(super) fn extent(&self) -> CentreBounds {
        match self.source {
            Source::Cpu(particles) => particles.extent(),
            Source::Trails(..) => CentreBounds::EMPTY,
            Source::Gpu(particles) => particles.extent(),
            Source::Packed(packed) => packed.extent,
        }
    }

    pub(super) fn origin(&self) -> Origin {
        match (self.on_gpu(), self.source) {
            (Some(on_gpu), _) | (_, Source::Gpu(on_gpu)) => on_gpu.origin(),
            (_, Source::Cpu(particles)) => Origin { time: particles.time(), seed: particles.emitters().plan.seed },
            (_, Source::Trails(history, _)) => Origin { time: history.now, seed: 0 },
            (_, Source::Packed(packed)) => packed.origin,
        }
    }

    pub(super) fn checked_space(&self) -> Result<Option<OwnSpace>, Error> {
        self.space.map(|space| space.0.checked().map(OwnSpace)).transpose()
    }
}

/// The same draws. As each is taken, the system and the style of the next are prefetched.
pub(super) fn prefetched<'a>(draws: impl Iterator<Item = Draw<'a>>) -> impl Iterator<Item = Draw<'a>> {
    let mut draws = draws.peekable();
    std::iter::from_fn(move || {
        let draw = draws.next()?;
        if let Some(&Draw { source: Source::Cpu(particles), style, .. }) = draws.peek() {
            prefetch(particles);
            prefetch::<Style>(style);
        }
        Some(draw)
    })
}

impl fmt::Debug for Draw<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Draw").field("count", &self.count()).field("style", self.style).finish()
    }
}
