//! The renderer, which records its draws into the host's render pass.

use super::bands::ribbons::Ribbons;
use super::draw::Source;
use super::frustum::Frustum;
use super::instances::arrange::{Arranger, Worker};
use super::instances::cull::is_system_visible;
use super::instances::format::Attribute;
use super::instances::source::{GpuDraw, GpuRecorder};
use super::instances::upload::{Count, DrawRange, Instances, Uploader};
use super::own_view::OwnViewUniform;
use super::pipeline::cache::{Cache, MaterialResources};
use super::pipeline::style_uniform::StyleUniform;
use super::pipeline::uniforms::Uniforms;
use super::{Draw, Order, RenderStats, Target, View};
use crate::Error;
use crate::device::errors::catch_device_errors;
use crate::sim::space::OwnSpace;
use bytemuck::Zeroable;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use wgpu::CommandEncoder;

/// A quad, a line or a mesh is drawn from one instance.
const NO_OVERLAP: usize = 0;
/// A segment of a band is drawn from two points, so ranges must share one.
const BAND_OVERLAP: usize = 1;

/// Draws particles for one view into a render pass that the caller owns.
///
/// Each frame, call [`prepare`](Self::prepare) and then [`render`](Self::render). The renderer never submits or blocks.
/// Everything that it holds can be rebuilt, so after a device is lost, make a new renderer.
#[derive(Debug)]
pub struct Renderer {
    device: wgpu::Device,
    target: Target,
    cache: Arc<Mutex<Cache>>,
    uniforms: Uniforms,
    uploader: Uploader,
    arranger: Arranger,
    workers: Vec<Worker>,
    ribbons: Ribbons,
    band_points: Vec<Attribute>,
    gpu_recorder: Option<Box<dyn GpuRecorder>>,
    draws: Vec<PreparedDraw>,
    ranges: Vec<DrawRange>,
    stats: RenderStats,
}

/// One `Draw`, ready to record.
#[derive(Debug)]
struct PreparedDraw {
    resources: MaterialResources,
    style_offset: u32,
    /// Whether it binds the scene's depth. A pass that writes that depth must not bind it.
    soft: bool,
    vertices: u32,
    /// For a band, the offset in bytes from a segment's first point to its second point.
    next_point_offset: Option<u64>,
    ranges: Range<usize>,
}

