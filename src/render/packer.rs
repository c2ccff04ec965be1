//! Turning draws into instances on the device, before a target is known.

use super::bands::ribbons::Ribbons;
use super::bands::trail_bands::TrailBands;
use super::bands::visible_trails::VisibleTrails;
use super::bands::writer::BandWriter;
use super::draw::{PackedSource, Source, prefetched};
use super::frustum::Frustum;
use super::instances::arrange::{Arranger, Worker};
use super::instances::cull::is_system_visible;
use super::instances::source::{CpuSource, GpuDraw, GpuRecorder};
use super::instances::upload::{DrawRange, Instances, Uploader};
use super::interleave::Slices;
use super::material::style::Style;
use super::{Draw, Packed, RenderStats, View};
use crate::Error;
use crate::cpu::threads;
use crate::device::errors::catch_device_errors;
use crate::sim::space::OwnSpace;
use std::ops::Range;
use std::sync::Arc;
use wgpu::{CommandEncoder, CompareFunction};

/// A quad, a line or a mesh is drawn from one instance.
const NO_OVERLAP: usize = 0;

/// The addresses of the particles and the style of a draw. Both are borrowed for a whole frame.
type CopyKey = [usize; 2];

/// Does the part of a [`Renderer`](super::Renderer)'s work that needs the systems, for a game with a render thread.
///
/// The game's thread calls [`pack`](Self::pack), and sends the encoder and the [`Packed`] to the render thread.
/// It can then step again. Each view needs its own packer. `docs/embedding.md` has an example.
#[derive(Debug)]
pub struct Packer {
    device: wgpu::Device,
    depth_compare: CompareFunction,
    pub(super) uploader: Uploader,
    arranger: Arranger,
    workers: Vec<Worker>,
    ribbons: Ribbons,
    visible_trails: VisibleTrails,
    band_writer: BandWriter,
    gpu_recorder: Option<Box<dyn GpuRecorder>>,
    /// For each draw, its indices in `ranges`.
    draws: Vec<Range<usize>>,
    ranges: Vec<DrawRange>,
    /// The draws at a pose of their own whose instances do not depend on it, each with its indices in `ranges`.
    copied: Vec<(CopyKey, Range<usize>)>,
    /// Those of the draws that are in a sort group and may be in view, each with its index.
    slices: Vec<(usize, Slices)>,
    depth_keys: Vec<u64>,
    /// How many have been uploaded since `begin`.
    instances: usize,
}

impl Packer {
    /// `depth_compare` is as in [`Target`](super::Target::depth_compare).
    /// It tells which way an orthographic view looks, so that particles are sorted from the back.
    pub fn new(device: &wgpu::Device, depth_compare: CompareFunction) -> Self {
        Self {
            device: device.clone(),
            depth_compare,
            uploader: Uploader::new(device),
            arranger: Arranger::default(),
            workers: Vec::new(),
            ribbons: Ribbons::default(),
            visible_trails: VisibleTrails::default(),
            band_writer: BandWriter::default(),
            gpu_recorder: None,
            draws: Vec::new(),
            ranges: Vec::new(),
            copied: Vec::new(),
            slices: Vec::new(),
            depth_keys: Vec::new(),
            instances: 0,
        }
    }

