//! The renderer, which records its draws into the host's render pass.

use super::draw::prefetched;
use super::instances::upload::{Count, DrawRange};
use super::interleave::{ALL_DEPTHS, ALL_INSTANCES, interleave};
use super::own_view::OwnViewUniform;
use super::pipeline::cache::{Cache, MaterialResources};
use super::pipeline::frame_materials::{FrameMaterials, PreparedMaterial};
use super::pipeline::uniforms::{SceneUse, Uniforms, has_own_uniform};
use super::{Draw, Packer, RenderStats, Target, View};
use crate::Error;
use crate::device::errors::catch_device_errors;
use crate::device::lock::lock;
use bytemuck::Zeroable;
use std::ops::Range;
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
    materials: FrameMaterials,
    draws: Vec<PreparedDraw>,
    calls: Vec<Call>,
    stats: RenderStats,
}

/// One `Draw`, ready to record.
#[derive(Debug)]
struct PreparedDraw {
    /// Its index in `materials`.
    material: usize,
    /// The indices of what is recorded in its place. The first of a sort group has those of the whole group.
    calls: Range<usize>,
}

/// Some or all of the instances of one draw.
#[derive(Debug)]
struct Call {
    draw: usize,
    instances: Range<u32>,
    style_offset: u32,
}

/// A draw that is in a sort group.
struct Member<'a> {
    group: u32,
    index: usize,
    draw: Draw<'a>,
    own_view: OwnViewUniform,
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
            materials: FrameMaterials::default(),
            draws: Vec::new(),
            calls: Vec::new(),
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
        self.materials.clear();
        self.draws.clear();
        self.calls.clear();
        self.stats = RenderStats::default();
        let result = catch_device_errors(&self.device.clone(), || {
            self.packer.begin(encoder);
            let prepared = self.prepare_all(encoder, view, &mut draws.into_iter());
            self.packer.finish(encoder);
            prepared
        });
        if result.is_err() {
            self.materials.clear();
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
    ///
    /// The first visible draw of a [sort group](super::Material::sort_group) records the whole group, and the others nothing.
    pub fn render_one(&self, index: usize, pass: &mut wgpu::RenderPass<'_>) {
        let calls = self.draws.get(index).map_or(&[][..], |draw| &self.calls[draw.calls.clone()]);
        calls.iter().for_each(|call| self.record(call, pass));
    }

    fn record(&self, call: &Call, pass: &mut wgpu::RenderPass<'_>) {
        let (material, ranges) =
            (&self.materials.list[self.draws[call.draw].material], self.packer.ranges_of(call.draw));
        if ranges.is_empty() {
            return;
        }
        let MaterialResources { pipeline, texture, user, model, .. } = &material.resources;
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, self.uniforms.group(material.scene), &[call.style_offset]);
        pass.set_bind_group(1, texture, &[]);
        if let Some(user) = user {
            pass.set_bind_group(2, user, &[]);
        }
        if let Some(model) = model {
            pass.set_vertex_buffer(1, model.vertices.slice(..));
            pass.set_index_buffer(model.indices.slice(..), wgpu::IndexFormat::Uint32);
        }
        for (range, instances) in parts_of(ranges, call.instances.clone()) {
            // WebGL2 has no first instance, so the buffer is bound from there.
            let offset = range.offset + u64::from(instances.start) * material.stride;
            pass.set_vertex_buffer(0, range.buffer.slice(offset..));
            if material.is_band {
                pass.set_vertex_buffer(1, range.buffer.slice(offset + material.stride..));
            }
            let count = instances.len() as u32;
            match (&range.count, model) {
                (Count::Known(_), None) => pass.draw(0..material.vertices, 0..count),
                (Count::Known(_), Some(_)) => pass.draw_indexed(0..material.vertices, 0, 0..count),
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
        let mut members = Vec::new();
        for (index, draw) in prefetched(draws).enumerate() {
            let material = self.materials.find_or_add(draw, view, || {
                let mut cache = lock(&self.cache);
                let built_before = cache.built;
                let resources = cache.load(draw, &self.target, view)?;
                self.stats.resources_built += cache.built - built_before;
                Ok(resources)
            })?;
            let PreparedMaterial { resources, shared_style_offset, .. } = &mut self.materials.list[material];

            let space = draw.checked_space()?;
            let own_view = space.map_or(Zeroable::zeroed(), |space| OwnViewUniform::new(&view_uniform, space));
            let is_empty = self.packer.add(encoder, draw, &frustum, space)?;
            let has_no_scene = draw.distorts() && view.scene_color.is_none();
            let first_call = self.calls.len();
            self.stats.pending_draws += usize::from(resources.is_pending);
            match draw.style.sort_group() {
                _ if is_empty || has_no_scene || resources.is_pending => {}
                Some(group) => members.push(Member { group, index, draw, own_view }),
                None => {
                    let mut push = || self.uniforms.push(draw, own_view, ALL_DEPTHS);
                    let style_offset =
                        if has_own_uniform(draw) { push() } else { *shared_style_offset.get_or_insert_with(push) };
                    self.calls.push(Call { draw: index, instances: ALL_INSTANCES, style_offset });
                }
            }
            self.draws.push(PreparedDraw { material, calls: first_call..self.calls.len() });
        }
        members.sort_by_key(|member| member.group);
        members.chunk_by(|a, b| a.group == b.group).for_each(|group| self.add_group(group));

        self.packer.uploader.flush(encoder)?;
        let mut cache = lock(&self.cache);
        cache.free_unused();
        self.uniforms.upload(encoder, &mut self.packer.uploader)?;
        for scene in [SceneUse::default()].into_iter().chain(self.materials.list.iter().map(|material| material.scene))
        {
            self.stats.resources_built += self.uniforms.bind(&mut cache, view, scene)?;
        }
        drop(cache);
        let packing = self.packer.record(encoder)?;
        let parts = |call: &Call| parts_of(self.packer.ranges_of(call.draw), call.instances.clone()).count();
        self.stats = RenderStats { draw_calls: self.calls.iter().map(parts).sum(), ..self.stats.plus(packing) };
        Ok(())
    }

    fn add_group(&mut self, members: &[Member<'_>]) {
        let slices = members.iter().map(|member| self.packer.slices_of(member.index).expect("it is not empty"));
        let first_call = self.calls.len();
        let mut whole_styles = vec![None; members.len()];
        for layer in interleave(&Vec::from_iter(slices)) {
            let Member { index, draw, own_view, .. } = members[layer.member];
            let mut push = || self.uniforms.push(draw, own_view, layer.depths);
            let is_whole = layer.depths == ALL_DEPTHS;
            let style_offset = if is_whole { *whole_styles[layer.member].get_or_insert_with(push) } else { push() };
            self.calls.push(Call { draw: index, instances: layer.instances, style_offset });
        }
        self.draws[members[0].index].calls = first_call..self.calls.len();
    }
}

/// The ranges that have some of these `instances`, and which of their own those are. An indirect one is always whole.
fn parts_of(ranges: &[DrawRange], mut instances: Range<u32>) -> impl Iterator<Item = (&DrawRange, Range<u32>)> {
    ranges.iter().filter_map(move |range| {
        let Count::Known(count) = range.count else { return Some((range, 0..0)) };
        let own = instances.start..instances.end.min(count);
        instances = instances.start.saturating_sub(count)..instances.end.saturating_sub(count);
        (!own.is_empty()).then_some((range, own))
    })
}
