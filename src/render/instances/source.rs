//! What the renderer needs from the particles of each back end.

use super::format::{Format, Out};
use super::sort_key::SortKeys;
use super::upload::DrawRange;
use crate::Error;
use crate::affect::EventKind;
use crate::emit::emitters::Emitters;
use crate::emit::group::DrawnTint;
use crate::render::ComputeStats;
use crate::render::frustum::Frustum;
use crate::render::material::style::Style;
use crate::sim::bounds::CentreBounds;
use crate::sim::space::OwnSpace;
use glam::Vec3;
use std::any::Any;
use std::fmt::Debug;
use std::ops::Range;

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

    /// Prefetches the first rows of the parts that a plain quad is packed from.
    fn prefetch_rows(&self);

    /// Fills `out` with the instances from `first` on, `Style::stride` apart. `first` is a multiple of `WIDTH`.
    fn pack(&self, style: &Style, first: usize, out: Out<'_>) {
        self.pack_with(style, style.format(), self.emitters().groups.tints(), first, out);
    }

    /// Like [`pack`](Self::pack), with these tints for each `Owner`. Without tints, `format` can be another.
    fn pack_with(&self, style: &Style, format: Format, tints: &[DrawnTint], first: usize, out: Out<'_>);

    /// Fills `keys` with those of the rows from `first` on. `first` and the length are multiples of `WIDTH`.
    fn sort_keys(&self, by: SortKeys, first: usize, keys: &mut [u64]);

    /// Whether threads may share the work of drawing it.
    fn is_parallel(&self) -> bool;

    /// Calls `f` with each waypoint of the steps after the one with this `serial`.
    ///
    /// Returns how many waypoints the system has dropped so far.
    fn each_waypoint(&self, serial: u64, style: &Style, format: Format, f: &mut dyn FnMut(PackedWaypoint<'_>)) -> u64;

    /// Calls `f` with the kind and the `Id` of each of those waypoints.
    fn each_waypoint_id(&self, serial: u64, f: &mut dyn FnMut(EventKind, u32));
}

/// What scrolling and lightning take from the system that is drawn.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Origin {
    /// The moment that is drawn, by the system's clock.
    pub time: f64,
    pub seed: u32,
}

/// A point that a particle passed between two frames.
pub(crate) struct PackedWaypoint<'a> {
    /// Any kind but a birth, a collision and a death is a jump.
    pub kind: EventKind,
    pub id: u32,
    pub owner: u32,
    pub time: f64,
    /// It has `Style::stride_of` its format.
    pub instance: &'a [u32],
}

/// Particles or trails that are already on the device.
pub(crate) trait GpuSource: Sync {
    /// The latest known count.
    fn len(&self) -> usize;

    /// The latest known box and size. Trails have none.
    fn extent(&self) -> CentreBounds {
        CentreBounds::EMPTY
    }

    fn origin(&self) -> Origin;

    /// Builds the pipelines that `plan` will need for `style`. It refuses any device but its own.
    fn preload(&self, device: &wgpu::Device, style: &Style) -> Result<(), Error>;

    /// Gives the renderer's recorder the work that steps and sorts it, and writes instances of `style.format()`.
    fn plan(&self, draw: GpuDraw<'_>) -> Result<(), Error>;
}

pub(crate) struct GpuDraw<'a> {
    pub device: &'a wgpu::Device,
    /// The first draw makes it.
    pub recorder: &'a mut Option<Box<dyn GpuRecorder>>,
    /// Its position in the renderer's list.
    pub index: usize,
    pub style: &'a Style,
    pub frustum: &'a Frustum,
    /// Those of a draw of trails.
    pub tints: &'a [DrawnTint],
}

/// Collects the work of all the GPU draws of a renderer, and holds their instances.
///
/// A system cannot hold them, because another view may draw the same system in the same submit.
pub(crate) trait GpuRecorder: Any + Debug + Send + Sync {
    /// Records that work, and calls `add_range` with the index and each range of each draw, in order.
    ///
    /// It also returns how many resources it had to build.
    fn record(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        add_range: &mut dyn FnMut(usize, DrawRange),
    ) -> Result<(ComputeStats, usize), Error>;

    /// Forgets that work. The steps in it are recorded with their system's next encoder.
    fn cancel(&mut self);
}

/// The trails of a system on the GPU.
pub(crate) trait GpuTrails: GpuSource + Any + Send {
    fn points_dropped(&self) -> u64;

    /// Removes the trails of these owners, or all of them.
    fn clear(&mut self, owners: Option<Range<u32>>);

    fn shift_origin(&mut self, origin: Vec3);

    /// Lets the trails of these owners fade by themselves, whatever those owners do next.
    fn disown(&mut self, owners: Range<u32>);
}

/// The trails on the device, once they have been recorded from a system there. A clone has none.
#[derive(Default)]
pub(crate) struct MaybeGpuTrails(pub Option<Box<dyn GpuTrails>>);

impl Clone for MaybeGpuTrails {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl Debug for MaybeGpuTrails {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.as_ref().map(|trails| trails.len()).fmt(f)
    }
}
