//! Writing the bands of a draw to the device.
//!
//! The points of many bands do not fit in the cache. So they are only counted first, and each band is then built and
//! written while it is in the cache. Bands share nothing, so threads change no result.

use crate::Error;
use crate::cpu::threads;
use crate::render::instances::format::{Attribute, Out, take_front};
use crate::render::instances::sort::grow_to;
use crate::render::instances::upload::{DrawRange, Instances, Uploader};
use crate::render::material::style::Style;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use wgpu::CommandEncoder;

/// A segment is drawn from two points, so ranges must share one.
const OVERLAP: usize = 1;

/// Bands that have been counted.
pub(crate) trait Bands: Sync {
    /// The index of the first point of each band, and then the number of points.
    fn starts(&self) -> &[usize];

    /// Whether several threads may build them.
    fn is_parallel(&self) -> bool;

    /// Fills `points` with one band, joined. Returns its number of segments.
    fn build(&self, band: usize, style: &Style, points: &mut [Attribute]) -> usize;
}

/// Working memory, kept from frame to frame.
#[derive(Debug, Default)]
pub(crate) struct BandWriter {
    workers: Vec<Worker>,
    /// Those of each band. They are not summed at once, because two threads can build the same band.
    segments: Vec<AtomicUsize>,
}

/// The memory of one thread.
#[derive(Debug, Default)]
struct Worker {
    points: Vec<Attribute>,
    /// The band that `points` holds.
    built: Option<usize>,
}

impl BandWriter {
    /// Appends the draw calls of `bands` to `ranges`, and returns the number of segments.
    pub fn upload(
        &mut self,
        uploader: &mut Uploader,
        encoder: &mut CommandEncoder,
        bands: &dyn Bands,
        style: &Style,
        ranges: &mut Vec<DrawRange>,
    ) -> Result<usize, Error> {
        let (&count, firsts) = bands.starts().split_last().expect("the starts end with the number of points");
        let workers = threads::workers_for(&mut self.workers, bands.is_parallel(), count);
        workers.iter_mut().for_each(|worker| worker.built = None);
        self.segments.resize_with(firsts.len(), AtomicUsize::default);

        let earlier_ranges = ranges.len();
        let instances = Instances { count, stride: style.stride(), overlap: OVERLAP };
        uploader.upload(encoder, instances, ranges, workers, &|first, out, worker| {
            worker.write(bands, style, first, out, &self.segments);
        })?;
        let segments = self.segments.iter_mut().map(|segments| *segments.get_mut()).sum();
        if segments == 0 {
            ranges.truncate(earlier_ranges);
        }
        Ok(segments)
    }
}

impl Worker {
    /// Fills `out` with the points from `first` on.
    fn write(&mut self, bands: &dyn Bands, style: &Style, first: usize, mut out: Out<'_>, segments: &[AtomicUsize]) {
        let (starts, stride) = (bands.starts(), style.format().attribute_count());
        let mut band = starts.partition_point(|&start| start <= first) - 1;
        let mut skipped = first - starts[band];
        while !out.is_empty() {
            let points = grow_to(&mut self.points, (starts[band + 1] - starts[band]) * stride);
            if self.built.replace(band) != Some(band) {
                segments[band].store(bands.build(band, style, points), Relaxed);
            }
            let bytes: &[u8] = bytemuck::cast_slice(&points[skipped * stride..]);
            let len = bytes.len().min(out.len());
            take_front(&mut out, len).copy_from_slice(&bytes[..len]);
            (band, skipped) = (band + 1, 0);
        }
    }
}