impl Renderer {
    /// A renderer for passes whose attachments match `target`.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, target: Target) -> Self {
        Self::with_cache(device, target, Arc::new(Mutex::new(Cache::new(device, queue))))
    }

    /// A renderer for another view, which shares this one's pipelines, textures and models.
    pub fn share(&self, target: Target) -> Self {
        Self::with_cache(&self.device, target, self.cache.clone())
    }

    fn with_cache(device: &wgpu::Device, target: Target, cache: Arc<Mutex<Cache>>) -> Self {
        Self {
            device: device.clone(),
            target,
            cache,
            uniforms: Uniforms::new(device),
            uploader: Uploader::new(device),
            arranger: Arranger::default(),
            workers: Vec::new(),
            ribbons: Ribbons::default(),
            band_points: Vec::new(),
            gpu_recorder: None,
            draws: Vec::new(),
            ranges: Vec::new(),
            stats: RenderStats::default(),
        }
    }

    /// Builds the pipelines, textures and models of `draws` now, so that their first frame does not stutter.
    ///
    /// The systems may be empty. Only two things about `view` matter: whether it has a scene depth, and the sample
    /// count of that depth.
    ///
    /// # Errors
    /// If a material is invalid, is refused by wgpu or does not fit the device.
    /// Also if a GPU system is on another device.
    pub fn preload<'a>(&self, view: &View, draws: impl IntoIterator<Item = Draw<'a>>) -> Result<(), Error> {
        let load = |draw: Draw<'_>| {
            lock(&self.cache).load(draw, &self.target, view)?;
            draw.on_gpu().map_or(Ok(()), |source| source.preload(&self.device, draw.style))
        };
        catch_device_errors(&self.device, || draws.into_iter().try_for_each(load))
    }

    /// Culls, sorts and packs `draws` as seen from `view`, and records their upload in `encoder`.
    ///
    /// The encoder must run before the pass that draws them. That pass may be in the same encoder.
    ///
    /// A system that is stepped in parallel is also packed and sorted on the threads of the caller's pool.
    /// If the device has wgpu's feature `MAPPABLE_PRIMARY_BUFFERS`, instances are drawn from where they were written.
    /// That saves a copy on a GPU that shares main memory.
    ///
    /// # Errors
    /// The same as [`preload`](Self::preload). It also fails if the view is invalid or the device is lost. After an
    /// error, nothing is drawn until a later call succeeds.
    pub fn prepare<'a>(
        &mut self,
        encoder: &mut CommandEncoder,
        view: &View,
        draws: impl IntoIterator<Item = Draw<'a>>,
    ) -> Result<(), Error> {
        self.draws.clear();
        self.ranges.clear();
        self.stats = RenderStats::default();
        let result = catch_device_errors(&self.device.clone(), || {
            self.uploader.begin(encoder);
            let prepared = self.prepare_all(encoder, view, &mut draws.into_iter());
            self.uploader.finish(encoder);
            prepared
        });
        if result.is_err() {
            self.draws.clear();
            self.stats = RenderStats::default();
            self.gpu_recorder.iter_mut().for_each(|recorder| recorder.cancel());
        }
        result
    }

    /// Records every prepared draw, in the order given. It replaces the pass's pipeline, bind groups and buffers.
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        (0..self.draws.len()).for_each(|index| self.render_one(index, pass));
    }

    /// Records only the draw at `index` in the list given to [`prepare`](Self::prepare), so that you can put your
    /// own draws between them. An index past the end draws nothing.
    pub fn render_one(&self, index: usize, pass: &mut wgpu::RenderPass<'_>) {
        let Some(draw) = self.draws.get(index).filter(|draw| !draw.ranges.is_empty()) else { return };
        let MaterialResources { pipeline, texture, user, model } = &draw.resources;
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, self.uniforms.group(draw.soft), &[draw.style_offset]);
        pass.set_bind_group(1, texture, &[]);
        if let Some(user) = user {
            pass.set_bind_group(2, user, &[]);
        }
        if let Some(model) = model {
            pass.set_vertex_buffer(1, model.vertices.slice(..));
            pass.set_index_buffer(model.indices.slice(..), wgpu::IndexFormat::Uint32);
        }
        for range in &self.ranges[draw.ranges.clone()] {
            pass.set_vertex_buffer(0, range.buffer.slice(range.offset..));
            if let Some(stride) = draw.next_point_offset {
                pass.set_vertex_buffer(1, range.buffer.slice(range.offset + stride..));
            }
            match (&range.count, model) {
                (Count::Known(count), None) => pass.draw(0..draw.vertices, 0..*count),
                (Count::Known(count), Some(_)) => pass.draw_indexed(0..draw.vertices, 0, 0..*count),
                (Count::Indirect(buffer, offset), None) => pass.draw_indirect(buffer, *offset),
                (Count::Indirect(buffer, offset), Some(_)) => pass.draw_indexed_indirect(buffer, *offset),
            }
        }
    }

    /// What the latest [`prepare`](Self::prepare) did.
    pub fn stats(&self) -> RenderStats {
        self.stats
    }

    fn prepare_all<'a>(
        &mut self,
        encoder: &mut CommandEncoder,
        view: &View,
        draws: &mut dyn Iterator<Item = Draw<'a>>,
    ) -> Result<(), Error> {
        let frustum = view.frustum(&self.target)?;
        let view_uniform = view.uniform(&self.target);
        self.uniforms.begin(view_uniform);
        for draw in draws {
            let mut cache = lock(&self.cache);
            let built_before = cache.built;
            let resources = cache.load(draw, &self.target, view)?;
            self.stats.resources_built += cache.built - built_before;
            drop(cache);

            let space = draw.space.map(|space| space.0.checked().map(OwnSpace)).transpose()?;
            let frustum = space.map_or(frustum, |space| frustum.seen_from(space.world_from_own()));
            let own_view = space.map_or(Zeroable::zeroed(), |space| OwnViewUniform::new(&view_uniform, space));

            let first_range = self.ranges.len();
            self.stats.instances += self.prepare_instances(encoder, draw, &frustum)?;
            let ranges = first_range..self.ranges.len();
            self.draws.push(PreparedDraw {
                resources,
                style_offset: if ranges.is_empty() && draw.on_gpu().is_none() {
                    0
                } else {
                    self.uniforms.push(StyleUniform::new(draw.style, draw.tint, own_view))
                },
                soft: view.uses_scene_depth(draw.style),
                vertices: draw.style.vertices(),
                next_point_offset: draw.style.is_band().then(|| draw.style.format().bytes()),
                ranges,
            });
        }
        self.uploader.flush(encoder)?;
        let mut cache = lock(&self.cache);
        cache.free_unused();
        let depth = view.scene_depth.as_ref().filter(|_| self.draws.iter().any(|draw| draw.soft));
        self.uniforms.upload(encoder, &mut self.uploader)?;
        self.stats.resources_built += self.uploader.built() + self.uniforms.bind(&mut cache, depth)?;
        drop(cache);
        self.stats.uploaded_bytes = self.uploader.uploaded_bytes;
        self.record_gpu_work(encoder)?;
        self.stats.draw_calls = self.ranges.len();
        Ok(())
    }

    /// Records the steps and the instances of all GPU draws as one pass, and gives those draws their ranges.
    fn record_gpu_work(&mut self, encoder: &mut CommandEncoder) -> Result<(), Error> {
        let Self { gpu_recorder: Some(recorder), draws, ranges, stats, .. } = self else { return Ok(()) };
        let (compute, built) = recorder.record(encoder, &mut |index, range| {
            let own = &mut draws[index].ranges;
            *own = if Range::is_empty(own) { ranges.len() } else { own.start }..ranges.len() + 1;
            ranges.push(range);
        })?;
        stats.compute = compute;
        stats.resources_built += built;
        Ok(())
    }

    /// Adds the ranges of one draw, and returns how many instances it uploaded.
    fn prepare_instances(
        &mut self,
        encoder: &mut CommandEncoder,
        draw: Draw<'_>,
        frustum: &Frustum,
    ) -> Result<usize, Error> {
        if let Some(source) = draw.on_gpu() {
            let Self { device, gpu_recorder: recorder, draws, .. } = self;
            return source
                .plan(GpuDraw { device, recorder, index: draws.len(), style: draw.style, frustum })
                .map(|()| 0);
        }
        let Self { uploader, arranger, workers, ribbons, band_points, ranges, .. } = self;
        let (style, stride) = (draw.style, draw.style.stride());
        band_points.clear();
        // Only bands continue past this match.
        let segments = match draw.source {
            Source::Gpu(_) => return Ok(0),
            Source::Cpu(particles) if !is_system_visible(frustum, particles, style) => return Ok(0),
            Source::Cpu(particles) if style.is_band() => ribbons.append(particles, style, band_points),
            Source::Trails(history, tints) => {
                history.check().map(|()| history.bands(frustum, style, tints, band_points))?
            }
            Source::Cpu(particles) => {
                let threads = particles.threads();
                workers.resize_with(workers.len().max(threads), Worker::default);
                let workers = &mut workers[..threads];
                let is_arranged = style.order != Order::Unsorted || style.cull_each;
                let count =
                    if is_arranged { arranger.arrange(particles, style, frustum, workers) } else { particles.len() };
                let instances = Instances { count, stride, overlap: NO_OVERLAP };
                uploader.upload(encoder, instances, ranges, workers, &|first, out, worker| match is_arranged {
                    true => arranger.write(first, out, worker),
                    false => particles.pack(style, first, out),
                })?;
                return Ok(count);
            }
        };
        let bytes: &[u8] = if segments == 0 { &[] } else { bytemuck::cast_slice(band_points) };
        let instances = Instances { count: bytes.len() / stride, stride, overlap: BAND_OVERLAP };
        uploader.upload(encoder, instances, ranges, &mut [()], &|first, mut out, ()| {
            out.copy_from_slice(&bytes[first * stride..][..out.len()]);
        })?;
        Ok(segments)
    }
}

/// The cache only adds complete entries, so it is still valid after a panic in another thread.
fn lock(cache: &Mutex<Cache>) -> MutexGuard<'_, Cache> {
    cache.lock().unwrap_or_else(PoisonError::into_inner)
}
