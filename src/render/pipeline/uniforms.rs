//! Bind group 0: the view, each draw's style, and the scene's depth.

use super::cache::Cache;
use crate::Error;
use crate::device::bind;
use crate::device::bind::describe;
use crate::device::errors::offer;
use crate::device::limits::fit_buffer;
use crate::render::instances::upload::Uploader;
use crate::render::material::style::StyleUniform;
use crate::render::view::ViewUniform;
use glam::UVec2;
use wgpu::{BindGroup, BindingResource, Buffer, TextureView};

/// Enough for hosts that cycle through a few depth textures.
const DEPTHS_REMEMBERED: usize = 4;

#[derive(Debug)]
pub(crate) struct Uniforms {
    device: wgpu::Device,
    alignment: usize,
    /// The view, then one style at each multiple of `alignment`.
    bytes: Vec<u8>,
    buffer: Option<Buffer>,
    no_depth: TextureView,
    /// The group with `no_depth` in place of the scene's.
    hard: Option<BindGroup>,
    /// A group for each scene depth used lately, the latest last.
    soft: Vec<(TextureView, BindGroup)>,
}

impl Uniforms {
    pub fn new(device: &wgpu::Device) -> Self {
        let stand_in =
            describe("motes no depth", UVec2::ONE, wgpu::TextureFormat::R8Unorm, wgpu::TextureUsages::TEXTURE_BINDING);
        Self {
            device: device.clone(),
            alignment: device.limits().min_uniform_buffer_offset_alignment as usize,
            bytes: Vec::new(),
            buffer: None,
            no_depth: device.create_texture(&stand_in).create_view(&Default::default()),
            hard: None,
            soft: Vec::new(),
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
        if soft { self.soft.last().map(|(_, group)| group) } else { self.hard.as_ref() }
    }

    pub fn upload(&mut self, encoder: &mut wgpu::CommandEncoder, uploader: &mut Uploader) -> Result<(), Error> {
        let needed = self.bytes.len() as u64;
        fit_buffer("the list of draws", &self.device, needed)?;
        self.buffer.take_if(|buffer| buffer.size() < needed);
        let buffer = self.buffer.get_or_insert_with(|| {
            (self.hard, self.soft) = (None, Vec::new());
            let size = needed.next_power_of_two().max(4096).min(uploader.max_buffer);
            bind::buffer(&self.device, "motes uniforms", size, wgpu::BufferUsages::UNIFORM)
        });
        uploader.staging.write(encoder, buffer, &self.bytes)
    }

    /// Readies the groups for what has been uploaded, and returns how many had to be made.
    pub fn bind(&mut self, cache: &mut Cache, scene_depth: Option<&TextureView>) -> Result<usize, Error> {
        let built = usize::from(self.hard.is_none());
        if self.hard.is_none() {
            self.hard = Some(self.make_group(cache, &self.no_depth));
        }
        let Some(depth) = scene_depth else { return Ok(built) };
        if let Some(known) = self.soft.iter().position(|(bound, _)| bound == depth) {
            self.soft[known..].rotate_left(1);
            return Ok(built);
        }
        let group = offer(&self.device, "the scene's depth", || self.make_group(cache, depth))?;
        // Textures of another size date from before a resize, and holding them would keep them in memory.
        self.soft.retain(|(bound, _)| bound.texture().size() == depth.texture().size());
        self.soft.drain(..self.soft.len().saturating_sub(DEPTHS_REMEMBERED - 1));
        self.soft.push((depth.clone(), group));
        Ok(built + 1)
    }

    fn make_group(&self, cache: &mut Cache, depth: &TextureView) -> BindGroup {
        let buffer = self.buffer.as_ref().expect("binding follows the upload");
        let start = |size: usize| {
            BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size: wgpu::BufferSize::new(size as u64) })
        };
        let resources =
            [start(size_of::<ViewUniform>()), start(size_of::<StyleUniform>()), BindingResource::TextureView(depth)];
        bind::group(&self.device, "motes frame", &cache.frame_layout(depth.texture().sample_count() > 1), resources)
    }
}
