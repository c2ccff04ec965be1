//! Bind group 0: the view, each draw's style, and the scene's depth and colour.

use super::cache::Cache;
use super::options_uniform::{CurveUniform, OptionsUniform};
use super::style_uniform::{BOUND_BYTES, StyleUniform};
use super::variant::FrameKind;
use crate::Error;
use crate::device::bind;
use crate::device::bind::texture_descriptor;
use crate::device::errors::{Validation, validate_input};
use crate::device::limits::check_buffer_size;
use crate::render::instances::upload::Uploader;
use crate::render::material::style::Style;
use crate::render::own_view::OwnViewUniform;
use crate::render::view::ViewUniform;
use crate::render::{Draw, View};
use glam::{UVec2, Vec2, Vec4};
use wgpu::{BindGroup, BindingResource, Buffer, TextureView};

/// Enough for hosts that cycle through a few textures.
const MAX_CACHED_GROUPS: usize = 12;

/// Whether a draw reads the scene's depth, and its colour. A pass must not bind what it writes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct SceneUse {
    depth: bool,
    color: bool,
}

/// The scene's depth and colour that a group binds.
type SceneViews = [Option<TextureView>; 2];

#[derive(Debug)]
pub(crate) struct Uniforms {
    device: wgpu::Device,
    alignment: usize,
    /// The view, then one style at each multiple of `alignment`.
    bytes: Vec<u8>,
    buffer: Option<Buffer>,
    no_depth: TextureView,
    depth_sampler: wgpu::Sampler,
    color_sampler: wgpu::Sampler,
    /// Those that were used recently. The most recent is last.
    groups: Vec<(SceneViews, BindGroup, Validation)>,
    /// Those of this frame, by `SceneUse::index`.
    current: [Option<BindGroup>; 4],
}

impl SceneUse {
    pub fn of(style: &Style, view: &View) -> Self {
        Self { depth: view.uses_scene_depth(style), color: style.distorts() && view.scene_color.is_some() }
    }

    fn index(self) -> usize {
        usize::from(self.depth) + 2 * usize::from(self.color)
    }
}

/// Whether what [`Uniforms::push`] writes for it depends on more than its material.
pub(crate) fn has_own_uniform(draw: Draw<'_>) -> bool {
    draw.space.is_some() || draw.tint != Vec4::ONE || draw.style.has_extras()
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
            color_sampler: device
                .create_sampler(&wgpu::SamplerDescriptor { lod_max_clamp: 0.0, ..bind::linear_filters() }),
            groups: Vec::new(),
            current: Default::default(),
        }
    }

    pub fn begin(&mut self, view: ViewUniform) {
        self.bytes.clear();
        self.bytes.extend(bytemuck::bytes_of(&view));
        self.current = Default::default();
    }

    /// Returns the dynamic offset that selects the style of `draw`. In a sort group, that draws the depths within `slice`.
    pub fn push(&mut self, draw: Draw<'_>, own_view: OwnViewUniform, slice: Vec2) -> u32 {
        let offset = self.bytes.len().next_multiple_of(self.alignment);
        self.bytes.resize(offset, 0);
        self.bytes.extend(bytemuck::bytes_of(&StyleUniform::new(draw, own_view)));
        if draw.style.has_extras() {
            self.bytes.extend(bytemuck::bytes_of(&OptionsUniform::new(draw, slice)));
            CurveUniform::all_of(draw.style).for_each(|curve| self.bytes.extend(bytemuck::bytes_of(&curve)));
        }
        offset as u32
    }

    pub fn group(&self, scene: SceneUse) -> Option<&BindGroup> {
        self.current[scene.index()].as_ref()
    }

    pub fn upload(&mut self, encoder: &mut wgpu::CommandEncoder, uploader: &mut Uploader) -> Result<(), Error> {
        // The last style is bound whole, however little of it is written.
        let needed = (self.bytes.len() + BOUND_BYTES) as u64;
        check_buffer_size("the list of draws", &self.device, needed)?;
        self.buffer.take_if(|buffer| buffer.size() < needed);
        let buffer = self.buffer.get_or_insert_with(|| {
            self.groups.clear();
            let size = needed.next_power_of_two().max(4096).min(uploader.max_buffer);
            bind::buffer(&self.device, "motes uniforms", size, wgpu::BufferUsages::UNIFORM)
        });
        uploader.staging.write(encoder, buffer, &self.bytes)
    }

    /// Prepares a bind group for the uploaded data, and returns how many it had to create.
    pub fn bind(&mut self, cache: &mut Cache, view: &View, scene: SceneUse) -> Result<usize, Error> {
        if self.group(scene).is_some() {
            return Ok(0);
        }
        if scene.color {
            view.check_scene_color()?;
        }
        let views =
            [view.scene_depth.clone().filter(|_| scene.depth), view.scene_color.clone().filter(|_| scene.color)];
        let known = self.groups.iter().position(|(bound, ..)| *bound == views);
        let (views, group, validation) = match known {
            Some(index) => self.groups.remove(index),
            None => {
                let name = if scene.color { "the scene's colour or depth" } else { "the scene's depth" };
                let (group, validation) = validate_input(&self.device, name, || self.make_group(cache, &views));
                self.forget_older(&views);
                (views, group, validation)
            }
        };
        // It is used before a browser has answered, or soft particles would blink at each resize.
        validation.is_accepted()?;
        self.current[scene.index()] = Some(group.clone());
        self.groups.push((views, group, validation));
        Ok(usize::from(known.is_none()))
    }

    /// Textures of another size were made before a resize. Their groups are dropped so that they can be freed.
    fn forget_older(&mut self, views: &SceneViews) {
        let is_resized = |(old, new): (&Option<TextureView>, &Option<TextureView>)| {
            old.as_ref().zip(new.as_ref()).is_some_and(|(old, new)| old.texture().size() != new.texture().size())
        };
        self.groups.retain(|(bound, ..)| !bound.iter().zip(views).any(is_resized));
        self.groups.drain(..self.groups.len().saturating_sub(MAX_CACHED_GROUPS - 1));
    }

    fn make_group(&self, cache: &mut Cache, [depth, color]: &SceneViews) -> BindGroup {
        let buffer = self.buffer.as_ref().expect("binding follows the upload");
        let start = |size: usize| {
            BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size: wgpu::BufferSize::new(size as u64) })
        };
        let depth = depth.as_ref().unwrap_or(&self.no_depth);
        let always = [
            start(size_of::<ViewUniform>()),
            start(BOUND_BYTES),
            BindingResource::TextureView(depth),
            BindingResource::Sampler(&self.depth_sampler),
        ];
        let of_color = |color| [BindingResource::TextureView(color), BindingResource::Sampler(&self.color_sampler)];
        let kind = FrameKind { multisampled_depth: depth.texture().sample_count() > 1, has_color: color.is_some() };
        let resources = always.into_iter().chain(color.iter().flat_map(of_color));
        bind::group(&self.device, "motes frame", &cache.frame_layout(kind), resources)
    }
}
