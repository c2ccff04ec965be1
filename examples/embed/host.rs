//! The host: a small renderer that knows nothing of particles.

use motes::glam::Mat4;
use motes::wgpu::util::DeviceExt;
use motes::wgpu::{self, LoadOp, StoreOp, TextureFormat, TextureUsages, TextureView};

use crate::Result;

pub const SIZE: [u32; 2] = [800, 450];
pub const COLOR: TextureFormat = TextureFormat::Rgba8UnormSrgb;
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;
pub const REVERSE_Z: wgpu::CompareFunction = wgpu::CompareFunction::GreaterEqual;
pub const SAMPLES: u32 = 4;

pub struct Host {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    depth: TextureView,
    /// OpenGL can neither bind a multisampled texture nor attach depth for reading only.
    can_read_depth: bool,
    color: TextureView,
    resolved: TextureView,
    pipeline: wgpu::RenderPipeline,
}

impl Host {
    pub fn new() -> Result<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let (adapter, device, queue) = motes::render::open_device(&instance, None)?;
        let can_read_depth = adapter.get_info().backend != wgpu::Backend::Gl;
        let attachment = |format, sample_count, usage| {
            let descriptor = wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width: SIZE[0], height: SIZE[1], depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: TextureUsages::RENDER_ATTACHMENT | usage,
                view_formats: &[],
            };
            device.create_texture(&descriptor).create_view(&Default::default())
        };
        let color = attachment(COLOR, SAMPLES, TextureUsages::empty());
        let depth = attachment(
            DEPTH,
            SAMPLES,
            if can_read_depth { TextureUsages::TEXTURE_BINDING } else { TextureUsages::empty() },
        );
        let resolved = attachment(COLOR, 1, TextureUsages::COPY_SRC);

        let module = &device.create_shader_module(wgpu::include_wgsl!("scene.wgsl"));
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("scene"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(COLOR.into())],
            }),
            primitive: Default::default(),
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(true),
                depth_compare: Some(REVERSE_Z),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: SAMPLES, ..Default::default() },
            multiview_mask: None,
            cache: None,
        });
        Ok(Self { device, queue, depth, can_read_depth, color, resolved, pipeline })
    }

    /// The depth buffer, if the transparent pass may read it.
    pub fn readable_depth(&self) -> Option<TextureView> {
        self.can_read_depth.then(|| self.depth.clone())
    }

    /// Clears the frame and its depth.
    pub fn opaque_pass<'a>(&self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        let depth = wgpu::Operations { load: LoadOp::Clear(0.0), store: StoreOp::Store };
        self.pass(encoder, LoadOp::Clear(wgpu::Color::BLACK), Some(depth))
    }

    /// Tests depth without writing it, so that shaders may read it too.
    pub fn transparent_pass<'a>(&self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        let writable = wgpu::Operations { load: LoadOp::Load, store: StoreOp::Store };
        self.pass(encoder, LoadOp::Load, (!self.can_read_depth).then_some(writable))
    }

    fn pass<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        load: LoadOp<wgpu::Color>,
        depth_ops: Option<wgpu::Operations<f32>>,
    ) -> wgpu::RenderPass<'a> {
        let (view, resolve_target, ops) =
            (&self.color, Some(&self.resolved), wgpu::Operations { load, store: StoreOp::Store });
        let depth = wgpu::RenderPassDepthStencilAttachment { view: &self.depth, depth_ops, stencil_ops: None };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target,
                ops,
            })],
            depth_stencil_attachment: Some(depth),
            ..Default::default()
        })
    }

    pub fn draw_scene(&self, pass: &mut wgpu::RenderPass<'_>, clip_from_world: Mat4) {
        let (contents, usage) = (bytemuck::bytes_of(&clip_from_world), wgpu::BufferUsages::UNIFORM);
        let camera = self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage });
        let entries = &[wgpu::BindGroupEntry { binding: 0, resource: camera.as_entire_binding() }];
        let layout = &self.pipeline.get_bind_group_layout(0);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(
            0,
            &self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries }),
            &[],
        );
        pass.draw(0..36, 0..10);
    }

    /// Submits the frame and waits for its pixels.
    pub fn finish(&self, mut encoder: wgpu::CommandEncoder) -> Result<image::RgbaImage> {
        let row = (4 * SIZE[0]).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let (size, usage) = ((row * SIZE[1]).into(), wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ);
        let buffer =
            &self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
        let (frame, layout) =
            (self.resolved.texture(), wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..Default::default() });
        encoder.copy_texture_to_buffer(
            frame.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer, layout },
            frame.size(),
        );
        encoder.map_buffer_on_submit(buffer, wgpu::MapMode::Read, .., drop);
        self.queue.submit([encoder.finish()]);
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        let bytes = buffer.get_mapped_range(..)?;
        let pixels = bytes.as_chunks().0;
        Ok(image::RgbaImage::from_fn(SIZE[0], SIZE[1], |x, y| image::Rgba(pixels[(y * row / 4 + x) as usize])))
    }
}
