//! What the renderer needs from the particles of each back end.

use super::format::{Attribute, Format, Out};
use super::gpu_draw_cache::CachedBuffers;
use super::sort_key::SortKeys;
use super::upload::DrawRange;
use crate::Error;
use crate::affect::EventKind;
use crate::device::staging::Staging;
use crate::emit::emitters::Emitters;
use crate::emit::group::DrawnTint;
use crate::render::frustum::Frustum;
use crate::render::material::style::Style;
use crate::sim::bounds::CentreBounds;
use crate::sim::space::OwnSpace;

/// Particles in main memory. `cpu_source.rs` implements this for a CPU system.
pub(crate) trait CpuSource: Sync {
    fn len(&self) -> usize;

    /// Where the particles are drawn, and how large.
    fn extent(&self) -> CentreBounds;

    /// The moment that is drawn, by the system's clock.
    fn time(&self) -> f64;

    fn emitters(&self) -> &Emitters;

    fn space(&self) -> Option<OwnSpace>;

    fn column(&self, index: usize) -> &[u32];

    /// Fills `out` with the instances from `first` on, `Style::cpu_stride` apart. `first` is a multiple of `WIDTH`.
    fn pack(&self, style: &Style, first: usize, out: Out<'_>) {
        self.pack_with(style, style.format(), self.emitters().groups.tints(), first, out);
    }

    /// Like [`pack`](Self::pack), with these tints for each `Owner`. Without tints, `format` can be another.
    fn pack_with(&self, style: &Style, format: Format, tints: &[DrawnTint], first: usize, out: Out<'_>);

    /// Fills `keys` with those of the rows from `first` on. `first` and the length are multiples of `WIDTH`.
    fn sort_keys(&self, by: SortKeys, first: usize, keys: &mut [u64]);

    /// How many threads may share the work of drawing it.
    fn threads(&self) -> usize;

    /// Calls `f` with each waypoint of the steps after the one with this `serial`.
    ///
    /// Returns how many waypoints the system has dropped so far.
    fn each_waypoint(&self, serial: u64, style: &Style, f: &mut dyn FnMut(PackedWaypoint<'_>)) -> u64;

    /// Calls `f` with the kind and the `Id` of each of those waypoints.
    fn each_waypoint_id(&self, serial: u64, f: &mut dyn FnMut(EventKind, u32));
}

/// A point that a particle passed between two frames.
pub(crate) struct PackedWaypoint<'a> {
    /// Any kind but a birth, a collision and a death is a jump.
    pub kind: EventKind,
    pub id: u32,
    pub owner: u32,
    pub time: f64,
    pub instance: &'a [Attribute],
}

/// Particles that are already on the device.
pub(crate) trait GpuSource: Sync {
    /// A number that is unique to this system.
    fn id(&self) -> usize;

    /// The latest known count.
    fn len(&self) -> usize;

    /// Refuses any device but its own.
    fn check_device(&self, device: &wgpu::Device) -> Result<(), Error>;

    /// Builds the pipelines that `prepare` will need for `style`.
    fn preload(&self, style: &Style) -> Result<(), Error>;

    /// Records the passes that step, sort and write instances of `style.format()`, and adds the ranges to draw.
    ///
    /// Returns how many resources it had to build.
    fn prepare(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        staging: &mut Staging,
        style: &Style,
        frustum: &Frustum,
        cached: &mut CachedBuffers,
        ranges: &mut Vec<DrawRange>,
    ) -> Result<usize, Error>;
}
