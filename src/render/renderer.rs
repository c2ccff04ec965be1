//! The renderer, which records its draws into the host's render pass.

use super::instances::upload::Count;
use super::own_view::OwnViewUniform;
use super::pipeline::cache::{Cache, MaterialResources};
use super::pipeline::style_uniform::StyleUniform;
use super::pipeline::uniforms::Uniforms;
use super::{Draw, Packer, RenderStats, Target, View};
use crate::Error;
use crate::device::errors::catch_device_errors;
use crate::device::lock::lock;
use bytemuck::Zeroable;
use std::sync::{Arc, Mutex};
use wgpu::CommandEncoder;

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
    packer: Packer,
    draws: Vec<PreparedDraw>,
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
            packer: Packer::new(device, target.depth_compare),
            draws: Vec::new(),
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
    /// The draws of a [`Packed`](super::Packed) are used as they are.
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
        self.stats = RenderStats::default();
        let result = catch_device_errors(&self.device.clone(), || {
            self.packer.begin(encoder);
            let prepared = self.prepare_all(encoder, view, &mut draws.into_iter());
            self.packer.finish(encoder);
            prepared
        });
        if result.is_err() {
            self.draws.clear();
            self.stats = RenderStats::default();
            self.packer.cancel();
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
        let ranges = self.packer.ranges_of(index);
        let is_drawn = |draw: &&PreparedDraw| !ranges.is_empty() && !draw.resources.is_pending;
        let Some(draw) = self.draws.get(index).filter(is_drawn) else { return };
        let MaterialResources { pipeline, texture, user, model, .. } = &draw.resources;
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
        for range in ranges {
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
        let frustum = view.frustum(self.target.depth_compare)?;
        let view_uniform = view.uniform(self.target.depth_compare);
        self.uniforms.begin(view_uniform);
        for draw in draws {
            let mut cache = lock(&self.cache);
            let built_before = cache.built;
            let resources = cache.load(draw, &self.target, view)?;
            self.stats.resources_built += cache.built - built_before;
            drop(cache);

            let space = draw.checked_space()?;
            let own_view = space.map_or(Zeroable::zeroed(), |space| OwnViewUniform::new(&view_uniform, space));
            let is_empty = self.packer.add(encoder, draw, &frustum, space)?;
            self.draws.push(PreparedDraw {
                resources,
                style_offset: if is_empty {
                    0
                } else {
                    self.uniforms.push(StyleUniform::new(draw.style, draw.tint, own_view))
                },
                soft: view.uses_scene_depth(draw.style),
                vertices: draw.style.vertices(),
                next_point_offset: draw.style.is_band().then(|| draw.style.format().bytes()),
            });
        }
        self.packer.uploader.flush(encoder)?;
        let mut cache = lock(&self.cache);
        cache.free_unused();
        let depth = view.scene_depth.as_ref().filter(|_| self.draws.iter().any(|draw| draw.soft));
        self.uniforms.upload(encoder, &mut self.packer.uploader)?;
        let built = self.stats.resources_built + self.uniforms.bind(&mut cache, depth)?;
        drop(cache);
        self.stats = self.packer.record(encoder)?;
        self.stats.resources_built += built;
        for (index, _) in self.draws.iter().enumerate().filter(|(_, draw)| draw.resources.is_pending) {
            self.stats.draw_calls -= self.packer.ranges_of(index).len();
            self.stats.pending_draws += 1;
        }
        Ok(())
    }
}
