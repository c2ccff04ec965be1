//! Bind group 0: the view, each draw's style, and the scene's depth.

use super::cache::Cache;
use super::style_uniform::StyleUniform;
use crate::Error;
use crate::device::bind;
use crate::device::bind::texture_descriptor;
use crate::device::errors::{Verdict, judge_input};
use crate::device::limits::check_buffer_size;
use crate::render::instances::upload::Uploader;
use crate::render::view::ViewUniform;
use glam::UVec2;
use wgpu::{BindGroup, BindingResource, Buffer, TextureView};

/// Enough for hosts that cycle through a few depth textures.
const MAX_CACHED_DEPTHS: usize = 4;

#[derive(Debug)]
pub(crate) struct Uniforms {
    device: wgpu::Device,
    alignment: usize,
    /// The view, then one style at each multiple of `alignment`.
    bytes: Vec<u8>,
    buffer: Option<Buffer>,
    no_depth: TextureView,
    depth_sampler: wgpu::Sampler,
    /// The group that binds `no_depth` instead of the scene's depth.
    group_without_depth: Option<BindGroup>,
    /// A group for each recently used scene depth. The most recent is last.
    depth_groups: Vec<(TextureView, BindGroup, Verdict)>,
}

impl Uniforms {
    pub fn new(device: &wgpu::Device) -> Self {
        let placeholder = texture_descriptor(
            "motes no depth",
            UVec2::ONE,
            wgpu::TextureFormat::R8Unorm,
            wgpu::TextureUsages::TEXTURE_BINDING,
        );
        Self {
            device: device.clone(),
            alignment: device.limits().min_uniform_buffer_offset_alignment as usize,
            bytes: Vec::new(),
            buffer: None,
            no_depth: device.create_texture(&placeholder).create_view(&Default::default()),
            depth_sampler: device
                .create_sampler(&wgpu::SamplerDescriptor { label: Some("motes depth"), ..Default::default() }),
            group_without_depth: None,
            depth_groups: Vec::new(),
        }
    }

    pub fn begin(&mut self, view: ViewUniform) {
        self.bytes.clear();
        self.bytes.extend(bytemuck::bytes_of(&view));
    }

    /// Returns the dynamic offset that selects `style`.
    pub fn push(&mut self, style: StyleUniform) -> u32 {
        let offset = self.bytes.len().next_multiple_of(self.alignment);
        self.bytes.resize(offset, 0);
        self.bytes.extend(bytemuck::bytes_of(&style));
        offset as u32
    }

    pub fn group(&self, soft: bool) -> Option<&BindGroup> {
        if soft { self.depth_groups.last().map(|(_, group, _)| group) } else { self.group_without_depth.as_ref() }
    }

    pub fn upload(&mut self, encoder: &mut wgpu::CommandEncoder, uploader: &mut Uploader) -> Result<(), Error> {
        let needed = self.bytes.len() as u64;
        check_buffer_size("the list of draws", &self.device, needed)?;
        self.buffer.take_if(|buffer| buffer.size() < needed);
        let buffer = self.buffer.get_or_insert_with(|| {
            self.group_without_depth = None;
            self.depth_groups = Vec::new();
            let size = needed.next_power_of_two().max(4096).min(uploader.max_buffer);
            bind::buffer(&self.device, "motes uniforms", size, wgpu::BufferUsages::UNIFORM)
        });
        uploader.staging.write(encoder, buffer, &self.bytes)
    }

    /// Prepares the bind groups for the uploaded data, and returns how many it had to create.
    pub fn bind(&mut self, cache: &mut Cache, scene_depth: Option<&TextureView>) -> Result<usize, Error> {
        let built = usize::from(self.group_without_depth.is_none());
        if self.group_without_depth.is_none() {
            self.group_without_depth = Some(self.make_group(cache, &self.no_depth));
        }
        let Some(depth) = scene_depth else { return Ok(built) };
        if let Some(known) = self.depth_groups.iter().position(|(bound, ..)| bound == depth) {
            self.depth_groups[known].2.is_accepted()?;
            self.depth_groups[known..].rotate_left(1);
            return Ok(built);
        }
        // It is used before a browser has answered, or soft particles would blink at each resize.
        let (group, verdict) = judge_input(&self.device, "the scene's depth", || self.make_group(cache, depth));
        verdict.is_accepted()?;
        // Textures of another size were made before a resize. Their groups are dropped so that they can be freed.
        self.depth_groups.retain(|(bound, ..)| bound.texture().size() == depth.texture().size());
        self.depth_groups.drain(..self.depth_groups.len().saturating_sub(MAX_CACHED_DEPTHS - 1));
        self.depth_groups.push((depth.clone(), group, verdict));
        Ok(built + 1)
    }

    fn make_group(&self, cache: &mut Cache, depth: &TextureView) -> BindGroup {
        let buffer = self.buffer.as_ref().expect("binding follows the upload");
        let start = |size: usize| {
            BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size: wgpu::BufferSize::new(size as u64) })
        };
        let resources = [
            start(size_of::<ViewUniform>()),
            start(size_of::<StyleUniform>()),
            BindingResource::TextureView(depth),
            BindingResource::Sampler(&self.depth_sampler),
        ];
        bind::group(&self.device, "motes frame", &cache.frame_layout(depth.texture().sample_count() > 1), resources)
    }
}