    /// Builds the pipelines that sort and pack GPU systems now, so that their first frame does not stutter.
    ///
    /// For those that draw them, give a [`Packed`] to [`Renderer::preload`](super::Renderer::preload).
    ///
    /// # Errors
    /// If a GPU system is on another device.
    pub fn preload<'a>(&self, draws: impl IntoIterator<Item = Draw<'a>>) -> Result<(), Error> {
        let load = |draw: Draw<'_>| draw.on_gpu().map_or(Ok(()), |source| source.preload(&self.device, draw.style));
        catch_device_errors(&self.device, || draws.into_iter().try_for_each(load))
    }

    /// Culls, sorts and packs `draws` as seen from `view`. It records their upload, and the steps of GPU systems, in
    /// `encoder`.
    ///
    /// Submit that encoder after the passes that draw this packer's last result, and before those that draw this one.
    /// Submit it even if the frame is not drawn, or the steps are [lost](crate::Counters::encoders_lost).
    ///
    /// # Errors
    /// If the view or a material is invalid, if a GPU system is on another device, or if the device is lost.
    pub fn pack<'a>(
        &mut self,
        encoder: &mut CommandEncoder,
        view: &View,
        draws: impl IntoIterator<Item = Draw<'a>>,
    ) -> Result<Packed, Error> {
        let packed = catch_device_errors(&self.device.clone(), || {
            self.begin(encoder);
            let packed = self.pack_all(encoder, view, &Vec::from_iter(draws));
            self.finish(encoder);
            packed
        });
        packed.inspect_err(|_| self.cancel())
    }

    fn pack_all(&mut self, encoder: &mut CommandEncoder, view: &View, draws: &[Draw<'_>]) -> Result<Packed, Error> {
        let frustum = view.frustum(self.depth_compare)?;
        for draw in prefetched(draws.iter().copied()) {
            draw.style.check()?;
            self.add(encoder, draw, &frustum, draw.checked_space()?)?;
        }
        self.uploader.flush(encoder)?;
        let stats = self.record(encoder)?;
        let source = |index: usize, draw: Draw<'_>| PackedSource {
            device: self.device.clone(),
            ranges: self.ranges_of(index).to_vec(),
            count: draw.count(),
            extent: draw.extent(),
            origin: draw.origin(),
            slices: self.slices_of(index).cloned(),
        };
        Ok(Packed::new(draws.iter().enumerate().map(|(index, &draw)| (draw, source(index, draw))), stats))
    }

    pub(super) fn begin(&mut self, encoder: &CommandEncoder) {
        self.draws.clear();
        self.ranges.clear();
        self.copied.clear();
        self.slices.clear();
        self.instances = 0;
        self.uploader.begin(encoder);
    }

    /// Call this after the last upload in `encoder`, even if that upload failed.
    pub(super) fn finish(&mut self, encoder: &CommandEncoder) {
        self.uploader.finish(encoder);
    }

    /// Forgets the work for GPU systems that could not be recorded.
    pub(super) fn cancel(&mut self) {
        self.gpu_recorder.iter_mut().for_each(|recorder| recorder.cancel());
    }

    /// The draw calls of one draw, after [`record`](Self::record). An index past the end has none.
    pub(super) fn ranges_of(&self, draw: usize) -> &[DrawRange] {
        self.draws.get(draw).map_or(&[], |indices| &self.ranges[indices.clone()])
    }

    /// A draw has some if it is in a sort group, and may be in view.
    pub(super) fn slices_of(&self, draw: usize) -> Option<&Slices> {
        self.slices.binary_search_by_key(&draw, |(index, _)| *index).ok().map(|found| &self.slices[found].1)
    }

    /// Adds a draw, which is in `space`. Returns whether it is known to draw nothing.
    pub(super) fn add(
        &mut self,
        encoder: &mut CommandEncoder,
        draw: Draw<'_>,
        frustum: &Frustum,
        space: Option<OwnSpace>,
    ) -> Result<bool, Error> {
        let (style, first) = (draw.style, self.ranges.len());
        let frustum = space.map_or(*frustum, |space| frustum.seen_from(space.world_from_own()));
        let frustum = &if style.is_unbounded() { frustum.unbounded() } else { frustum };
        match (draw.on_gpu(), draw.source) {
            (Some(on_gpu), source) => {
                let Self { device, gpu_recorder: recorder, draws, .. } = self;
                let tints = if let Source::Trails(_, tints) = source { tints } else { &[] };
                on_gpu.plan(GpuDraw { device, recorder, index: draws.len(), style, frustum, tints })?;
            }
            (None, Source::Packed(packed)) if packed.device != self.device => {
                return Err(Error::Unsupported { name: "drawing a `Packed`", needs: "a renderer on the same device" });
            }
            (None, Source::Packed(packed)) => self.ranges.extend_from_slice(&packed.ranges),
            (None, Source::Trails(history, tints)) => {
                history.check()?;
                self.visible_trails.find(history, frustum, style, tints);
                let bands = &TrailBands { history, visible: &self.visible_trails, tints };
                self.instances +=
                    self.band_writer.upload(&mut self.uploader, encoder, bands, style, &mut self.ranges)?;
            }
            (None, Source::Cpu(particles)) if is_system_visible(frustum, particles, style) => {
                let key = [std::ptr::from_ref(particles).addr(), Arc::as_ptr(style).addr()];
                let is_shared = draw.is_copy && (style.is_band() || !style.is_arranged());
                if is_shared && let Some((_, ranges)) = self.copied.iter().rfind(|(known, _)| *known == key) {
                    self.ranges.extend_from_within(ranges.clone());
                } else {
                    if style.is_band() {
                        let bands = &self.ribbons.arrange(particles, style);
                        self.instances +=
                            self.band_writer.upload(&mut self.uploader, encoder, bands, style, &mut self.ranges)?;
                    } else {
                        self.upload_particles(encoder, particles, style, frustum)?;
                    }
                    self.copied.extend(is_shared.then_some((key, first..self.ranges.len())));
                }
            }
            (None, _) => {}
        }
        let is_empty = first == self.ranges.len() && draw.on_gpu().is_none();
        if style.sort_group().is_some() && !is_empty {
            let slices = match draw.source {
                Source::Cpu(particles) => Some(Slices::of_particles(particles, style, frustum, &mut self.depth_keys)),
                Source::Packed(packed) => packed.slices.clone(),
                _ => Some(Slices::of_bounds(draw.extent().centres, frustum)),
            };
            self.slices.extend(slices.map(|slices| (self.draws.len(), slices)));
        }
        self.draws.push(first..self.ranges.len());
        Ok(is_empty)
    }

    /// Records the steps and the instances of all GPU draws as one pass, and gives those draws their ranges.
    pub(super) fn record(&mut self, encoder: &mut CommandEncoder) -> Result<RenderStats, Error> {
        let Self { gpu_recorder, draws, ranges, uploader, .. } = self;
        let add_range = &mut |index: usize, range| {
            let own = &mut draws[index];
            *own = if Range::is_empty(own) { ranges.len() } else { own.start }..ranges.len() + 1;
            ranges.push(range);
        };
        let recorded = gpu_recorder.as_mut().map(|recorder| recorder.record(encoder, add_range)).transpose()?;
        let (compute, built) = recorded.unwrap_or_default();
        Ok(RenderStats {
            draw_calls: ranges.len(),
            pending_draws: 0,
            instances: self.instances,
            uploaded_bytes: uploader.uploaded_bytes,
            resources_built: uploader.built() + built,
            compute,
        })
    }

    fn upload_particles(
        &mut self,
        encoder: &mut CommandEncoder,
        particles: &dyn CpuSource,
        style: &Style,
        frustum: &Frustum,
    ) -> Result<(), Error> {
        particles.prefetch_rows();
        let Self { uploader, arranger, workers, ranges, .. } = self;
        let workers = threads::workers_for(workers, particles.is_parallel(), particles.len());
        let is_arranged = style.is_arranged();
        let count = if is_arranged { arranger.arrange(particles, style, frustum, workers) } else { particles.len() };
        self.instances += count;
        let instances = Instances { count, stride: style.stride(), overlap: NO_OVERLAP };
        uploader.upload(encoder, instances, ranges, workers, &|first, out, worker| match is_arranged {
            true => arranger.write(first, out, worker),
            false => particles.pack(style, first, out),
        })
    }
}
